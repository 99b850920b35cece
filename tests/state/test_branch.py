from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from healbot.errors import HealbotError
from healbot.model import Score
from healbot.repo.scratch import Push
from healbot.state import branch
from healbot.state.branch import Saved, StateBranch
from healbot.state.operations import Operation
from tests.support.monitor import ISSUES, LEDGER, LOG, NOW, SETTINGS, STORE, check, operations, pattern, store_file

STARTER = {STORE: store_file(pattern())}


def run(number):
    return [Operation(f"score:{number}", Score("fix-a", True)), *operations(check(f"pr-{number}", a="fixed"))]


def test_the_branch_is_an_orphan_with_only_state_and_the_dashboard(server):
    saved = server.save(run(1))
    assert saved == Saved("healbot/state", (), server.git("rev-parse", "healbot/state").strip())
    assert (server.files(), server.commits()) == (sorted([STORE, ISSUES, LEDGER, "README.md"]), 1)
    server.save(operations(check("pr-1")))
    assert "healbot healed 100%" in server.git("show", "healbot/state:README.md")
    assert "skip" not in server.git("log", "healbot/state")


def test_a_repeated_run_commits_nothing_until_the_last_check_is_a_day_old(server):
    server.push(STARTER)
    server.save([*run(1), *run(2)])
    green = [*run(2), *operations(check("pr-1"))]
    server.save(green)
    assert server.save(green, NOW + timedelta(hours=23)) == Saved("healbot/state")
    assert server.save(operations(check("pr-3")), NOW + timedelta(hours=23)).commit is None
    assert server.json(ISSUES)["resolved_since_last"] == ["pr-1:AUTH-001:a.ts"]
    server.save(green, NOW + timedelta(days=1))
    assert (server.commits(), server.json(ISSUES)["last_check"]) == (3, "2026-06-18T12:00:00Z")
    assert server.pattern()["success_count"] == 2


def test_runs_at_once_all_land_with_exact_counts(server):
    server.push(STARTER)
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: server.save(run(number)), range(6)))
    assert (server.commits(), server.pattern()["success_count"], len(server.json(ISSUES)["issues"])) == (6, 6, 6)


def test_a_push_whose_answer_was_lost_counts_once_though_another_run_followed_it(server, monkeypatch):
    server.push(STARTER)
    with server.scratch() as remote:
        push = remote.push

        def unanswered(*arguments):
            push(*arguments)
            server.save(run(2))
            return Push("moved")

        monkeypatch.setattr(remote, "push", unanswered)
        StateBranch(remote, SETTINGS, "main", lambda _: None).save(operations(Score("fix-a", True)), NOW)
    assert (server.commits(), server.pattern()["success_count"]) == (2, 2)


def test_a_branch_that_never_rests_is_an_error_after_bounded_pauses(server, monkeypatch):
    monkeypatch.setattr(branch, "ATTEMPTS", 3)
    pauses = []
    with server.scratch() as remote:
        monkeypatch.setattr(remote, "push", lambda *_: Push("moved"))
        with pytest.raises(HealbotError, match="moved during each of 3 attempts"):
            StateBranch(remote, SETTINGS, "main", pauses.append).save(run(1), NOW)
    assert len(set(pauses)) == 3


@pytest.mark.parametrize("name", ["main", "develop"])
def test_a_project_branch_keeps_its_files_and_its_readme(server, name):
    server.push(STARTER | {"src/a.ts": "a"}, name)
    server.save(run(1), state_branch=name)
    assert server.files(name) == sorted([STORE, ISSUES, LEDGER, "README.md", "src/a.ts"])
    assert server.git("show", f"{name}:README.md") == "The project\n"
    assert server.save(run(1), state_branch=name).commit is None
    assert server.pattern(name)["success_count"] == 1


def test_a_protected_branch_falls_back_and_catches_up_when_it_is_opened(server):
    server.push(STARTER)
    server.save(run(1), state_branch="main")
    server.protect("main")
    saved = server.save(run(2), state_branch="main")
    assert saved.branch == "healbot/state"
    assert "The push to `main` was refused: “GH006" in saved.warnings[0]
    assert "kept on `healbot/state`" in saved.warnings[0]
    assert server.save(run(2), state_branch="main").commit is None
    server.save(run(3), state_branch="main")
    assert server.load(state_branch="main").open_places() == {"pr-1", "pr-2", "pr-3"}

    server.protect("nothing")
    server.repo.git("pull", "-q", "origin", "main")
    server.push({STORE: store_file(server.pattern("main") | {"note": "mine"})})
    assert server.save(run(4), state_branch="main").warnings == ()
    server.save(run(5), state_branch="main")
    assert (server.pattern("main")["success_count"], server.pattern("main")["note"]) == (5, "mine")

    server.protect("main")
    server.save(run(6), state_branch="main")
    assert (server.pattern()["success_count"], len(server.json(ISSUES)["issues"])) == (6, 6)


def test_a_branch_named_healbot_is_named_and_kept(server):
    server.push({}, "healbot")
    saved = server.save(run(1))
    assert saved.branch is None
    assert "state was not saved" in saved.warnings[0]
    assert "`healbot`" in saved.warnings[0]
    assert server.git("branch", "--format=%(refname:short)").split() == ["healbot", "main"]


def test_a_read_only_token_is_a_warning(server):
    server.protect("*")
    saved = server.save(run(1), state_branch="main")
    assert (saved.branch, len(saved.warnings)) == (None, 1)


def test_a_symlink_of_the_project_is_not_replaced(server):
    (server.repo.root / ".specflow").symlink_to("config")
    server.push({})
    saved = server.save(run(1), state_branch="main")
    assert (saved.branch, server.files("main")) == ("healbot/state", [".specflow", "README.md"])


def test_edits_on_the_default_branch_are_merged_in_once(server):
    server.push({STORE: store_file(pattern(), pattern("fix-b"))})
    server.save(run(1))
    server.push({STORE: store_file(pattern(confidence=0.8, successes=2), pattern("fix-c"))})
    assert server.load().store.patterns[0].confidence == 0.8
    server.save(run(2))
    server.save(run(3))
    assert (server.pattern()["confidence"], server.pattern()["success_count"]) == (0.9, 5)
    assert [one["id"] for one in server.json(STORE)["patterns"]] == ["fix-a", "fix-c"]


@pytest.mark.parametrize("meanwhile", [None, "{oops"])
def test_a_default_store_that_goes_or_breaks_for_a_while_changes_nothing(server, meanwhile):
    files = {STORE: store_file(pattern(successes=3))}
    server.push(files)
    server.save(run(1))
    server.push({STORE: meanwhile})
    assert len(server.load().warnings) == (meanwhile is not None)
    server.save(run(2))
    server.push(files)
    server.save(run(3))
    assert server.pattern()["success_count"] == 6


def test_damaged_files_on_the_branch_are_kept(server):
    server.push({STORE: "{store", ISSUES: "{issues", LOG: "{log"})
    server.save([*run(1), *operations(check("pr-1"))], state_branch="main")
    (aside,) = (path for path in server.files("main") if "damaged" in path)
    assert [server.git("show", f"main:{path}") for path in (STORE, aside)] == ["{store", "{issues"]
    assert server.git("show", f"main:{LOG}").startswith('{log\n{"condition"')
