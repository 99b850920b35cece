"""Heals one rule after another, each on the text that the fixes before it left."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import yaml

from healbot.heal import explain
from healbot.heal.baseline import Baseline
from healbot.heal.gates.commands import Prover
from healbot.heal.gates.protection import why_protected
from healbot.heal.inspector import Focus, Inspector, as_text
from healbot.heal.job import Job
from healbot.heal.loop import Loop
from healbot.heal.providers.order import BadHintError, sources_for
from healbot.heal.providers.templates import search
from healbot.heal.results import Results, review_reasons
from healbot.heal.scoring import Scorer
from healbot.heal.work import Work
from healbot.heal.worker import TimeoutWorker
from healbot.learn.examples import hint_from_examples
from healbot.masking import mask
from healbot.model import Change, Reason, Result, Unit, Violation
from healbot.process import Crashed, TimedOut
from healbot.repo.diff import unified_diffs


class Task(NamedTuple):
    unit: Unit
    violations: Sequence[Violation]
    standing: Baseline
    reported: Sequence[str]  # the report's messages
    slow_rules: frozenset[str]

    @property
    def focus(self) -> Focus:
        required = tuple(violation for violation in self.violations if violation.kind == "required")
        return Focus(self.unit.rule_id, self.unit.file or "", required, self.standing, self.slow_rules)


class Healer:
    def __init__(self, job: Job, bounded: TimeoutWorker, broken: Mapping[Unit, Sequence[Violation]]) -> None:
        self._job, self._bounded, self._broken = job, bounded, broken
        self._prover = Prover(job, broken)
        self._loop = Loop(job, bounded, self._prover)
        self._fixed: dict[str, bytes] = {}
        self._bad_hints: list[str] = []
        self.results = Results(job, broken)
        self.scorer = Scorer(job, bounded, self.results.secrets)
        self.changes: list[Change] = []
        self.notices: list[str] = []

    @property
    def warnings(self) -> list[str]:
        return [*self._bad_hints, *self._loop.warnings, *self._prover.warnings]

    def heal_rule(self, tasks: Sequence[Task]) -> list[Result]:
        prepared = [self._prepare(task) for task in tasks]
        works = [each for each in prepared if isinstance(each, Work)]
        self._loop.run(works, self._fixed)
        self._move_all_or_none(works)
        applied = [w for w in works if w.proven and (self._job.apply_suggestions or not review_reasons(self._job, w))]
        self._apply(applied)
        made = set(applied)
        diffs = unified_diffs({w.focus.path: (w.encode(w.start), w.encode(w.text)) for w in works if w.proven})
        results = [self._finish(each, each in made, diffs) if isinstance(each, Work) else each for each in prepared]
        return self._offer_hint(results)

    def _prepare(self, task: Task) -> Work | Result:
        """The unit's work, or its result where no round can help."""
        job, (rule_id, path), violations = self._job, task.unit, task.violations
        rule = job.contracts.rules[violations[0].rule_index]

        def escalated(reason: Reason, rca: str) -> Result:
            return self.results.settled(task.unit, "escalated", reason, rca, violations)

        if path is None:
            return escalated(
                "no_guidance", f"No file in the scope of {rule_id} has its required pattern. Add the code."
            )
        if kind := why_protected(job, path):
            return escalated("protected_path", f"{path} is {kind}, which is never edited. Fix it by hand.")
        if path in job.held:
            return escalated("protected_path", job.held[path])
        if job.settings.rules.get(rule_id) == "report":
            return escalated("no_guidance", f"The settings cap {rule_id} at `report`. Fix it by hand.")
        if job.refused:
            skipped = self.results.settled(task.unit, "skipped", "rejected_before", explain.REFUSED, violations)
            if task.unit in job.refused or skipped.fingerprint in job.refused:
                return skipped
        try:
            sources = sources_for(job, violations, task.reported)
        except BadHintError as error:
            self._bad_hints.append(str(error))
            return escalated("no_guidance", f"{error} Correct the hint and run healbot again.")
        content = job.tree.read(path) or b""
        try:
            start = self._fixed.get(path, content).decode("utf-8-sig")
        except UnicodeDecodeError:
            return escalated(
                "no_candidate", f"{path} is not UTF-8, so it is not edited. Convert it, or fix it by hand."
            )
        if cleared := self.cleared(task):
            return cleared
        work = Work(task.focus, rule, tuple(violations), sources, content, start)
        self._announce(work)
        return work

    def cleared(self, task: Task) -> Result | None:
        """The unit's result if the fixes so far, though made for other rules, have removed its violations."""
        content = self._fixed.get(task.unit.file or "")
        with contextlib.suppress(TimedOut, Crashed):  # then it counts as still broken
            if content is not None and self._bounded.run(Inspector.is_cleared, task.focus, as_text(content)):
                fixed = self.results.settled(task.unit, "fixed", None, None, task.violations)
                return dataclasses.replace(fixed, summary="cleared by another rule's fix")
        return None

    def _announce(self, work: Work) -> None:
        for step in work.sources.shadows:
            if (pattern := step.pattern) and not step.follows_hint:
                name = f'pattern "{pattern.id}" ({pattern.tier}, {pattern.confidence:.2f})'
                known = f"Known {name} suggests: {pattern.strategy}"
                text = known if pattern.tier == "silver" else f"Learning {name} exists but is not applied."
                self.notices.append(f"HEAL-LOOP: {text}")

    def _move_all_or_none(self, works: Sequence[Work]) -> None:
        moved = [w for w in works if w.proven and any(s.template and s.template.whole_scope for s in w.steps)]
        if not moved:
            return
        rule_id = moved[0].rule.id
        whole = {work.focus.path for work in works if work.proven and not work.left and not work.focus.standing.lines}
        behind = next((u.file for u in self._broken if u.rule_id == rule_id and u.file and u.file not in whole), None)
        reviewed = next((work for work in moved if review_reasons(self._job, work)), None)
        for work in moved:
            if behind:
                work.escalate("no_candidate", f"every use must move together, and {behind} cannot", scored=False)
            elif reviewed and not review_reasons(self._job, work):
                work.review = f"every use must move together, and the edit of {reviewed.focus.path} needs review"

    def _apply(self, works: Sequence[Work]) -> None:
        groups = defaultdict(list)
        for work in works:
            groups[tuple(sorted({(s.pattern.id, s.pattern.tier) for s in work.steps if s.pattern}))].append(work)
        for patterns, group in groups.items():
            files = {work.focus.path: work.encode(work.text) for work in group}
            self._fixed |= files
            summary = mask(group[0].trail[-1].attempt.summaries[-1], self.results.secrets)
            gold = tuple(name for name, tier in patterns if tier == "gold")
            self.changes.append(Change(group[0].rule.id, summary, files, gold))

    def _finish(self, work: Work, applied: bool, diffs: Mapping[str, str]) -> Result:
        agreed, alone = self.scorer.add(work, applied), self._alone(work) if work.proven else None
        return self.results.of_work(work, applied, agreed, alone, diffs.get(work.focus.path, ""))

    def _alone(self, work: Work) -> bytes | None:
        """The edit without the fixes that came before it, since a person may take it by itself."""
        text = original = as_text(work.content)
        if work.start == original:
            return work.encode(work.text)
        for tried in work.trail:
            try:
                attempt = self._bounded.run(search, work.focus, original, text, tried.attempt.steps)
            except (TimedOut, Crashed):
                return None
            if attempt.error or attempt.text == text:
                return None
            text = attempt.text
        return work.encode(text)

    def _offer_hint(self, results: list[Result]) -> list[Result]:
        unguided = [result for result in results if result.reason == "no_guidance" and result.violations]
        if not unguided or self._job.contracts.rules[index := unguided[0].violations[0].rule_index].auto_fix:
            return results
        try:
            hint = self._bounded.run(_hint_from_examples, index)
        except (TimedOut, Crashed):
            return results
        block = mask(yaml.safe_dump({"auto_fix": hint}, sort_keys=False, allow_unicode=True)) if hint else None
        return [dataclasses.replace(r, suggested_hint=block) if r.reason == "no_guidance" else r for r in results]


def _hint_from_examples(inspector: Inspector, rule_index: int) -> Mapping[str, object] | None:
    return hint_from_examples(inspector.job.contracts.rules[rule_index])
