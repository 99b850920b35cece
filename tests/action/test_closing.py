import pytest

from healbot.demo.double import events
from healbot.demo.double.records import Pull
from tests.scenarios.usual import (
    FIX,
    STATE,
    files,
    healed_pull,
    ledger,
    mended,
    open_issues,
    resolutions,
    scores,
)

UNITS = ("PRICE-001:src/receipt.ts", "LOG-001:src/orders.ts", "AUTH-001:src/routes/orders.ts")


@pytest.mark.parametrize("told", [True, False])
def test_a_refused_fix_costs_its_pattern_once_and_is_not_offered_again(github, told):
    pull = healed_pull(github)
    [fix] = github.fix_pulls
    github.close(fix)
    if told:
        github.heal(fix)
    github.commit({"src/orders.ts": files("feature")["src/orders.ts"].replace("failed", "refused")}, pull)

    outcome = github.heal(pull)

    assert scores(github) == {"LOG-001": (0.8, 9, 1)}
    assert (github.fix_pulls, outcome.outputs["outcome"], outcome.outputs["suggested"]) == ([fix], "escalated", "0")
    assert "A reviewer refused this fix" in pull.comments[0].body
    assert open_issues(github) == {f"pr-1:{unit}": False for unit in UNITS}
    assert ledger(github)["fix_prs"] == {"2": "refused"}


def test_a_fix_that_a_bot_closes_is_no_refusal(github):
    pull = healed_pull(github)
    github.close(github.fix_pulls[0], github.bot)

    github.heal(pull)

    assert scores(github) == {"LOG-001": (0.9, 9, 0)}
    assert [fix.state for fix in github.fix_pulls] == ["closed", "open"]


def test_a_refused_fix_that_is_reopened_and_merged_is_credited(github):
    pull = healed_pull(github)
    [fix] = github.fix_pulls
    github.close(fix)
    github.heal(fix)
    fix.state = "open"
    github.merge(fix)

    github.heal(pull)

    assert resolutions(github) == {f"pr-1:{unit}": True for unit in UNITS[1:]}


def test_a_refusal_holds_where_state_cannot_be_saved(github):
    github.protected.add(STATE)
    pull = healed_pull(github)
    github.close(github.fix_pulls[0])

    github.heal(pull)

    assert len(github.fix_pulls) == 1


def test_a_fix_that_a_person_opened_from_the_link_keeps_their_words_and_can_be_refused(github):
    github.actions_may_open_pulls = False
    pull = healed_pull(github)
    fix = github.issues[2] = Pull(2, "maintainer", "My title", "My notes", head=FIX, base="feature")
    github.follow_branches()

    github.heal(pull)
    github.close(fix)
    github.heal(fix)

    assert (fix.title, fix.body, scores(github)) == ("My title", "My notes", {"LOG-001": (0.8, 9, 1)})


def test_a_fix_whose_branch_was_deleted_unused_is_not_credited(github):
    github.actions_may_open_pulls = False
    pull = healed_pull(github)
    github.bare.git("update-ref", "-d", f"refs/heads/{FIX}")
    github.commit(mended(), pull)

    github.heal(pull)

    assert list(resolutions(github).values()) == [False] * 3


def test_a_parent_closed_unmerged_takes_its_fix_and_issues_with_it(github):
    pull = healed_pull(github)
    github.close(pull)

    github.heal(pull)
    github.heal(github.fix_pulls[0])

    assert (github.fix_pulls[0].state, FIX in github.branches()) == ("closed", False)
    assert (open_issues(github), resolutions(github)) == ({}, {})
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}
    assert "memos" not in ledger(github)


def test_a_fix_that_github_retargeted_is_closed_and_what_fires_moves_to_the_base(github):
    pull = healed_pull(github)
    github.merge(pull, delete_branch=True)
    assert github.fix_pulls[0].base == "main"

    github.heal(pull)

    assert (github.fix_pulls[0].state, FIX in github.branches()) == ("closed", False)
    assert open_issues(github) == {f"branch-main:{unit}": False for unit in UNITS}
    assert scores(github) == {"LOG-001": (0.9, 9, 0)}


def test_a_merged_parent_is_checked_a_last_time(github):
    pull = healed_pull(github)
    github.merge(github.fix_pulls[0])
    github.merge(pull, squash=True, delete_branch=True)

    github.heal(pull)

    assert resolutions(github) == {f"pr-1:{unit}": True for unit in UNITS[1:]}
    assert list(open_issues(github)) == [f"branch-main:{UNITS[0]}"]


def test_a_nightly_run_catches_up_on_a_missed_closing(github):
    github.close(healed_pull(github))

    github.heal(events.on_branch(github, "schedule"))

    assert (github.fix_pulls[0].state, FIX in github.branches(), open_issues(github)) == ("closed", False, {})


def approve(github, user="maintainer", **inputs):
    [fix] = github.fix_pulls
    return github.heal(events.pull_request_review(github, fix, github.review(fix, user=user)), **inputs)


def test_only_a_writers_approval_merges_and_only_when_asked_for(github):
    pull = healed_pull(github)
    [fix] = github.fix_pulls

    assert "is off" in approve(github).summary
    assert "no write access" in approve(github, "outsider", merge_on_approval=True).summary
    assert not fix.merged
    approve(github, merge_on_approval=True)

    assert fix.merged
    assert FIX not in github.branches()
    assert "now wait for approval" in pull.comments[0].body
    assert ledger(github)["fix_prs"] == {"2": "merged"}


def test_an_approval_of_an_older_head_or_a_retargeted_fix_merges_nothing(github):
    pull = healed_pull(github)
    [fix] = github.fix_pulls
    event = events.pull_request_review(github, fix, github.review(fix))
    github.commit({"src/note.ts": "export {};\n"}, FIX)

    assert "has changed since" in github.heal(event, merge_on_approval=True).summary
    github.merge(pull, delete_branch=True)
    assert "no longer takes it" in approve(github, merge_on_approval=True).summary
    assert not fix.merged
