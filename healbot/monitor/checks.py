"""What one heal run tells the monitor."""

from dataclasses import dataclass

from healbot.masking import mask
from healbot.model import HealRun, Outcome, Result, Unit
from healbot.monitor.conditions import LOCAL


@dataclass(frozen=True, slots=True)
class ObservedUnit:
    """A unit that is broken, and that this place answers for."""

    unit: Unit
    outcome: Outcome
    message: str = ""
    suggested_action: str = ""
    tried: bool = False  # the loop had a round
    missing: bool = False  # a required pattern is absent


@dataclass(frozen=True, slots=True)
class Observation:
    place: str
    findings: tuple[ObservedUnit, ...] = ()
    firing: frozenset[Unit] = frozenset()  # may hold more than the findings, which follow the report
    checked_rules: frozenset[str] = frozenset()
    complete: bool = True
    heal_task_id: str | None = None  # set when the fixes were delivered


def check_of(run: HealRun, place: str, delivered: bool) -> Observation:
    findings = tuple(
        _finding(result, run, _advice(place, delivered))
        for result in run.results
        if result.rule_id and _is_finding(result, run)
    )
    return Observation(
        place, findings, run.firing, run.checked_rules, run.complete, run.heal_task_id if delivered else None
    )


def _is_finding(result: Result, run: HealRun) -> bool:
    # A failure that only the report knows cannot be tested again, so the next check would falsely resolve it.
    seen = result.unit in run.firing or bool(result.violations) or result.outcome in ("fixed", "suggested")
    return seen and result.reason != "preexisting"


def _advice(place: str, delivered: bool) -> str:
    if not delivered:
        return "Run `healbot heal` to apply the fix."
    return "Review and commit the fix in the working tree." if place == LOCAL else "Review and merge healbot's fix."


def _finding(result: Result, run: HealRun, advice_when_fixed: str) -> ObservedUnit:
    advice = advice_when_fixed if result.outcome == "fixed" else result.rca or "Fix it by hand."
    return ObservedUnit(
        result.unit,
        result.outcome,
        mask(result.message, run.secrets),
        mask(advice, run.secrets),
        tried=bool(result.events),
        missing=any(violation.kind == "required" for violation in result.violations),
    )
