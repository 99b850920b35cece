"""Finishes a round's edits before their proof: the formatter lays them out, and the linters tidy up after them."""

import contextlib
import dataclasses
from collections.abc import Mapping, Sequence

from healbot.diagnostics import Diagnostic
from healbot.fixes.fix import Fix
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.gates.detection import Inspector
from healbot.heal.gates.formatter import Formatter
from healbot.heal.gates.gate import Trial
from healbot.heal.gates.linters import LinterGate
from healbot.heal.job import Job
from healbot.heal.providers.linter import linter_fix
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import Violation
from healbot.process import Crashed, TimedOut
from healbot.syntax.edits import edits_between

# One fix may lead to the next: an import falls out of use, goes, and leaves the others out of order.
_PASSES = 6
_UNCHECKED = "the text that format-command left could not be checked within discovery-timeout"


class Finisher:
    def __init__(self, job: Job, worker: TimeoutWorker, linters: LinterGate | None) -> None:
        self._job, self._worker, self._linters = job, worker, linters
        self._formatter = Formatter(job) if job.settings.format_command and job.stage else None

    def finish(self, fresh: Sequence[UnitState], base: Mapping[str, bytes]) -> None:
        """Replaces each unit's latest attempt, perhaps with a rejected one. Raises NoAnswerError."""
        pending = [state for state in fresh if not state.latest.is_finished]
        for state in pending:
            state.trail[-1] = dataclasses.replace(state.latest, is_finished=True)
        for passes_left in reversed(range(_PASSES)):
            pending = self._format(self._formatter, pending) if self._formatter else pending
            if not self._linters or not (pending := list(filter(self._linters.can_prove, pending))):
                return
            self._linters.lint(
                Trial([state for state in fresh if state.is_open and not state.latest.errors], base), pending
            )
            pending = [state for state in pending if self._tidy(self._linters, state, passes_left > 0)]

    def _format(self, formatter: Formatter, states: Sequence[UnitState]) -> list[UnitState]:
        """Those that go on. A formatter's failure stops its unit, and says nothing against the pattern."""
        results = formatter.format({state.path: (state.assignment.text, state.latest.text) for state in states})
        for state in states:
            attempt, result = state.latest, results[state.path]
            if isinstance(result, str) and result != attempt.text:
                fix = Fix({state.path: tuple(edits_between(attempt.text, result))})
                try:
                    state.trail[-1] = self._worker.run(_amended, state.assignment, state.previous, attempt, fix)
                except (TimedOut, Crashed):
                    result = Diagnostic("formatter-failed", "rejected", _UNCHECKED, state.path)
            if isinstance(result, Diagnostic):
                state.record(attempt.actions, False, result.message)
                state.declined.append(result)
                state.escalate("needs_review", result.message, is_scored=False)
        return [state for state in states if state.is_open and not state.latest.errors]

    def _tidy(self, linters: LinterGate, state: UnitState, may_edit: bool) -> bool:
        """Takes in what the linters found in the unit's file. True if that has led to further edits."""
        attempt, is_rechecked = state.latest, state.assignment.is_finding and state.found.violations[0].is_repeatable
        if is_rechecked:
            state.trail[-1] = attempt = dataclasses.replace(attempt, remaining=linters.remaining(state), is_linted=True)
        # A linter's safe fixes that overlapped are made one after the other.
        own = attempt.remaining if is_rechecked and attempt.origin == "linter" else ()
        allowed = (each for each in linters.caused(state) if each.rule_id not in self._job.settings.rules)
        fixable = [each for each in (*own, *allowed) if any(fix.is_safe for fix in each.edits)]
        if fixable and may_edit:
            with contextlib.suppress(TimedOut, Crashed):  # then the findings stand, and are held against the edit
                tidied = self._worker.run(_with_safe_fixes, state.assignment, state.previous, attempt, fixable)
                if tidied.text != attempt.text and not tidied.errors:
                    state.trail[-1] = tidied
                    return True
        if fault := linters.fault(state):
            _reject(state, fault)
        elif is_rechecked and len(attempt.remaining) >= len(state.previous.remaining):
            _reject(
                state, Diagnostic("still-violates", "rejected", "the edited code still breaks the rule", state.path)
            )
        return False


def _reject(state: UnitState, diagnostic: Diagnostic) -> None:
    state.trail[-1] = dataclasses.replace(state.latest, fix=state.latest.fix.with_diagnostics(diagnostic))


def _with_safe_fixes(
    inspector: Inspector, assignment: Assignment, previous: Attempt, attempt: Attempt, findings: Sequence[Violation]
) -> Attempt:
    index = assignment.violations[0].rule_index
    findings = [dataclasses.replace(finding, rule_index=index) for finding in findings]
    return _amended(
        inspector, assignment, previous, attempt, linter_fix(inspector, assignment, attempt.text, findings, True)
    )


def _amended(inspector: Inspector, assignment: Assignment, previous: Attempt, attempt: Attempt, fix: Fix) -> Attempt:
    """The attempt with further edits of the same round, which do not change what it is called."""
    amended = inspector.extend(assignment, attempt, dataclasses.replace(fix, summary="", declined=()))
    return inspector.judge(assignment, previous, dataclasses.replace(amended, offered=attempt.offered or attempt.text))
