import codecs
from datetime import date, timedelta

from healbot.commands.monitor import effectiveness_answer
from healbot.monitor.log import join_logs, read_log
from healbot.state.files import parse_state
from healbot.state.operations import FixPr, apply_operations
from tests.support.monitor import LOG, NOW, SETTINGS, check, operations, record


def with_log(*lines):
    return parse_state({LOG: b"".join(lines)}, SETTINGS)


def test_a_rate_with_nothing_under_it_is_null():
    assert effectiveness_answer(with_log(), NOW) == {
        "heal_resolved_count": 0,
        "healed_share": None,
        "issues": {"open": 0, "resolved_7d": 0},
        "success_rate": None,
        "top_issues_by_priority": [],
        "fix_prs": {"merged": 0, "refused": 0, "open": 0},
        "median_hours_to_resolution": None,
        "by_rule": {},
    }


def test_counts_cover_seven_days_and_the_share_thirty():
    healed = [record(days_ago=days, healed=True) for days in (0, 7, 8, 31, -400)]
    answer = effectiveness_answer(with_log(*healed, record("pr-2:LOG-001:b.ts", days_ago=1)), NOW)
    assert (answer["heal_resolved_count"], answer["issues"]["resolved_7d"], answer["healed_share"]) == (2, 3, 0.75)
    assert {rule: row["healed_share"] for rule, row in answer["by_rule"].items()} == {"AUTH-001": 1, "LOG-001": 0}


def test_success_rate_median_and_verdicts():
    first = check("pr-1", a="fixed", b="fixed", c="suggested", d="escalated", e="fixed", f="escalated")
    verdicts = FixPr(2, "open"), FixPr(2, "merged"), FixPr(2, "open"), FixPr(3, "refused"), FixPr(4, "withdrawn")
    state = apply_operations(with_log(), operations(first, first, *verdicts), NOW)
    assert [one["priority"] for one in effectiveness_answer(state, NOW)["top_issues_by_priority"]] == [1, 1, 2, 3, 3]
    state = apply_operations(state, operations(check("pr-1", d="escalated")), NOW + timedelta(hours=2))
    state = apply_operations(state, operations(check("pr-1")), NOW + timedelta(hours=20))
    answer = effectiveness_answer(state, NOW + timedelta(hours=20))
    assert (answer["success_rate"], answer["median_hours_to_resolution"]) == (0.75, 2)
    assert answer["fix_prs"] == {"merged": 1, "refused": 1, "open": 0}
    assert answer["by_rule"]["AUTH-001"]["escalated"] == 2


def test_damaged_lines_are_skipped_and_a_bom_crlf_and_other_time_zones_are_read():
    damaged = [b"{oops\n", b"\xff\xfe\n", b"[1]\n", b"\n", b'{"condition": "c", "resolved_at": "soon"}\n', b"[" * 9999]
    zoned = b'{"condition": "c", "resolved_at": "2026-06-17T14:00:00+02:00", "heal_task_id": null}\n'
    naive = b'{"condition": "c", "resolved_at": "2026-06-17T12:00:00"}\n'
    log = b"".join([codecs.BOM_UTF8, record(healed=True), zoned, naive, *damaged]).replace(b"\n", b"\r\n")
    assert [(one.at, one.healed) for one in read_log(log)] == [(NOW, True), (NOW, False), (NOW, False)]


def test_a_copied_log_counts_once():
    shared, own = record(days_ago=3), record("local:AUTH-001:a.ts")
    assert join_logs(shared + record(), shared.replace(b"\n", b"\r\n") + own) == shared + record() + own


def test_weeks_start_on_monday_and_gaps_are_shown():
    weeks = with_log(record(days_ago=2, healed=True), record(days_ago=3), record(days_ago=900)).overview(NOW).weeks
    assert len(weeks) == 12
    assert [(week.monday, week.healbot, week.people) for week in weeks[-3:]] == [
        (date(2026, 6, 1), 0, 0),
        (date(2026, 6, 8), 0, 1),
        (date(2026, 6, 15), 1, 0),
    ]
