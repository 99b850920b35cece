"""A branch's fixes in slices."""

import pytest

from healbot.demo.double import events
from tests.scenarios.clean_up import merge_all, old_code, tracking_issue
from tests.scenarios.usual import SETTINGS, open_issues, resolutions, scores

SMALL = "group-by: rule\nmax-files: 2\nmax-pull-requests: 2\n"


@pytest.fixture
def github(github):
    github.grant_as_init()
    return github


def test_slices_merge_in_any_order_until_the_tracking_issue_closes(github):
    github.commit(old_code(rules=2, folders=2, files_each=2, settings=SMALL))

    calls = merge_all(github, seed=1)

    assert ([fix.merged for fix in github.fix_pulls], max(calls) <= 15) == ([True] * 4, True)
    assert github.bare.ask("grep", "old", "main", "--", "src") is None
    assert (tracking_issue(github).state, sorted(github.branches())) == ("closed", ["healbot/state", "main"])
    assert list(resolutions(github).values()) == [True] * 8
    assert scores(github) == {"OLD-0": (0.55, 2, 0), "OLD-1": (0.55, 2, 0)}


def test_a_verdict_on_one_slice_touches_no_other(github):
    github.commit(old_code(rules=2, folders=2, files_each=2, settings=SMALL))
    github.heal(events.on_branch(github, "schedule"))
    first, second = github.fix_pulls
    assert [fix.title for fix in github.fix_pulls] == ["fix(OLD-0): use new0", "fix(OLD-1): use new1"]
    assert "| OLD-0 | 0 of 4 | 2 | 2 | 0 |" in tracking_issue(github).body
    assert sum(open_issues(github).values()) == 4

    github.close(first)
    github.heal(first)
    assert first.head not in github.branches()
    assert scores(github)["OLD-0"][1:] == (1, 1)
    assert scores(github)["OLD-1"][2] == 0
    assert [(fix.title[:10], github.changed(fix)[0]) for fix in github.open_fixes] == [
        ("fix(OLD-1)", "src/part1/file0.js"),
        ("fix(OLD-1)", "src/part0/file0.js"),
    ]

    github.say(second, "/healbot skip OLD-1 src/part1/file0.js")
    assert github.changed(second) == ["src/part1/file1.js"]

    github.heal(events.pull_request_review(github, second, github.review(second)), merge_on_approval=True)
    assert "| OLD-0 | 0 of 4 | 2 | 0 | 2 |\n| OLD-1 | 1 of 4 | 2 | 0 | 1 |" in tracking_issue(github).body


def test_turning_slices_on_replaces_the_single_fix_at_no_cost(github):
    github.commit(old_code(rules=2, folders=2, files_each=1, settings="matching: file\n"))
    github.heal(events.on_branch(github, "schedule"))
    github.commit({SETTINGS: "max-files: 1\n"})

    github.heal(events.on_branch(github))

    assert [(fix.state, len(github.changed(fix))) for fix in github.fix_pulls] == [("closed", 2), *[("open", 1)] * 2]
    assert [failures for _, _, failures in scores(github).values()] == [0, 0]


def test_two_runs_at_once_open_each_slice_once(github):
    github.commit(old_code(rules=2, folders=2, files_each=2, settings=SMALL))
    steps = [github.step(events.on_branch(github, "schedule")) for _ in range(2)]

    outcomes = [step.finish(process) for step, process in [(step, step.start()) for step in steps]]

    assert [outcome.status for outcome in outcomes] == [0, 0], outcomes
    assert [len(github.changed(fix)) for fix in github.fix_pulls] == [2, 2]
