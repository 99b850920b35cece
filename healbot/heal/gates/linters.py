"""The team's linters as a gate: with the fix in place, their whole configuration finds nothing new."""

import dataclasses
import posixpath
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from healbot.detectors.linters.findings import LinterError
from healbot.detectors.linters.run import LinterRun, Linters
from healbot.detectors.linters.suppressions import suppressions
from healbot.detectors.tracking import carried, newcomers, still_own
from healbot.diagnostics import Code, Diagnostic
from healbot.heal.assignment import Assignment
from healbot.heal.drafts import Draft
from healbot.heal.gates.gate import GateResult, NoAnswerError, Trial
from healbot.heal.job import Job
from healbot.heal.state import UnitState
from healbot.model import Violation
from healbot.syntax.edits import Edit, OffsetMap

_NAMED = 3  # new findings in one message


class FileFindings(NamedTuple):
    """What the linters say about one version of a file."""

    wanted: Sequence[Violation] = ()  # less those that healbot's settings or ignore comments exempt
    everything: Sequence[Violation] = ()
    build_errors: Sequence[Violation] = ()


def by_file(run: LinterRun) -> dict[str, FileFindings]:
    found: dict[str, tuple[list[Violation], ...]] = defaultdict(lambda: ([], [], []))
    errors = [error for each in run.build_errors.values() for error in each]
    for index, violations in enumerate((run.violations, run.unfiltered, errors)):
        for violation in violations:
            found[violation.file or ""][index].append(violation)
    return {path: FileFindings(*lists) for path, lists in found.items()}


class LinterGate:
    def __init__(self, job: Job, linters: Linters, first: LinterRun) -> None:
        self._job, self._linters = job, linters
        self._standing = by_file(first)  # with the fixes that are applied so far
        self._edited: dict[tuple[str, str], FileFindings] = {}  # by path and text, for the units being tried
        self._latest: tuple[object, dict[str, FileFindings]] = (None, {})

    def can_prove(self, state: UnitState) -> bool:
        return self._job.stage is not None and self._linters.covers(state.path)

    def lint(self, trial: Trial, states: Sequence[UnitState]) -> None:
        """One run for the edited files of these units. Raises NoAnswerError."""
        self._run(trial, sorted(state.path for state in states), states)

    def remaining(self, state: UnitState) -> tuple[Violation, ...]:
        """A linted unit's own findings that its edit has left."""
        return _own(state.assignment, self._after(state).wanted, state.edits, state.latest.text)

    def caused(self, state: UnitState) -> tuple[Violation, ...]:
        """The findings that a linted unit's edit has brought, other than those of its own rule."""
        before, after = self._standing.get(state.path, FileFindings()), self._after(state)
        found = newcomers(before.everything, after.everything, state.edits, state.latest.text)
        return tuple(finding for finding in found if finding.rule_id != state.rule.id)

    def keep(self, applied: Iterable[UnitState]) -> None:
        """Ends a batch: later fixes are compared with the files as these have left them."""
        self._standing |= {state.path: self._after(state) for state in applied if self.can_prove(state)}
        self._edited.clear()

    def in_draft(self, found: Assignment, draft: Draft) -> Assignment:
        """A linter's assignment in the file as other fixes have left it. It may have no findings any more."""
        if self._job.stage is None or not found.violations[0].is_repeatable:
            return dataclasses.replace(found, violations=carried(found.violations, draft.edits), text=draft.text)
        now = self._standing.get(found.path, FileFindings()).wanted
        own = _own(found, now, draft.edits, draft.text)
        places = {(finding.start, finding.message) for finding in own}
        others = (f for f in now if f.rule_id == found.unit.rule_id and (f.start, f.message) not in places)
        return dataclasses.replace(found, violations=own, excluded=tuple(others), text=draft.text)

    def judge(self, trial: Trial) -> GateResult:
        if not (states := list(filter(self.can_prove, trial.states))):
            return GateResult()
        edited = sorted(state.path for state in states)
        affected, elsewhere = self._linters.affected_by(edited), {}
        # A linter that looks at one file at a time has said all there is to say.
        if affected != edited or any((state.path, state.latest.text) not in self._edited for state in states):
            elsewhere = {path: now for path, now in self._run(trial, affected, states).items() if path not in edited}
        failures = {state: fault for state in states if (fault := self.fault(state))}
        return GateResult(("the linters find nothing new",), failures or self._faults_elsewhere(states, elsewhere))

    def fault(self, state: UnitState) -> Diagnostic | None:
        """Why the linters refuse a linted unit's edit, as far as its own file goes."""
        before, after = self._standing.get(state.path, FileFindings()), self._after(state)
        if silenced := suppressions(state.latest.text) - suppressions(state.draft.text):
            why = f"the edit silences a linter with `{min(silenced)[0]}`"
            return Diagnostic("added-suppression", "rejected", why, state.path)
        # A file that does not compile has no findings, so it would look healed.
        if errors := newcomers(before.build_errors, after.build_errors, state.edits, state.latest.text):
            return _brings("compile-error", state, errors)
        if caused := self.caused(state):
            return _brings("new-violation", state, caused)
        if state.latest.is_linted and len(self.remaining(state)) > len(state.left):
            return Diagnostic("still-violates", "rejected", "the edited code still breaks the rule", state.path)
        return None

    def _faults_elsewhere(
        self, states: Sequence[UnitState], elsewhere: Mapping[str, FileFindings]
    ) -> dict[UnitState, Diagnostic]:
        """What is new in a file that was not edited is held against the edits in its folder, or else against all."""
        for path, now in elsewhere.items():
            before = self._standing.get(path, FileFindings())
            if new := newcomers(
                [*before.build_errors, *before.everything], [*now.build_errors, *now.everything], (), ""
            ):
                near = [state for state in states if posixpath.dirname(state.path) == posixpath.dirname(path)]
                why = f"the edit brings {_listed(new)} in {path or 'the project'}"
                return {state: Diagnostic("new-violation", "rejected", why, state.path) for state in near or states}
        return {}

    def _after(self, state: UnitState) -> FileFindings:
        return self._edited[state.path, state.latest.text]

    def _run(self, trial: Trial, paths: Sequence[str], states: Sequence[UnitState]) -> dict[str, FileFindings]:
        assert self._job.stage is not None
        if self._latest[0] != (key := (paths, trial.files)):
            try:
                with self._job.stage(trial.files) as folder:
                    self._latest = key, by_file(self._linters.run(folder, paths, saved=False))
            except LinterError as error:
                raise NoAnswerError("needs_review", str(error)) from None
        found = self._latest[1]
        self._edited |= {(state.path, state.latest.text): found.get(state.path, FileFindings()) for state in states}
        return found


def _own(assignment: Assignment, now: Sequence[Violation], edits: Sequence[Edit], text: str) -> tuple[Violation, ...]:
    same_rule = [finding for finding in now if finding.rule_id == assignment.unit.rule_id]
    own = still_own(assignment.violations, assignment.excluded, same_rule, edits, text)
    index = assignment.violations[0].rule_index
    return tuple(dataclasses.replace(each, rule_index=index) for each in sorted(own, key=lambda each: each.start))


def _brings(code: Code, state: UnitState, findings: Sequence[Violation]) -> Diagnostic:
    start = OffsetMap(state.edits).backward(findings[0].start)
    return Diagnostic(code, "rejected", f"the edit brings {_listed(findings)}", state.path, (start, start))


def _listed(findings: Sequence[Violation]) -> str:
    return ", ".join(list(dict.fromkeys(f"{each.rule_id} ({each.message})" for each in findings))[:_NAMED])
