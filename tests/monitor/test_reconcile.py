import json
from dataclasses import replace
from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.model import Unit
from healbot.monitor.checks import ObservedUnit, Sighting
from healbot.monitor.conditions import condition_of, place_of, unit_of
from healbot.monitor.issues import Monitor
from healbot.monitor.places import drop_place, move_place, withdraw_task
from healbot.monitor.reconcile import record_check
from healbot.monitor.tracking.trace import Trace
from healbot.state.operations import with_check_time_of
from tests.support.monitor import NOW, check, record

LATER = NOW + timedelta(hours=3)
A = Unit("AUTH-001", "a.ts")


def after(*checks, monitor=None):
    monitor = monitor or Monitor()
    for hours, one in enumerate(checks):
        monitor = record_check(monitor, one, NOW + timedelta(hours=hours))
    return monitor


def conditions(monitor):
    return [issue["condition"] for issue in monitor.issues]


def records(monitor):
    return [json.loads(line) for line in monitor.log.splitlines()]


def test_a_fix_opens_an_issue_and_resolves_nothing():
    monitor = after(check("pr-12", a="fixed"))
    assert monitor.document == {
        "issues": [
            {
                "id": monitor.issues[0]["id"],
                "condition": "pr-12:AUTH-001:a.ts",
                "severity": "low",
                "priority": 3,
                "message": "Routes need auth",
                "suggested_action": "Add it",
                "created_at": "2026-06-17T12:00:00Z",
                "resolved_at": None,
                "heal_task_id": "heal-1",
            }
        ],
        "last_check": "2026-06-17T12:00:00Z",
        "history": [{"at": "2026-06-17T12:00:00Z", "condition": "pr-12:AUTH-001:a.ts", "severity": "low"}],
        "resolved_since_last": [],
    }
    assert monitor.log == b""


def test_the_next_check_resolves_and_credits_only_what_healbot_fixed():
    monitor = after(check(a="fixed", b="escalated"), check(task="heal-2"))
    assert records(monitor) == [
        {"condition": "local:AUTH-001:b.ts", "resolved_at": "2026-06-17T13:00:00Z"},
        {"condition": "local:AUTH-001:a.ts", "resolved_at": "2026-06-17T13:00:00Z", "heal_task_id": "heal-1"},
    ]
    assert monitor.document["resolved_since_last"] == ["local:AUTH-001:b.ts", "local:AUTH-001:a.ts"]
    assert "resolved" not in monitor.document
    assert after(check(), monitor=monitor).document["resolved_since_last"] == []


def test_an_issue_keeps_its_identity_while_it_fires():
    first = after(check(a="fixed"))
    again = record_check(first, check(task="heal-2", a="fixed"), LATER)
    assert again.issues == first.issues
    assert len(again.document["history"]) == 1


def test_an_undelivered_fix_earns_no_credit_until_it_is_delivered():
    assert "heal_task_id" not in after(check(task=None, a="fixed")).issues[0]
    assert after(check(task=None, a="fixed"), check(task="heal-2", a="fixed")).issues[0]["heal_task_id"] == "heal-2"


@pytest.mark.parametrize("outcome", ["escalated", "suggested", "skipped"])
def test_a_fix_that_is_no_longer_offered_loses_its_credit(outcome):
    assert "heal_task_id" not in records(after(check(a="fixed"), check(a=outcome), check()))[0]


def test_issues_are_ordered_by_priority_then_age():
    monitor = after(check("pr-1", a="fixed", b="suggested", z="escalated"), check("pr-0", a="escalated"))
    assert [(one["priority"], one["severity"]) for one in monitor.issues] == [
        (1, "high"),
        (1, "high"),
        (2, "medium"),
        (3, "low"),
    ]
    assert conditions(monitor)[:2] == ["pr-1:AUTH-001:z.ts", "pr-0:AUTH-001:a.ts"]


def test_a_check_leaves_other_places_alone():
    assert conditions(after(check("pr-12", a="fixed"), check("pr-1"))) == ["pr-12:AUTH-001:a.ts"]


def test_what_still_fires_stays_open_though_no_report_names_it():
    monitor = after(check(a="escalated"), replace(check(), firing=frozenset([A])))
    assert (conditions(monitor), monitor.log) == (["local:AUTH-001:a.ts"], b"")


def test_a_rule_whose_contract_failed_to_load_is_not_cleared():
    monitor = after(check(a="fixed"), replace(check(), checked_rules=frozenset(), complete=False))
    assert (conditions(monitor), monitor.log) == (["local:AUTH-001:a.ts"], b"")


def test_a_removed_rule_drops_its_issues_with_no_record():
    monitor = after(check(a="fixed"), replace(check(), checked_rules=frozenset()))
    assert (monitor.issues, monitor.log) == ([], b"")


def test_a_missing_pattern_with_no_file_is_resolved_only_when_it_is_no_longer_missing():
    def missing(file):
        return replace(check(), findings=(ObservedUnit(Unit("AUTH-001", file), "escalated", missing=True),))

    assert records(after(missing(None), check()))[0]["condition"] == "local:AUTH-001:"
    moved = after(missing(None), missing("a.ts"))
    assert (conditions(moved), moved.log) == (["local:AUTH-001:a.ts"], b"")


