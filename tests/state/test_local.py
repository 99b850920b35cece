import codecs
import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from healbot.model import Score
from healbot.settings import Settings
from healbot.state.local import load_state, save_state
from healbot.state.operations import Memo
from tests.support.monitor import ISSUES, LEDGER, LOG, NOW, SETTINGS, STORE, check, operations, pattern, store_file

SUCCESS = Score("fix-a", True)


def save(repo, *changes, settings=SETTINGS):
    return save_state(repo.root, settings, operations(*changes), NOW)


def load(repo, settings=SETTINGS):
    return load_state(repo.root, settings, NOW)


def listing(repo):
    files = (path for path in repo.root.glob(".specflow/**/*") if path.is_file())
    return {str(path.relative_to(repo.root)): (path.stat().st_ino, path.read_bytes()) for path in files}


def score_of(state):
    return state.store.patterns[0].confidence, state.store.patterns[0].successes


def test_loading_writes_nothing_and_saving_creates_the_store(repo):
    assert (load(repo).warnings, listing(repo)) == ((), {})
    assert save(repo) == []
    assert (list(listing(repo)), repo.json(STORE)["patterns"]) == ([STORE], [])


def test_files_as_people_save_them_are_read_and_left_alone_when_nothing_changed(repo):
    repo.write({STORE: store_file(pattern())})
    save(repo, check(a="fixed", b="fixed"), check(a="fixed"), check(a="fixed"))
    clean = load(repo).overview(NOW)
    repo.write({path: codecs.BOM_UTF8 + data.replace(b"\n", b"\r\n") for path, (_, data) in listing(repo).items()})
    before = listing(repo)
    assert load(repo).overview(NOW) == clean
    save(repo, check(a="fixed"))
    assert listing(repo) == before


@pytest.mark.parametrize("path", [ISSUES, LEDGER])
def test_each_damaged_file_is_set_aside(repo, path):
    damages = [
        b"{oops",
        b"[]",
        b'{"issues": 3, "version": 1, "tasks": 3}',
        b"\xff\xfe\xfd",
        b'{"x": NaN}',
        b"[" * 99999,
    ]
    for damage in damages:
        repo.write({path: damage})
        assert f"{path} is damaged" in load(repo).warnings[0]
        save(repo, check(a="fixed"))
        assert load(repo).warnings == ()
    assert {data for name, (_, data) in listing(repo).items() if name.startswith(f"{path}.damaged-")} == set(damages)


def test_an_unreadable_store_is_kept_and_the_monitor_goes_on(repo):
    repo.write({STORE: "{oops"})
    save(repo, SUCCESS, check(a="fixed"))
    assert (repo.read(STORE), len(repo.json(ISSUES)["issues"])) == ("{oops", 1)


def test_a_ledger_from_a_later_healbot_is_not_touched(repo):
    repo.write({LEDGER: '{"version": 2, "tasks": []}'})
    save(repo, check(a="fixed"))
    assert list(listing(repo)) == [LEDGER]
    assert "Upgrade healbot" in load(repo).warnings[0]


def test_unknown_ledger_keys_file_modes_and_odd_file_names_survive(repo):
    repo.write({LEDGER: '{"version": 1, "team": "web"}'})
    (repo.root / LEDGER).chmod(0o600)
    save(repo, check(**{"r\udce9duction": "fixed"}))
    assert (repo.json(LEDGER)["team"], (repo.root / LEDGER).stat().st_mode & 0o777) == ("web", 0o600)
    assert load(repo).open_units("local") == {("AUTH-001", "r\udce9duction.ts")}


def test_decay_is_saved_and_charged_once(repo):
    repo.write({STORE: store_file(pattern(confidence=0.9, last_applied=str(NOW.date() - timedelta(104))))})
    save(repo)
    save(repo)
    assert repo.json(STORE)["patterns"][0]["confidence"] == score_of(load(repo))[0] == 0.88


def test_runs_at_once_lose_nothing(repo):
    repo.write({STORE: store_file(pattern())})
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda number: save(repo, SUCCESS, Memo(str(number), 1)), range(16)))
    assert (score_of(load(repo))[1], len(load(repo).memos(""))) == (16, 16)


def test_a_failed_write_changes_no_file(repo, monkeypatch):
    repo.write({STORE: store_file(pattern())})
    save(repo, check(a="fixed"))
    before, room = listing(repo), iter([None, None])

    def fsync(_):
        if next(room, "full"):
            raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    assert "No space left" in save(repo, SUCCESS, check())[0]
    assert listing(repo) == before


