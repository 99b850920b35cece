import subprocess
from datetime import UTC, datetime

import pytest

from healbot.errors import HealbotError
from healbot.repo.scratch import open_scratch


@pytest.fixture
def server(tmp_path):
    subprocess.run(["git", "init", "-q", "--bare", tmp_path / "server.git"], check=True)
    return tmp_path / "server.git"


@pytest.fixture
def one(tmp_path, server):
    with open_scratch(tmp_path, str(server)) as scratch:
        yield scratch


@pytest.fixture
def other(tmp_path, server):
    with open_scratch(tmp_path, str(server)) as scratch:
        yield scratch


def add(scratch, branch, files):
    tip = scratch.tip(branch)
    return scratch.push(branch, scratch.commit(tip, files, "Add files"), tip)


def test_bytes_survive_whatever_the_attributes_say(one, other):
    files = {".gitattributes": b"* text eol=crlf ident\n", "a b/é.js": b"$Id$\nx\r\n"}
    assert add(one, "main", files).outcome == "pushed"
    tip = other.tip("main")
    assert other.read(tip, "a b/é.js") == files["a b/é.js"]
    assert (other.export(other.entries(tip)) / "a b/é.js").read_bytes() == files["a b/é.js"]
    assert other.read(tip, "missing") is None


def test_a_lost_race_is_reported_and_can_be_replayed(one, other):
    assert other.tip("state") is None
    add(one, "state", {"a": b"1"})
    assert add(other, "state", {"b": b"2"}).outcome == "moved"
    assert add(other, "state", {"b": b"2"}).outcome == "pushed"
    assert set(other.entries(other.tip("state"))) == {"a", "b"}


def test_a_rewrite_or_deletion_holds_a_lease(one, other):
    base = add(one, "main", {"a": b"1"}).commit
    first = one.push("fix", one.commit(base, {"a": b"2"}, "Fix"), None, onto=base).commit
    theirs = add(other, "fix", {"b": b"theirs"}).commit
    assert one.push("fix", one.commit(base, {"a": b"3"}, "Fix"), first, onto=base).outcome == "moved"
    assert one.push("fix", None, first).outcome == "moved"
    assert one.push("fix", None, theirs).outcome == "pushed"
    assert "fix" not in one.branches(again=True)


def test_a_branch_in_the_way_is_named(one):
    add(one, "healbot", {"a": b"1"})
    push = add(one, "healbot/state", {"a": b"1"})
    assert push.outcome == "blocked"
    assert "`healbot`" in push.detail


def refuse(server, said, times=99):
    (server / "said").write_text(said + "\n")
    hook = server / "hooks/pre-receive"
    hook.write_text(f"#!/bin/sh\necho >>tries\n[ $(wc -l <tries) -gt {times} ] && exit 0\ncat said >&2\nexit 1\n")
    hook.chmod(0o755)


RULESET = "error: GH013: Repository rule violations found for refs/heads/main.\n\n- "
REMEDIES = ("contents: write", "workflows: write", "sign-commits", "Exempt", "found a secret", "larger than")


@pytest.mark.parametrize(
    ("said", "remedy"),
    [
        ("GH006: Protected branch update failed", "Exempt"),
        (RULESET + "Cannot create ref due to creations being restricted", "Exempt"),
        (RULESET + "Commits must have verified signatures", "sign-commits"),
        (RULESET + "refusing to allow a GitHub App to update `x.yml` without `workflows` permission", REMEDIES[1]),
        (RULESET + "Push cannot contain secrets", "found a secret"),
        ("error: GH001: Large files detected", "larger than"),
        ("Permission to a/b.git denied to github-actions[bot]", "contents: write"),
        ("Commit messages need a ticket number", None),
    ],
)
def test_a_refusal_quotes_the_server_and_names_only_its_own_remedy(one, server, said, remedy):
    refuse(server, said)
    push = add(one, "main", {"a": b"1"})
    assert push.outcome == "refused"
    assert said.splitlines()[-1] in push.detail
    assert [each for each in REMEDIES if each in push.detail] == [remedy] * bool(remedy)


@pytest.mark.parametrize(
    "said",
    [
        "fatal error in commit_refs",
        "Unable to determine if workflow can be created or updated due to timeout; `workflows` scope may be required.",
    ],
)
def test_a_passing_fault_is_tried_again(one, server, said):
    refuse(server, said, times=1)
    assert add(one, "main", {"a": b"1"}).outcome == "pushed"


def test_commits_with_a_date_are_the_same_everywhere(one, other):
    when = datetime(2026, 1, 1, tzinfo=UTC)
    assert one.commit(None, {"a": b"1"}, "Add", when) == other.commit(None, {"a": b"1"}, "Add", when)


def test_signoff_joins_the_trailers(tmp_path, server):
    with open_scratch(tmp_path, str(server), signoff=True) as scratch:
        message = scratch.describe(scratch.commit(None, {"a": b"1"}, "fix(A): b\n\nHealbot-Task: heal-1")).message
    assert "\n\nHealbot-Task: heal-1\nSigned-off-by: github-actions[bot] <" in message


def test_a_missing_server_is_one_clear_error(tmp_path):
    with open_scratch(tmp_path, str(tmp_path / "none")) as scratch, pytest.raises(HealbotError, match="cannot reach"):
        scratch.tip("main")
