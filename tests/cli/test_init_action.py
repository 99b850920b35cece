import json
import re
import subprocess
from pathlib import Path

import pytest

from healbot.commands import init
from healbot.commands.init_action import ActionRef, of_clone, of_install_record, parse_action
from healbot.errors import HealbotError
from healbot.render.init_text import init_text
from healbot.settings import SETTINGS_FILE, Settings

COMMIT = "0123456789abcdef" * 2 + "01234567"


def run_init(repo, action=None):
    repo.write({"src/a.js": ""})
    return init_text(init.init_project(repo.root, Settings(), ["web"], action))


def test_the_named_action_is_in_the_workflow_and_the_schema_address_and_is_recognised_later(repo):
    assert "acme" not in run_init(repo, "acme/fixer@v2.1")
    assert repo.read(init.WORKFLOW_FILE).count("uses: acme/fixer@v2.1\n") == 2
    assert "githubusercontent.com/acme/fixer/v2.1/schemas/" in repo.read(SETTINGS_FILE)
    assert "already runs healbot" in run_init(repo, "Acme/Fixer/host@v3")


@pytest.mark.parametrize(
    ("source", "uses", "step"),
    [
        (None, "PUT_OWNER_HERE/healbot@v1", "Replace the placeholder PUT_OWNER_HERE/healbot"),
        (ActionRef("acme/healbot", "v1.2.0"), "acme/healbot@v1.2.0", "acme/healbot@v1.2.0, which this healbot was"),
    ],
)
def test_the_next_steps_name_an_action_that_the_user_did_not(repo, monkeypatch, source, uses, step):
    monkeypatch.setattr(init, "installed_from", lambda: source)
    assert step in run_init(repo).partition("Next:")[2]
    assert f"uses: {uses}\n" in repo.read(init.WORKFLOW_FILE)


@pytest.mark.parametrize(
    "text", ["", "acme/healbot", "acme@v1", "a/b/c@v1", "a/b@v1 # x", "a/b@v1\n  x: y", "a/b@${{ x }}"]
)
def test_anything_but_owner_repo_and_ref_is_refused(text):
    with pytest.raises(HealbotError, match="OWNER/REPO@REF"):
        parse_action(text)


@pytest.mark.parametrize(
    ("url", "revision", "uses"),
    [
        ("https://github.com/acme/heal.bot.git", "v1", "acme/heal.bot@v1"),
        ("ssh://git@github.com/acme/healbot", "", f"acme/healbot@{COMMIT}"),
        ("https://me:token@github.com/acme/healbot/", "0123456", f"acme/healbot@{COMMIT}"),
        ("https://github.com/acme/healbot/archive/refs/tags/v1.2.0.tar.gz", None, "acme/healbot@v1.2.0"),
        ("https://git.example.test/acme/healbot", "v1", None),
        ("https://github.com.example.test/acme/healbot", "v1", None),
        ("file:///nowhere/healbot-1.0.0-py3-none-any.whl", None, None),
    ],
)
def test_the_installers_record_gives_the_repository(url, revision, uses):
    vcs = {} if revision is None else {"vcs_info": {"vcs": "git", "commit_id": COMMIT, "requested_revision": revision}}
    found = of_install_record(json.dumps({"url": url} | vcs))
    assert (found and found.uses()) == uses


def test_a_clone_gives_its_release_or_else_a_commit_that_its_origin_has(repo):
    repo.commit({"a": "1"})
    assert of_clone(repo.root) is None
    pushed = repo.git("rev-parse", "HEAD").strip()
    repo.git("remote", "add", "origin", "git@github.com:acme/healbot.git")
    repo.git("update-ref", "refs/remotes/origin/main", pushed)
    repo.commit({"a": "2"})
    assert of_install_record(json.dumps({"url": repo.root.as_uri()})) == ("acme/healbot", pushed)
    repo.git("tag", "v1.2.0")
    assert of_clone(repo.root) == ("acme/healbot", "v1.2.0")


def test_nothing_in_the_repository_points_at_the_account_healbot():
    """That account is someone else's."""
    address = r"(uses: *|--action[ =]|`|github(usercontent)?\.com[:/]|ghcr\.io/)healbot/healbot\b|\bhealbot/healbot@"
    root = Path(__file__).parents[2]
    names = subprocess.check_output(["git", "ls-files", "-z"], cwd=root, text=True).split("\0")
    files = (path for name in names if (path := root / name).is_file() and path != Path(__file__))
    assert [path for path in files if re.search(address.encode(), path.read_bytes(), re.IGNORECASE)] == []
