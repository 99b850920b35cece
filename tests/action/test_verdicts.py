"""What people do with a fix, judged by rule and by violation."""

import re

import pytest

from healbot.demo.double import events
from healbot.monitor.log import read_log
from tests.scenarios.usual import FIX, RESOLUTIONS, STATE, STORE, files, healed_pull, scores

ORDERS, ROUTES = "src/orders.ts", "src/routes/orders.ts"


@pytest.fixture
def github(github):
    github.grant_as_init()
    return github


def broken(*paths):
    return {path: files("feature")[path] for path in paths}


def healed(github):
    return [each.condition for each in read_log(github.bare.read(STATE, RESOLUTIONS)) if each.healed]


def test_a_refusal_is_told_at_once_and_does_not_cover_a_new_violation_in_its_file(github):
    pull = healed_pull(github, {STORE: files("main")[STORE].replace("0.85", "1.0")})
    github.close(github.fix_pulls[0])
    github.heal(github.fix_pulls[0])
    assert "Review and merge" not in pull.comments[0].body
    assert "was closed, so its edits are not offered again" in pull.comments[0].body
    github.commit({ORDERS: broken(ORDERS)[ORDERS] + "console.error('Payment failed', error);\n"}, pull)

    github.heal(pull)

    [fix] = github.open_fixes
    assert github.changed(fix) == [ORDERS]
    assert re.findall(r"(\w+)\.error", github.read(FIX, ORDERS)) == ["console", "logger"]
    assert pull.comments[0].body.count("A reviewer refused this fix") == 2


def test_a_fix_merged_with_one_rule_undone_refuses_only_that_rule(github):
    pull = healed_pull(github)
    [fix] = github.fix_pulls
    github.commit({ORDERS: broken(ORDERS)[ORDERS].replace("'", '"')}, fix)
    github.merge(fix, squash=True, delete_branch=True)

    github.heal(fix)
    assert scores(github) == {"LOG-001": (0.8, 9, 1)}
    outcome = github.heal(pull)

    assert (github.open_fixes, outcome.outputs["suggested"]) == ([], "0")
    assert (healed(github), scores(github)) == ([f"pr-1:AUTH-001:{ROUTES}"], {"LOG-001": (0.8, 9, 1)})


def test_a_revert_on_the_pull_request_costs_a_failure_and_the_credit_and_stays_reverted(github):
    pull = healed_pull(github)
    github.merge(github.fix_pulls[0], squash=True, delete_branch=True)
    github.heal(pull)
    assert len(healed(github)) == 2

    github.commit(broken(ORDERS, ROUTES), pull)
    github.heal(pull)

    assert (github.open_fixes, healed(github), scores(github)) == ([], [], {"LOG-001": (0.8, 9, 1)})


def test_a_revert_after_the_parent_has_merged_is_paid_for_once_it_lands(github):
    pull = healed_pull(github)
    github.merge(github.fix_pulls[0])
    github.merge(pull, squash=True, delete_branch=True)
    github.heal(pull)
    revert = github.open_pull(broken(ORDERS), head="revert")

    outcome = github.heal(revert)
    assert (github.open_fixes, scores(github)) == ([], {"LOG-001": (0.9, 9, 0)})
    assert (outcome.outputs["outcome"], outcome.outputs["escalated"]) == ("partial", "0")
    github.merge(revert)
    github.heal(revert)
    assert scores(github) == {"LOG-001": (0.8, 9, 1)}
    github.heal(events.on_branch(github, "schedule"))

    assert (github.open_fixes, healed(github)) == ([], [f"pr-1:AUTH-001:{ROUTES}"])
    assert scores(github) == {"LOG-001": (0.8, 9, 1)}


def test_a_force_push_that_drops_a_merged_fix_is_no_revert(github):
    pull = healed_pull(github)
    unfixed = pull.head_sha
    github.merge(github.fix_pulls[0], delete_branch=True)
    github.bare.git("update-ref", pull.head_ref, unfixed)
    github.commit({"README.md": "Next\n"}, pull)

    github.heal(pull)

    assert ([github.changed(fix) for fix in github.open_fixes], scores(github)["LOG-001"][2]) == ([[ORDERS, ROUTES]], 0)


def test_a_formatter_bots_commit_neither_freezes_the_fix_nor_is_pushed_over_for_nothing(github):
    pull = healed_pull(github)
    formatted = github.commit({ORDERS: github.read(FIX, ORDERS).replace("'", '"')}, FIX, user="autofix-ci[bot]")
    github.heal(pull)
    assert github.branches()[FIX] == formatted
    github.commit({"README.md": "Next\n"}, pull)

    github.heal(pull)

    assert github.bare.resolve(f"{FIX}~2") == pull.head_sha


def test_without_the_issues_permission_a_closing_costs_nothing_and_the_warnings_name_it(github):
    del github.permissions["issues"]
    github.commit(files("main"))
    pull = github.open_pull(files("feature"))
    assert "Creating a label needs `issues: write`" in github.heal(pull).summary
    github.close(github.fix_pulls[0])

    outcome = github.heal(pull)

    assert (github.open_fixes, scores(github)) == ([], {"LOG-001": (0.9, 9, 0)})
    assert "`issues: read`" in outcome.summary
