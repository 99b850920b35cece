"""`released/` holds what release 1.0.0 left on the double after a run for a pull request and a nightly one."""

import json
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from healbot.demo.double import events
from healbot.demo.double.records import Issue, Pull
from tests.scenarios.recovery import end_state
from tests.scenarios.usual import STATE, scores

RELEASED = Path(__file__).parent / "released"
THREADS = json.loads((RELEASED / "threads.json").read_text())
THEN = datetime.fromisoformat(THREADS[0]["created_at"])  # so that no pattern has decayed


@pytest.fixture
def github(github):
    github.grant_as_init()
    github.bare.git("fast-import", "--quiet", stdin=(RELEASED / "branches.fast-export").read_bytes())
    for thread in THREADS:
        github.issues[thread["number"]] = msgspec.convert(thread, Pull if "head" in thread else Issue)
    for pull in github.pulls:
        pull.head_sha = ""  # so that its refs are made
    github.follow_branches()
    github.ids = iter(range(6000, 7000))
    return github


def test_its_fixes_comment_issue_and_scores_are_taken_over_with_nothing_doubled(github):
    before, tips = end_state(github), github.branches()

    github.heal(github.pulls[0], now=THEN)
    github.heal(events.on_branch(github, "schedule"), now=THEN)

    after = end_state(github)
    assert [key for key in before if after[key] != before[key]] == ["threads", "comments"]  # in their words
    assert [(issue.state, len(issue.comments)) for issue in github.issues.values()] == [("open", 1), *[("open", 0)] * 3]
    assert github.branches() | {STATE: ""} == tips | {STATE: ""}


def test_its_fix_takes_a_command_before_any_other_run_and_its_other_fix_a_refusal(github):
    _, fix, nightly = github.pulls

    github.say(fix, "/healbot skip AUTH-001", now=THEN)
    github.close(nightly)
    github.heal(events.on_branch(github, "schedule"), now=THEN)

    assert [github.changed(each) for each in github.open_fixes] == [["src/orders.ts"]]
    assert (github.open_fixes, scores(github)["LOG-001"]) == ([fix], (0.85, 10, 1))