def test_a_moved_issue_keeps_its_identity_and_points_at_a_commit_that_has_its_new_path():
    moved, trace = Unit("AUTH-001", "b.ts"), Trace(digest="same")
    first = after(replace(check("pr-1", a="escalated"), sightings={A: Sighting(trace, "old")}))
    again = replace(check("pr-1", a="escalated"), sightings={A: Sighting(trace, "later")})
    assert record_check(first, again, LATER).issues == first.issues
    found = replace(check("pr-1", b="escalated"), moves={A: moved}, sightings={moved: Sighting(trace, "new")})
    monitor = record_check(first, found, LATER)
    assert monitor.issues == [first.issues[0] | {"condition": "pr-1:AUTH-001:b.ts", "commit": "new"}]
    assert [task.condition for task in monitor.tasks.values()] == ["pr-1:AUTH-001:b.ts"]


def test_a_parked_issue_is_dropped_after_ninety_days():
    away = replace(check(), endings={A: "parked"})
    parked = after(check(a="escalated"), away)
    assert len(record_check(parked, away, NOW + timedelta(days=89)).document["parked"]) == 1
    monitor = record_check(parked, away, NOW + timedelta(days=91))
    assert (monitor.document["parked"], monitor.issues, monitor.log) == ([], [], b"")


def test_history_and_the_audit_trail_are_capped_and_the_log_is_not():
    names = {f"f{number}": "fixed" for number in range(120)}
    opened = after(check(**names), monitor=Monitor(persist_resolved=True))
    monitor = record_check(opened, check(), LATER)
    assert [len(monitor.document[key]) for key in ("history", "resolved")] == [100, 50]
    assert len(records(monitor)) == 120
    assert monitor.document["resolved"][-1] == records(monitor)[-1] | {"issue_id": opened.issues[-1]["id"]}


def test_unknown_keys_other_tools_issues_and_an_old_audit_trail_survive():
    foreign = [{"condition": "api_unreachable", "priority": "urgent"}, "junk"]
    monitor = after(check(a="escalated"), monitor=Monitor({"issues": foreign, "team": "web", "resolved": [{"x": 1}]}))
    monitor.issues[0]["owner"] = "ops"
    monitor = record_check(monitor, check(a="fixed"), LATER)
    assert monitor.issues[0]["owner"] == "ops"
    document = record_check(monitor, check(), LATER).document
    assert (document["issues"], document["team"], document["resolved"]) == (foreign, "web", [{"x": 1}])


def test_a_log_without_a_final_newline_is_appended_to():
    monitor = after(check(a="fixed"), check(), monitor=Monitor(log=record().strip()))
    assert [one["condition"] for one in records(monitor)] == ["pr-1:AUTH-001:a.ts", "local:AUTH-001:a.ts"]


def test_a_condition_that_comes_back_is_a_new_issue():
    first = after(check(a="fixed"))
    back = record_check(record_check(first, check(), NOW), check(a="fixed"), NOW)
    assert back.issues[0]["id"] != first.issues[0]["id"]


def test_a_dropped_place_leaves_no_record():
    monitor = drop_place(after(check("pr-1", a="fixed"), check("pr-2", a="fixed")), "pr-1", LATER)
    assert (conditions(monitor), monitor.log) == (["pr-2:AUTH-001:a.ts"], b"")


def test_what_still_fires_after_a_merge_moves_to_the_base_branch_once():
    before = after(check("branch-main", a="escalated"), check("pr-1", a="escalated", b="fixed"))
    monitor = move_place(before, "pr-1", "branch-main", LATER)
    assert conditions(monitor) == ["branch-main:AUTH-001:a.ts", "branch-main:AUTH-001:b.ts"]
    assert [issue["id"] for issue in monitor.issues] == [before.issues[0]["id"], before.issues[2]["id"]]
    assert "heal_task_id" not in monitor.issues[1]
    assert monitor.log == b""


@pytest.mark.parametrize(("units", "credited"), [(None, []), (frozenset([A]), ["pr-1:AUTH-001:b.ts"])])
def test_a_withdrawn_fix_does_not_take_credit_for_a_persons_work(units, credited):
    monitor = withdraw_task(after(check("pr-1", a="fixed", b="fixed")), "pr-1", units)
    resolved = records(record_check(monitor, check("pr-1"), LATER))
    assert len(resolved) == 2
    assert [one["condition"] for one in resolved if "heal_task_id" in one] == credited


@given(st.text(min_size=1), st.none() | st.text(min_size=1))
def test_a_condition_gives_back_its_parts(rule, file):
    condition = condition_of("branch-release/1.2", Unit(rule, file))
    assert (place_of(condition), unit_of(condition)) == ("branch-release/1.2", (rule, file))


OUTCOMES = st.dictionaries(st.sampled_from("abcd"), st.sampled_from(["fixed", "suggested", "escalated", "skipped"]))


@given(st.lists(st.tuples(st.sampled_from(["pr-1", "pr-2"]), OUTCOMES), min_size=1, max_size=8))
def test_a_repeated_check_changes_only_its_time_and_every_issue_is_open_or_logged(steps):
    monitor = Monitor(persist_resolved=True)
    for place, outcomes in steps:
        monitor = record_check(monitor, check(place, **outcomes), NOW)
    for place, outcomes in dict(steps).items():
        again = record_check(monitor, check(place, task="heal-2", **outcomes), LATER)
        assert with_check_time_of(monitor, again) == monitor
    assert len(monitor.document["history"]) == len(monitor.issues) + len(records(monitor))
