"""Runs for a push or a schedule."""

import dataclasses
import json

from healbot.demo.double import events
from healbot.demo.double.records import Pull
from healbot.demo.double.web import answer
from tests.scenarios.usual import STORE, files, mended, open_issues, scores


def tracking_issues(github):
    return [issue for issue in github.issues.values() if not isinstance(issue, Pull)]


def test_a_branch_gets_a_fix_and_one_issue_that_closes_and_reopens(github):
    github.commit(files("main") | files("feature"))

    github.heal(events.on_branch(github, "schedule"))

    [fix], [issue] = github.fix_pulls, tracking_issues(github)
    assert (fix.head, fix.base) == ("healbot/fix/branch-main", "main")
    assert "PRICE-001" in issue.body
    github.commit(mended())
    github.heal(events.on_branch(github))
    assert (fix.state, issue.state, open_issues(github)) == ("closed", "closed", {})
    github.commit({"src/tax.ts": "export const tax = (a) => String(a.toFixed(2));\n"})
    github.heal(events.on_branch(github))
    assert (tracking_issues(github), issue.state) == ([issue], "open")


def test_a_refused_fix_returns_only_when_its_lines_change(github):
    store = files("main")[STORE].replace("0.85", "1.0")
    github.commit(files("main") | {STORE: store, "src/a.ts": "console.error(1);\n"})
    github.heal(events.on_branch(github))
    assert tracking_issues(github) == []
    github.close(github.fix_pulls[0])

    github.commit({"src/a.ts": "start();\nconsole.error(1);\n"})
    github.heal(events.on_branch(github))
    assert len(github.fix_pulls) == 1
    github.commit({"src/a.ts": "start();\nconsole.error(2);\n"})
    github.heal(events.on_branch(github))

    assert [fix.state for fix in github.fix_pulls] == ["closed", "open"]
    assert scores(github) == {"LOG-001": (0.95, 10, 1)}


def test_a_state_commit_on_the_default_branch_is_not_a_new_head(github):
    github.commit(files("main") | files("feature"))
    first = events.on_branch(github)
    github.heal(first, state_branch="main")
    assert scores(github, "main") == {"LOG-001": (0.9, 9, 0)}
    github.server.requests.clear()

    outcomes = [github.heal(event, state_branch="main") for event in (first, events.on_branch(github))]

    assert github.writes == []
    assert [outcome.outputs["pull-request-number"] for outcome in outcomes] == ["1", "1"]


def test_a_deleted_branch_drops_its_issues(github):
    github.commit(files("main"))
    github.commit(files("feature"), "topic/x")
    github.heal(events.on_branch(github, branch="topic/x"))
    github.bare.git("update-ref", "-d", "refs/heads/topic/x")
    github.follow_branches()
    push = events.on_branch(github)

    github.heal(dataclasses.replace(push, payload=push.payload | {"ref": "refs/heads/topic/x", "deleted": True}))

    assert (open_issues(github), tracking_issues(github)[0].state) == ({}, "closed")
    assert sorted(github.branches()) == ["healbot/state", "main"]
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}


def test_a_tag_is_checked_and_nothing_is_delivered(github):
    github.commit(files("main") | files("feature"))
    step = github.step(events.on_branch(github), fail_on_violation=True)
    step.env["GITHUB_REF"] = "refs/tags/v1"

    assert (step.run().status, github.writes) == (1, [])


def test_the_number_of_a_transferred_issue_is_not_used_here(github):
    github.commit(files("main") | files("feature"))
    github.heal(events.on_branch(github))
    [issue], other = tracking_issues(github), github.open_pull({"a.txt": "a\n"})

    def transferred(request, respond):
        response = respond(request)
        if request.method == "GET" and request.path.endswith(f"/issues/{issue.number}"):
            return answer(json.loads(response.body) | {"number": other.number})
        return response

    github.server.intercept = transferred
    github.commit(mended())
    github.heal(events.on_branch(github))

    assert (other.state, other.body) == ("open", "")
