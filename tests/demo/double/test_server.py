"""The double is only worth testing against while it answers, and refuses, as GitHub does."""

import base64
import io
import subprocess
import zipfile

import pytest
import requests

from healbot.demo.double import events
from healbot.demo.double.smart_http import basic_credentials
from tests.support import faults, openapi
from tests.support.github import serving


@pytest.fixture
def pull(github):
    github.commit({"a.txt": "".join(f"{number}\n" for number in range(20)), "old name.txt": "moved\n"})
    return github.open_pull({"b.txt": "one\ntwo\n", "old name.txt": None, "né.txt": "moved\n"})


def call(github, method, path, body=None, token=None):
    url = path if path.startswith("http") else f"{github.api_url}/repos/{github.full_name}{path}"
    headers = {"Authorization": f"Bearer {token or github.token}"}
    return requests.request(method, url, json=body, headers=headers, allow_redirects=False)


def git(step, *arguments):
    return subprocess.run(["git", *arguments], cwd=step.workspace, capture_output=True, text=True)


def test_every_route_answers_as_the_openapi_description_says(github, pull):
    def ok(method, path, body=None):
        response = call(github, method, path, body)
        assert response.ok, (path, response.text)
        return response.content and response.json()

    run = github.add_run(pull, {"report": {"out.txt": "red"}}, {"test": "log"})
    blob = ok("POST", "/git/blobs", {"content": base64.b64encode(b"\xff").decode(), "encoding": "base64"})
    base = ok("GET", f"/git/commits/{pull.head_sha}")["tree"]["sha"]
    entry = {"path": "bin/run", "mode": "100755", "type": "blob", "sha": blob["sha"]}
    tree = ok("POST", "/git/trees", {"base_tree": base, "tree": [entry]})
    commit = ok("POST", "/git/commits", {"message": "Fix", "tree": tree["sha"], "parents": [pull.head_sha]})
    ok("POST", "/git/refs", {"ref": "refs/heads/fix/1", "sha": pull.head_sha})
    ok("PATCH", "/git/refs/heads/fix/1", {"sha": commit["sha"]})
    ok("POST", "/pulls", {"title": "Fix", "head": "fix/1", "base": "feature"})
    ok("PATCH", "/pulls/2", {"body": "Why"})
    ok("POST", "/pulls/2/requested_reviewers", {"reviewers": ["maintainer"]})
    ok("POST", "/issues/2/labels", {"labels": ["bot"]})
    ok("POST", "/pulls/1/reviews", {"event": "COMMENT", "comments": [{"path": "b.txt", "line": 2, "body": "Hm"}]})
    comment = ok("POST", "/issues/1/comments", {"body": "Hello"})
    ok("PATCH", comment["url"], {"body": "Edited"})
    ok("POST", "/issues", {"title": "Tracking", "labels": ["bot"]})
    ok("PATCH", "/issues/3", {"state": "closed"})
    ok("PUT", "/pulls/2/merge", {"sha": commit["sha"]})
    paths = f"""/pulls?state=all /pulls/2 /pulls/1/comments /issues/2
        /issues?state=all /issues/1/comments /collaborators/maintainer/permission
        /git/ref/heads/fix/1 /actions/runs/{run.id}/artifacts /actions/runs/{run.id}/jobs"""
    for path in paths.split():
        assert ok("GET", path)
    ok("DELETE", comment["url"])
    ok("DELETE", "/git/refs/heads/fix/1")

    assert openapi.faults(github) == []
    assert commit["verification"]["verified"]
    assert github.bare.modes("feature")["bin/run"] == "100755"


def test_the_openapi_check_notices_a_wrong_request(github, pull):
    call(github, "PATCH", "/pulls/1?colour=red", {"state": "shut", "tittle": "x"})
    call(github, "GET", "/pullz")
    found = "\n".join(openapi.faults(github))
    assert all(words in found for words in ("parameter colour", "'shut'", "key tittle", "no such operation"))


