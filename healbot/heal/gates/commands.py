"""Gate 5: the rule's own test goes from failing to passing, and `verify-command` does not start failing."""

import os
import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass

from healbot.heal.job import Job
from healbot.heal.work import Work
from healbot.model import Reason, Unit, Violation
from healbot.process import Finished, run_shell
from healbot.reports.failures import find_failures
from healbot.reports.input.sources import report_from_bytes
from healbot.shell import as_argument, fill, last_words

TEST, VERIFY = "test-command", "verify-command"


@dataclass(frozen=True)
class Proof:
    gates: tuple[str, ...] = ()
    error: str | None = None
    stop: Reason | None = None  # the command gave no answer, so another round would get none either


class _NoAnswerError(Exception):
    def __init__(self, reason: Reason, cause: str) -> None:
        self.proof = Proof(error=cause, stop=reason)


class Prover:
    def __init__(self, job: Job, broken: Mapping[Unit, Sequence[Violation]]) -> None:
        self._job = job
        self._broken = broken
        self._commands = {TEST: job.settings.test_command, VERIFY: job.settings.verify_command}
        self._passed_before: dict[tuple[str, str], bool] = {}
        self.warnings: list[str] = []

    def prove(self, fresh: Sequence[Work], standing: Sequence[Work], fixed: Mapping[str, bytes]) -> dict[Work, Proof]:
        """Judge one rule's fresh edits, with those that already stand in place too."""
        if self._job.stage is None:
            why = "this is a dry run" if self._job.settings.dry_run else "no command runs on this code"
            skipped = tuple(f"{name} was skipped: {why}" for name, command in self._commands.items() if command)
            self.warnings += skipped
            return dict.fromkeys(fresh, Proof(skipped))
        try:
            tested = self._test(fresh, standing, fixed)
            verified = self._verify([work for work in fresh if not tested[work].error], standing, fixed)
        except _NoAnswerError as error:
            return dict.fromkeys([*fresh, *standing], error.proof)
        return tested | {work: Proof(tested[work].gates + p.gates, p.error) for work, p in verified.items()}

    def _test(self, fresh: Sequence[Work], standing: Sequence[Work], fixed: Mapping[str, bytes]) -> dict[Work, Proof]:
        if not self._commands[TEST]:
            return dict.fromkeys(fresh, Proof())
        works, rule_id = [*standing, *fresh], fresh[0].rule.id
        proves_nothing = self._passes_before(TEST, works, fixed)
        done = self._run(TEST, works, _edited(fixed, works))
        if done.status == 0 and proves_nothing:
            self.warnings.append(f"{TEST} already passes for {rule_id} before the fix, so it proves nothing.")
            return dict.fromkeys(fresh, Proof((f"{TEST} passed before the fix too, so it proves nothing",)))
        if done.status == 0:
            return dict.fromkeys(fresh, Proof((f"{TEST} failed before the fix, and passes with it",)))
        blamed = None if proves_nothing else self._blamed(done.output, works)
        stands = Proof((f"{TEST} still fails, but only for violations that this fix does not cover",))
        fails = Proof(error=f"{TEST} fails with the edit{last_words(done.output)}")
        return {work: fails if blamed is None or work.focus.path in blamed else stands for work in fresh}

    def _blamed(self, output: bytes, works: Sequence[Work]) -> Collection[str] | None:
        """The edited files that a failing test names. None when violations that were left do not explain it."""
        job, rule_id = self._job, works[0].rule.id
        violations = [violation for found in self._broken.values() for violation in found]
        failures = find_failures([report_from_bytes(TEST, output)], job.contracts, job.tree.paths, violations)
        named = {Unit(failure.rule_id, failure.file) for failure in failures.failed}
        if not any(unit.rule_id == rule_id and unit.file for unit in named):
            # The command ran for this rule, so its output need not say the id.
            own = (unit for unit in self._broken if unit.rule_id == rule_id and unit.file)
            by_path = {unit for unit in own if _names(output, unit.file or "")}
            if not by_path and Unit(rule_id, None) in named:
                return None
            named |= by_path
        if failures.build_errors or not any(unit.file and unit in self._broken for unit in named):
            return None
        # A file that keeps older matches is named whatever the edit did.
        whole = {Unit(rule_id, work.focus.path) for work in works if not work.left and not work.focus.standing.lines}
        return {unit.file for unit in named if unit.file and (unit in whole or unit not in self._broken)}

    def _verify(self, fresh: list[Work], standing: Sequence[Work], fixed: Mapping[str, bytes]) -> dict[Work, Proof]:
        if not self._commands[VERIFY] or not fresh:
            return {}
        if not self._passes_before(VERIFY, fresh, fixed):
            self.warnings.append(f"{VERIFY} already fails before any fix, so it proves nothing.")
            return dict.fromkeys(fresh, Proof((f"{VERIFY} failed before the fix too, so it proves nothing",)))
        proofs: dict[Work, Proof] = {}
        # Its output is in no known form, so the units that it does not name have to pass without the others.
        while fresh and (done := self._run(VERIFY, fresh, _edited(fixed, [*standing, *fresh]))).status:
            blamed = [work for work in fresh if _names(done.output, work.focus.path)] or fresh
            proofs |= dict.fromkeys(blamed, Proof(error=f"{VERIFY} fails with the edit{last_words(done.output)}"))
            fresh = [work for work in fresh if work not in proofs]
        return proofs | dict.fromkeys(fresh, Proof((f"{VERIFY} passes",)))

    def _passes_before(self, name: str, works: Sequence[Work], fixed: Mapping[str, bytes]) -> bool:
        key = (name, works[0].rule.id if name == TEST else self._command(name, works))
        if key not in self._passed_before:
            # Staged though unedited, so that they are restored if the command rewrites them.
            unedited = {work.focus.path: work.encode(work.start) for work in works}
            self._passed_before[key] = self._run(name, works, {**fixed, **unedited}).status == 0
        return self._passed_before[key]

    def _command(self, name: str, works: Sequence[Work]) -> str:
        files = sorted(as_argument(work.focus.path) for work in works)
        return fill(self._commands[name], {"rule": [works[0].rule.id], "files": files})

    def _run(self, name: str, works: Sequence[Work], files: Mapping[str, bytes]) -> Finished:
        assert self._job.stage is not None
        seconds = self._job.settings.test_timeout
        with self._job.stage(files) as folder:
            done = run_shell(self._command(name, works), folder, seconds)
        if done.status is None:
            raise _NoAnswerError("timeout", f"{name} was stopped at test-timeout ({seconds:g} s)")
        if done.status in (126, 127):
            raise _NoAnswerError(
                "needs_review", f"{name} could not start (exit {done.status}){last_words(done.output)}"
            )
        return done


def _edited(fixed: Mapping[str, bytes], works: Sequence[Work]) -> dict[str, bytes]:
    return {**fixed, **{work.focus.path: work.encode(work.text) for work in works}}


def _names(output: bytes, path: str) -> bool:
    # The path comes first, so that the search can jump to it. It runs once for each edited file.
    name = re.escape(os.fsencode(path))
    return re.search(rb"%b(?<![\w.-]%b)(?![\w-])" % (name, name), output) is not None
