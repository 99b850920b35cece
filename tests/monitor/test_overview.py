from dataclasses import replace
from datetime import timedelta

from healbot.model import Contracts, Rule, Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.monitor.outlook import Setup
from healbot.monitor.places import DropPlace
from healbot.monitor.rules import Progress
from healbot.render.dashboard.page import dashboard_html
from healbot.settings import Settings
from healbot.state.files import changed_files, parse_state
from healbot.state.operations import apply_operations
from healbot.state.sources import with_local_issues
from tests.support.monitor import ISSUES, NOW, SETTINGS, check, operations


def after(*days):
    """The state after each day's changes, the last of them today."""
    state = parse_state({}, SETTINGS)
    for ago, changes in enumerate(days, 1 - len(days)):
        state = apply_operations(state, operations(*changes), NOW + timedelta(ago))
    return state


def escalated(rule, files=1, **more):
    return [ObservedUnit(Unit(rule, f"{n}.ts"), "escalated", **{"reason": "no_guidance"} | more) for n in range(files)]


def test_only_rules_that_a_hint_would_help_are_said_to_need_one():
    findings = [*escalated("FEW"), *escalated("ruff/B904", 2), *escalated("HINTED", has_hint=True)]
    findings += [*escalated("LOCKED", reason="protected_path"), *escalated("HINTED-SINCE")]
    findings += [*escalated("OFF"), *escalated("REPORTED"), *escalated("REMOVED")]
    ids = frozenset({finding.unit.rule_id for finding in findings} | {"DONE"})
    first = Observation("local", (*findings, *escalated("DONE", 5)), checked_rules=ids)
    rules = (*map(Rule, ids - {"REMOVED", "ruff/B904"}), Rule("HINTED-SINCE", auto_fix={"strategy": "remove_pattern"}))
    setup = Setup(Settings(rules={"OFF": "disabled", "REPORTED": "report"}), Contracts(rules))
    view = after([first], [replace(first, findings=tuple(findings))]).overview(NOW, setup)
    assert [(group.rule_id, group.wanting_hint) for group in view.needing_hints] == [("ruff/B904", 2), ("FEW", 1)]


def test_progress_counts_a_branchs_resolutions_and_not_those_of_pull_requests():
    first = check("branch-main", a="fixed", b="escalated", c="escalated"), check("pr-1", a="fixed", b="fixed")
    [group] = after(first, [check("branch-main", c="escalated"), check("pr-1", b="fixed")]).overview(NOW).rules
    assert (len(group.issues), group.progress) == (2, Progress(healbot=1, people=1, open=1))


def test_the_open_count_adds_up_the_branchs_and_the_working_trees_day_by_day():
    shared = after([check("pr-1", a="fixed", b="fixed")], [], [check("pr-2", a="fixed")], [DropPlace("pr-1")], [])
    own = after([check(a="fixed")], [check(a="fixed")], [], [check()])
    counts = with_local_issues(shared, own).overview(NOW).open_by_day
    assert [count for _, count in counts] == [2, 3, 4, 2, 1]
    assert counts[-1][0] == NOW.date()


def test_lost_issues_are_unknown_until_their_place_is_checked_or_ends():
    files = changed_files({}, after([check(a="escalated"), check("pr-1", a="fixed")]), SETTINGS) | {ISSUES: b""}
    state = parse_state(files, SETTINGS)
    assert state.overview(NOW).unknown == {"issues"}
    state = apply_operations(state, operations(check()), NOW)
    assert (state.overview(NOW).unknown, state.overview(NOW).lost, state.open_places()) == (set(), 1, {"pr-1"})
    assert b"Nothing is open" not in dashboard_html(state.overview(NOW))
    state = apply_operations(state, operations(DropPlace("pr-1")), NOW)
    assert (state.overview(NOW).lost, state.monitor.log) == (0, b"")
    assert all(task.closed_at for task in state.monitor.tasks.values())