@pytest.mark.parametrize("link", [".specflow", ".specflow/monitor", STORE, LOG])
@pytest.mark.parametrize("where", ["../outside", ".git/inside"])
def test_nothing_is_written_through_a_symlink_out_of_the_working_tree(repo, link, where):
    outside = repo.root / where
    outside.mkdir()
    (repo.root / link).parent.mkdir(parents=True, exist_ok=True)
    (repo.root / link).symlink_to(outside / link.rpartition("/")[2] if link in (STORE, LOG) else outside)
    save(repo, check(a="fixed"), check())
    assert list(outside.iterdir()) == []
    assert "symlink" in load(repo).warnings[0]


def test_a_linked_folder_inside_the_repository_works_but_a_link_to_source_does_not(repo):
    repo.write({"config/keep": "", "app.js": "code"})
    (repo.root / ".specflow").symlink_to("config")
    save(repo, check(a="fixed"))
    assert len(repo.json("config/monitor/monitor_issues.json")["issues"]) == 1
    (repo.root / LOG).symlink_to(repo.root / "app.js")
    save(repo, check())
    assert repo.read("app.js") == "code"


def test_local_commands_do_not_import_gitpython():
    code = "import sys, healbot.state.local; print({'git', 'github', 'jinja2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize("name", ["healbot/state", "main"])
def test_the_fetched_branch_decides_and_a_local_score_counts_once_all_the_way_round(server, repo, name):
    settings = Settings(state_branch=name)
    server.push({STORE: store_file(pattern())})
    server.save(operations(*[SUCCESS] * 7), state_branch=name)
    assert score_of(load(repo, settings)) == (0.5, 0)
    repo.git("fetch", "-q")
    assert score_of(load(repo, settings)) == (0.85, 7)

    save(repo, SUCCESS, settings=settings)
    assert repo.json(STORE)["patterns"][0]["success_count"] == 1
    assert score_of(load(repo, settings)) == (0.9, 8)
    if name != "main":
        server.push({})
        assert score_of(load(repo)) == (0.9, 8)
        server.save(operations(SUCCESS))
        repo.git("fetch", "-q")
        assert score_of(load(repo)) == score_of(server.load()) == (0.95, 9)


def test_an_old_checkout_does_not_undo_later_edits_nor_decay_a_pattern_in_use(server, repo):
    stale = pattern(last_applied="2020-01-01")
    server.push({STORE: store_file(stale)})
    server.push({STORE: store_file(pattern(confidence=0.9, last_applied=str(NOW.date())), pattern("fix-b"))})
    server.save(operations(SUCCESS))
    repo.git("fetch", "-q")
    repo.git("checkout", "-q", "HEAD~")
    save(repo, check())
    assert [(one.id, one.confidence) for one in load(repo).store.patterns] == [("fix-a", 0.95), ("fix-b", 0.5)]
    assert repo.json(STORE)["patterns"] == [stale]


def test_a_state_branch_made_by_hand_decides_too(repo):
    repo.commit({STORE: store_file(pattern(confidence=0.9, successes=8))})
    repo.git("update-ref", "refs/remotes/origin/healbot/state", "HEAD")
    repo.git("checkout", "-q", "--orphan", "project")
    repo.commit({STORE: store_file(pattern(successes=1), pattern("fix-b"))}, "Start")
    assert [(one.id, one.successes) for one in load(repo).store.patterns] == [("fix-a", 8), ("fix-b", 0)]


@pytest.mark.parametrize("name", ["healbot/state", "main"])
def test_the_branchs_monitor_and_the_working_trees_are_shown_together(server, repo, name):
    settings = Settings(state_branch=name)
    server.save(operations(check("pr-1", a="fixed", b="fixed"), check("pr-1", b="fixed")), state_branch=name)
    repo.git("pull", "-q", "origin", "main")
    save(repo, check(c="fixed", d="escalated"), check(d="escalated"), settings=settings)
    server.save(operations(check("pr-1"), check("pr-2", e="fixed")), state_branch=name)
    repo.git("fetch", "-q")
    state = load(repo, settings)
    assert [one["condition"] for one in state.monitor.issues] == ["local:AUTH-001:d.ts", "pr-2:AUTH-001:e.ts"]
    assert sorted(json.loads(line)["condition"][-4] for line in state.monitor.log.splitlines()) == ["a", "b", "c"]
    assert len(state.monitor.document["history"]) == 5
    assert "pr-2" not in repo.read(ISSUES)


def test_an_update_that_fell_back_is_seen_locally(server, repo):
    server.push({STORE: store_file(pattern())})
    server.protect("main")
    server.save(operations(SUCCESS), state_branch="main")
    repo.git("fetch", "-q")
    assert score_of(load(repo, Settings(state_branch="main"))) == (0.55, 1)
