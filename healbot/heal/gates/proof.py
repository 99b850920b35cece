"""Proves exactly the fixes that will be applied, and then the suggestions on top of them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from healbot.diagnostics import Diagnostic
from healbot.heal.gates.commands import TEST, VERIFY, ContractTestGate, RegressionGate
from healbot.heal.gates.formatter import FORMAT
from healbot.heal.gates.gate import Gate, GateResult, NoAnswerError, Trial
from healbot.heal.job import Job
from healbot.heal.joining import JointFix
from healbot.heal.state import UnitState
from healbot.model import Unit, Violation

# How often a set of fixes is split to find the ones at fault, which takes at most 30 more runs of a command.
_HALVINGS = 4


class Proof(NamedTuple):
    shown: tuple[str, ...] = ()  # what each gate showed, or that it was skipped
    failure: Diagnostic | None = None
    no_answer: NoAnswerError | None = None
    needs_suggestions: bool = False  # it passes only with suggested fixes in place, so it is a suggestion too

    @property
    def passed(self) -> bool:
        return self.failure is None and self.no_answer is None


class Prover:
    def __init__(self, job: Job, broken: Mapping[Unit, Sequence[Violation]], first: Sequence[Gate] = ()) -> None:
        """The `first` gates run before the team's commands."""
        settings, stage = job.settings, job.stage
        self.warnings: list[str] = []
        self._for_contracts, self._for_findings = [*first], [*first]
        self._skipped: tuple[str, ...] = ()
        if stage is None:
            why = "this is a dry run" if settings.dry_run else "no command runs on this code"
            commands = {TEST: settings.test_command, VERIFY: settings.verify_command, FORMAT: settings.format_command}
            self._skipped = tuple(f"{name} was skipped: {why}" for name, command in commands.items() if command)
            if not all(entry.report for entry in settings.linters):
                self._skipped += (f"the linters did not run on the edits, so those are not proven: {why}",)
            return
        if settings.test_command:
            self._for_contracts.append(ContractTestGate(job, stage, broken, self.warnings))
        # A linter's rule has no test of its own, but tests that run whatever the rule must keep passing.
        if settings.test_command and "{rule}" not in settings.test_command:
            self._for_findings.append(
                RegressionGate(TEST, settings.test_command, stage, settings.test_timeout, self.warnings)
            )
        if settings.verify_command:
            verify = RegressionGate(VERIFY, settings.verify_command, stage, settings.test_timeout, self.warnings)
            self._for_contracts.append(verify)
            self._for_findings.append(verify)

    def prove(self, fixes: Sequence[JointFix], base: Mapping[str, bytes]) -> dict[JointFix, Proof]:
        """`base` holds the files that earlier fixes changed."""
        self.warnings += self._skipped
        proofs = self._sift([fix for fix in fixes if fix.is_applied], base)
        suggested = [fix for fix in fixes if not fix.is_applied]
        if slow := next((p for p in proofs.values() if p.no_answer and p.no_answer.reason == "timeout"), None):
            return proofs | dict.fromkeys(suggested, slow)
        failed = [fix for fix, proof in proofs.items() if not proof.passed]
        base = _trial([fix for fix, proof in proofs.items() if proof.passed], base).files
        if suggested and failed:
            # Half of a change fails where the whole passes, as when only the uses of a name are renamed.
            together = self._sift([*suggested, *failed], base)
            if all(together[fix].passed for fix in suggested):
                proofs |= {f: together[f]._replace(needs_suggestions=True) for f in failed if together[f].passed}
                return proofs | {fix: together[fix] for fix in suggested}
        return proofs | self._sift(suggested, base)

    def _sift(
        self, fixes: Sequence[JointFix], base: Mapping[str, bytes], halvings: int = _HALVINGS
    ) -> dict[JointFix, Proof]:
        """Withdraws the fixes that a gate blames, and starts again, until all gates pass on just the rest."""
        proofs: dict[JointFix, Proof] = {}
        while fixes:
            try:
                shown, failures = self._judge(_trial(fixes, base))
            except NoAnswerError as error:
                return proofs | dict.fromkeys(fixes, Proof(no_answer=error))
            if not failures:
                return proofs | dict.fromkeys(fixes, Proof(shown))
            if halvings and _blames_all_answers(fixes, failures):
                first = self._sift(fixes[: len(fixes) // 2], base, halvings - 1)
                base = _trial([fix for fix, proof in first.items() if proof.passed], base).files
                return proofs | first | self._sift(fixes[len(fixes) // 2 :], base, halvings - 1)
            proofs |= {fix: Proof(failure=failures[s]) for fix in fixes for s in fix.states if s in failures}
            fixes = [fix for fix in fixes if fix not in proofs]
        return proofs

    def _judge(self, trial: Trial) -> GateResult:
        """The failures of the first gate that has any, or else what all have shown."""
        shown = self._skipped
        for gate in self._for_findings if trial.states[0].assignment.is_finding else self._for_contracts:
            result = gate.judge(trial)
            if result.failures:
                return result
            shown += result.shown
        return GateResult(shown)


def _blames_all_answers(fixes: Sequence[JointFix], failures: Mapping[UnitState, Diagnostic]) -> bool:
    """A command failed without singling out a fix. Unlike one template's edits, a model's differ in quality."""
    states = [state for fix in fixes for state in fix.states]
    is_blanket = all(state in failures and failures[state].code == "command-failed" for state in states)
    return is_blanket and len(fixes) > 1 and any(state.latest.origin == "model" for state in states)


def _trial(fixes: Sequence[JointFix], base: Mapping[str, bytes]) -> Trial:
    return Trial([state for fix in fixes for state in fix.states], base)
