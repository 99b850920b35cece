import pytest

from healbot.model import HealRun, Result, Unit
from healbot.monitor.checks import check_of

UNIT = Unit("SEC-001", "a.ts")


@pytest.mark.parametrize(
    "result",
    [
        Result(None, None, "escalated", reason="build_error"),
        Result("GONE-1", "a.ts", "escalated", reason="unknown_rule"),
        Result("SEC-001", "b.ts", "escalated", reason="not_reproduced"),
        Result(*UNIT, "skipped", reason="preexisting"),
    ],
)
def test_what_the_scan_cannot_test_again_or_is_not_this_places_is_no_finding(result):
    assert check_of(HealRun("heal-1", (result,), firing=frozenset([UNIT])), "pr-1", True).findings == ()


def test_a_refused_fix_is_still_a_finding():
    run = HealRun("heal-1", (Result(*UNIT, "skipped", reason="rejected_before"),), firing=frozenset([UNIT]))
    assert [finding.unit for finding in check_of(run, "pr-1", True).findings] == [UNIT]


@pytest.mark.parametrize(("delivered", "task_id"), [(True, "heal-1"), (False, None)])
def test_only_a_delivered_fix_carries_the_task_id(delivered, task_id):
    assert check_of(HealRun("heal-1", (Result(*UNIT, "fixed"),)), "pr-1", delivered).heal_task_id == task_id


def test_secrets_are_masked():
    result = Result(*UNIT, "escalated", "Found hunter2hunter2", rca="Remove hunter2hunter2")
    run = HealRun("heal-1", (result,), firing=frozenset([UNIT]), secrets=frozenset(["hunter2hunter2"]))
    (finding,) = check_of(run, "local", True).findings
    assert finding.message.startswith("Found")
    assert "hunter2hunter2" not in finding.message + finding.suggested_action
