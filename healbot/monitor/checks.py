"""What one heal run tells the monitor."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from healbot.masking import mask
from healbot.model import HealRun, Outcome, Result, Rule, Unit
from healbot.monitor.conditions import LOCAL
from healbot.monitor.tracking.trace import Trace

# Why an issue is no longer found.
Ending = Literal[
    "resolved",
    "resolved_once",  # by a fix that was on another branch or in a stash, where it may have been counted
    "unchanged",  # its file is the same, so a rule, a scope or a linter's settings changed
    "parked",  # its code is on another branch or in a stash
    "dropped",  # its code is gone, and nobody fixed it
]


@dataclass(frozen=True, slots=True)
class ObservedUnit:
    """A unit that is broken, and that this place answers for."""

    unit: Unit
    outcome: Outcome
    message: str = ""
    suggested_action: str = ""
    tried: bool = False  # the loop had a round
    missing: bool = False  # a required pattern is absent
    lines: tuple[int, ...] = ()
    reason: str | None = None
    has_hint: bool = False


class Sighting(NamedTuple):
    """The code in which a unit was found broken."""

    trace: Trace
    commit: str | None  # the one that its lines refer to. Empty: they are not committed. None: they were not looked at


@dataclass(frozen=True, slots=True)
class Observation:
    place: str
    findings: tuple[ObservedUnit, ...] = ()
    firing: frozenset[Unit] = frozenset()  # may hold more than the findings, which follow the report
    checked_rules: frozenset[str] = frozenset()
    complete: bool = True
    heal_task_id: str | None = None  # set when the fixes were delivered
    repository: str = ""  # its web address
    # What `tracking.follow` adds. The first three are about issues that the run did not find.
    moves: Mapping[Unit, Unit] = field(default_factory=dict)
    endings: Mapping[Unit, Ending] = field(default_factory=dict)
    by_hand: frozenset[Unit] = frozenset()  # healbot's fix is not in the code
    sightings: Mapping[Unit, Sighting] = field(default_factory=dict)


def check_of(run: HealRun, place: str, delivered: bool, rules: Collection[Rule] = ()) -> Observation:
    hinted = {rule.id for rule in rules if rule.auto_fix}
    findings = tuple(
        _finding(result, run, _advice(place, delivered), result.rule_id in hinted)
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


def _finding(result: Result, run: HealRun, advice_when_fixed: str, has_hint: bool) -> ObservedUnit:
    advice = advice_when_fixed if result.outcome == "fixed" else result.rca or "Fix it by hand."
    return ObservedUnit(
        result.unit,
        result.outcome,
        mask(result.message, run.secrets),
        mask(advice, run.secrets),
        tried=bool(result.events),
        missing=any(violation.kind == "required" for violation in result.violations),
        lines=tuple(sorted({violation.line for violation in result.violations if violation.line})),
        reason=result.reason,
        has_hint=has_hint,
    )
