"""The team's commands: the rule's test goes from failing to passing, and `verify-command` does not start failing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence

from healbot.diagnostics import Diagnostic
from healbot.heal.gates.gate import GateResult, NoAnswerError, Trial
from healbot.heal.job import Job, Stage
from healbot.heal.state import UnitState
from healbot.model import Unit, Violation
from healbot.process import Finished, run_shell
from healbot.reports.failures import Failures, find_failures
from healbot.reports.input.sources import report_from_bytes
from healbot.shell import commands_for, last_words, names_path

TEST, VERIFY = "test-command", "verify-command"


class _Command:
    """Runs one of the team's commands with fixes in place, and never twice on the same code."""

    def __init__(self, name: str, template: str, stage: Stage, seconds: float) -> None:
        self.name, self.template, self._stage, self._seconds = name, template, stage, seconds
        self._before: dict[object, Finished] = {}
        self._latest: list[tuple[object, Finished]] = []

    def before(self, trial: Trial, key: object) -> Finished:
        """Its run without the trial's fixes. Only the first run for each key is made."""
        if key not in self._before:
            # Staged though unedited, so that it shows if the command rewrites them.
            unedited = {state.path: state.draft.encode(state.draft.text) for state in trial.states}
            self._before[key] = self._run(self.filled(trial), {**trial.base, **unedited})
        return self._before[key]

    def after(self, trial: Trial) -> Finished:
        key = (self.filled(trial), trial.files)
        if not any(key == known for known, _ in self._latest):
            self._latest = [*self._latest[-3:], (key, self._run(*key))]
        return next(done for known, done in self._latest if key == known)

    def filled(self, trial: Trial) -> tuple[str, ...]:
        return tuple(commands_for(self.template, trial.states[0].rule.id, [state.path for state in trial.states]))

    def failure(self, states: Iterable[UnitState], done: Finished) -> GateResult:
        why = f"{self.name} fails with the edit{last_words(done.output)}"
        return GateResult(
            failures={state: Diagnostic("command-failed", "rejected", why, state.path) for state in states}
        )

    def _run(self, commands: Sequence[str], files: Mapping[str, bytes]) -> Finished:
        """A long `{files}` list takes several runs, which pass if each does."""
        runs = []
        with self._stage(files) as folder:
            for command in commands:
                runs.append(done := run_shell(command, folder, self._seconds))
                if done.status is None:
                    raise NoAnswerError("timeout", f"{self.name} was stopped at test-timeout ({self._seconds:g} s)")
                if done.status in (126, 127):
                    cause = f"{self.name} could not start (exit {done.status}){last_words(done.output)}"
                    raise NoAnswerError("needs_review", cause)
        failed = [done for done in runs if done.status]
        return Finished(failed[0].status, b"\n".join(done.output for done in failed)) if failed else runs[-1]


class RegressionGate:
    """A command that must not start failing. Its output is in no known form, but it may name the files at fault."""

    def __init__(self, name: str, template: str, stage: Stage, seconds: float, warnings: list[str]) -> None:
        self._command, self._warnings = _Command(name, template, stage, seconds), warnings

    def judge(self, trial: Trial) -> GateResult:
        name, shown, by_rule = self._command.name, [], defaultdict(list)
        for state in trial.states:
            by_rule[state.rule.id if "{rule}" in self._command.template else ""].append(state)
        for rule_id, states in by_rule.items():
            # Every fix is in place, also while the command is asked about one rule's.
            part = Trial(states, trial.files)
            if self._command.before(Trial(states, trial.base), (rule_id, self._command.filled(part))).status:
                self._warnings.append(f"{name} already fails before any fix, so it proves nothing.")
                shown.append(f"{name} failed before the fix too, so it proves nothing")
            elif (done := self._command.after(part)).status:
                return self._command.failure([s for s in states if names_path(done.output, s.path)] or states, done)
            else:
                shown.append(f"{name} passes")
        return GateResult(tuple(dict.fromkeys(shown)))


class ContractTestGate:
    """`test-command` for the fixes of one contract rule."""

    def __init__(self, job: Job, stage: Stage, broken: Mapping[Unit, Sequence[Violation]], warnings: list[str]) -> None:
        self._job, self._broken, self._warnings = job, broken, warnings
        self._command = _Command(TEST, job.settings.test_command, stage, job.settings.test_timeout)

    def judge(self, trial: Trial) -> GateResult:
        rule_id = trial.states[0].rule.id
        before, after = self._command.before(trial, rule_id), self._command.after(trial)
        if not after.status and not before.status:
            self._warnings.append(f"{TEST} already passes for {rule_id} before the fix, so it proves nothing.")
            return GateResult((f"{TEST} passed before the fix too, so it proves nothing",))
        if not after.status:
            return GateResult((f"{TEST} failed before the fix, and passes with it",))
        if not before.status:
            return self._command.failure(trial.states, after)
        failures, named = self._read(after.output, rule_id)
        if not self._is_about(rule_id, named) and not self._is_about(rule_id, self._read(before.output, rule_id)[1]):
            said = last_words(after.output) or ": it prints nothing"
            cause = f"{TEST} fails with and without the edit, and names neither {rule_id} nor a file that breaks it"
            raise NoAnswerError("needs_review", cause + said, is_final=False)
        blamed = None if failures.build_errors else self._blamed(trial, named)
        if failed := [state for state in trial.states if blamed is None or state.path in blamed]:
            return self._command.failure(failed, after)
        return GateResult((f"{TEST} still fails, but only for violations that this fix does not cover",))

    def _read(self, output: bytes, rule_id: str) -> tuple[Failures, set[Unit]]:
        """The failures in the test's output, and the units that it names."""
        job = self._job
        violations = [each for found in self._broken.values() for each in found if each.kind != "linter"]
        failures = find_failures([report_from_bytes(TEST, output)], job.contracts, job.tree.paths, violations)
        named = {Unit(failure.rule_id, failure.file) for failure in failures.failed}
        if not any(unit.rule_id == rule_id and unit.file for unit in named):
            # The command ran for this rule, so its output need not say the id.
            named |= {u for u in self._broken if u.rule_id == rule_id and u.file and names_path(output, u.file)}
        return failures, named

    def _is_about(self, rule_id: str, named: Collection[Unit]) -> bool:
        return any(unit.rule_id == rule_id or (unit.file and unit in self._broken) for unit in named)

    def _blamed(self, trial: Trial, named: Collection[Unit]) -> Collection[str] | None:
        """The edited files that a failing test names. None when violations that were left do not explain it."""
        rule_id = trial.states[0].rule.id
        if Unit(rule_id, None) in named and not any(unit.rule_id == rule_id and unit.file for unit in named):
            return None
        if not any(unit.file and unit in self._broken for unit in named):
            return None
        # A file that keeps other matches is named whatever the edit did.
        whole = {s.assignment.unit for s in trial.states if not s.left and not s.assignment.excluded}
        return {unit.file for unit in named if unit.file and (unit in whole or unit not in self._broken)}