def test_refusals(github, pull):
    def status(*arguments, **options):
        return call(github, *arguments, **options).status_code

    outside = {"event": "COMMENT", "comments": [{"path": "b.txt", "line": 3, "body": "Hm"}]}
    assert status("GET", "/pulls", token="wrong") == 401
    assert status("GET", f"{github.api_url}/user") == 403
    assert status("POST", "/issues/1/comments", {"body": "x"}, token=github.read_only_token) == 403
    assert status("POST", "/issues/1/comments", {"body": "x" * 65_537}) == 422
    assert status("POST", "/pulls/1/reviews", outside) == 422
    assert status("POST", "/pulls", {"title": "Again", "head": "feature", "base": "main"}) == 422
    assert status("POST", "/pulls", {"title": "Empty", "head": "main", "base": "feature"}) == 422
    assert status("PUT", "/pulls/1/merge", {"sha": pull.base_sha}) == 409
    github.actions_may_open_pulls = False
    assert status("POST", "/pulls", {"title": "Fix", "head": "feature", "base": "main"}) == 403
    assert (len(github.issues), pull.comments, pull.reviews) == (1, [], [])


def test_lists_are_paged_under_an_enterprise_prefix(tmp_path):
    with serving(tmp_path, "/api/v3") as github:
        github.commit({"a": "1"})
        pull = github.open_pull({"a": "2"})
        for number in range(120):
            github.comment(pull, str(number))
        first = call(github, "GET", "/issues/1/comments?per_page=500")
        assert first.links["next"]["url"].startswith(f"{github.server_url}/api/v3/repositories/")
        second = call(github, "GET", first.links["next"]["url"])
    assert [int(comment["body"]) for comment in first.json() + second.json()] == list(range(120))
    assert "next" not in second.links


def test_downloads_come_from_an_origin_that_takes_no_token(github, pull):
    [artifact] = github.add_run(pull, {"report": {"out.txt": "red"}}).artifacts
    location = call(github, "GET", f"/actions/artifacts/{artifact.id}/zip").headers["Location"]
    assert not location.startswith(f"{github.server_url}/")
    assert call(github, "GET", location).status_code == 403
    assert zipfile.ZipFile(io.BytesIO(requests.get(location).content)).read("out.txt") == b"red"


def test_faults_strike_once(github, pull):
    github.server.intercept = faults.once(faults.dropped_after_effect, lambda request: request.writes)
    with pytest.raises(requests.ConnectionError):
        call(github, "POST", "/issues/1/comments", {"body": "first"})
    assert call(github, "POST", "/issues/1/comments", {"body": "second"}).ok
    assert [comment.body for comment in pull.comments] == ["first", "second"]


def test_a_pull_request_is_checked_out_as_one_detached_merge_commit(github, pull):
    github.commit({"later.txt": "on main\n"})
    step = github.step(pull)
    assert git(step, "log", "--format=%H%d").stdout == f"{pull.merge_sha} (grafted, HEAD, pull/1/merge)\n"
    assert {"b.txt", "later.txt"} <= {path.name for path in step.workspace.iterdir()}


def test_pushes_move_pull_requests_and_respect_protection(github, pull):
    step = github.step(events.on_branch(github, branch="feature"))
    git(step, "commit", "--allow-empty", "-m", "More")
    assert git(step, "push", "origin", "feature").returncode == 0
    assert pull.head_sha == github.bare.resolve("refs/pull/1/head") == git(step, "rev-parse", "HEAD").stdout.strip()
    github.protected.add("main")
    assert "GH006" in git(step, "push", "origin", "+HEAD:main").stderr
    assert "hidden ref" in git(step, "push", "origin", "HEAD:refs/pull/9/head").stderr
    git(step, "push", "origin", ":feature")
    assert pull.state == "closed"


def test_git_refuses_two_credentials_and_a_forks_push(github, pull):
    fork = github.open_pull({"c.txt": "c\n"}, head="theirs", fork=True)
    step = github.step(fork)
    listed = git(step, "ls-remote", "origin").stdout
    assert f"{fork.head_sha}\trefs/pull/2/head" in listed
    assert "theirs" not in listed
    assert "403" in git(step, "push", "origin", "HEAD:refs/heads/new").stderr
    header = f"http.{github.server_url}/.extraheader=Authorization: basic {basic_credentials(github.token)}"
    assert "Duplicate header" in git(step, "-c", header, "ls-remote", "origin").stderr


def test_deleting_a_merged_branch_retargets_its_children(github, pull):
    child = github.open_pull({"c.txt": "c\n"}, head="child", base="feature")
    github.merge(pull, delete_branch=True)
    assert (child.state, child.base) == ("open", "main")
    assert github.read("main", "b.txt") == "one\ntwo\n"
