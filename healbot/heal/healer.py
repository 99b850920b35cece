"""Heals one batch of units after another, each on the text that the fixes before it left."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

import yaml

from healbot.heal import explain
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.batches import Rank, batches, ranked
from healbot.heal.drafts import Draft
from healbot.heal.gates.detection import Inspector
from healbot.heal.gates.finishing import Finisher
from healbot.heal.gates.linters import LinterGate
from healbot.heal.gates.proof import Prover
from healbot.heal.gates.protection import why_not_edited
from healbot.heal.job import Job
from healbot.heal.loop import Loop
from healbot.heal.providers.linter import LinterProvider
from healbot.heal.providers.model.shared import ModelFixes
from healbot.heal.providers.order import Advice, advice_for, providers_for
from healbot.heal.providers.templates import BadHintError, TemplateProvider, follow
from healbot.heal.results import Results
from healbot.heal.scoring import Scorer
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.learn.examples import hint_from_examples
from healbot.masking import mask
from healbot.model import Change, Reason, Result, Unit, Violation
from healbot.process import Crashed, TimedOut
from healbot.repo.diff import unified_diffs


class Healer:
    def __init__(
        self, job: Job, worker: TimeoutWorker, broken: Mapping[Unit, Sequence[Violation]], linters: LinterGate | None
    ) -> None:
        self._job, self._worker, self._linters = job, worker, linters
        self._prover = Prover(job, broken, [linters] if linters else [])
        self._loop = Loop(job, worker, Finisher(job, worker, linters), self._prover, list(broken))
        self._ranks: dict[tuple[Unit, bool], Rank] = {}
        self._drafts: dict[str, Draft] = {}  # of the files that a fix has changed
        self._files: dict[str, bytes] = {}  # their content
        self._applied: list[UnitState] = []
        self._bad_hints: list[str] = []
        self.results = Results(job, broken)
        self.scorer = Scorer(job, worker, self.results.secrets)
        self.model = ModelFixes(job, job.model, worker, self.results.secrets) if job.model else None
        self.notices: list[str] = []

    @property
    def warnings(self) -> list[str]:
        return [*self._bad_hints, *self._loop.warnings, *self._prover.warnings]

    @property
    def changes(self) -> tuple[Change, ...]:
        """One for each rule and set of patterns."""
        groups = defaultdict(list)
        for state in sorted(self._applied, key=lambda state: self._rank(state.found)):
            patterns = tuple(sorted({(each.pattern.id, each.pattern.tier) for each in state.guidance if each.pattern}))
            groups[self._rank(state.found), patterns].append(state)
        return tuple(
            Change(
                states[0].rule.id,
                mask(states[0].latest.summaries[-1], self.results.secrets),
                {state.path: state.content for state in states},
                tuple(name for name, tier in patterns if tier == "gold"),
            )
            for (_, patterns), states in groups.items()
        )

    def heal(self, assignments: Sequence[Assignment]) -> list[Result]:
        ranks = ranked(self._job, assignments)
        self._ranks = {(each.unit, each.is_rest): rank for rank, same in ranks.items() for each in same}
        results: list[tuple[Assignment, Result]] = []
        for done, batch in enumerate(queue := batches(ranks)):
            if self._job.progress:
                self._job.progress(done, len(queue))
            results += self._heal_batch(batch)
        results.sort(key=lambda pair: (self._rank(pair[0]), pair[0].path))
        # A later rule's fix may have removed what was left here.
        final = [result if result.outcome == "fixed" else self._cleared(each) or result for each, result in results]
        return self._with_offered_hints(final)

    def _rank(self, assignment: Assignment) -> Rank:
        return self._ranks[assignment.unit, assignment.is_rest]

    def _heal_batch(self, batch: Sequence[Assignment]) -> list[tuple[Assignment, Result]]:
        prepared = [(part, self._prepare(part, is_refused)) for each in batch for part, is_refused in self._parts(each)]
        advice = dict(each for _, each in prepared if not isinstance(each, Result))
        providers = {
            state: providers_for(self._job, self._worker, state, advice[state], self.model) for state in advice
        }
        for first in (offered[0] for offered in providers.values() if offered):
            if isinstance(first, TemplateProvider | LinterProvider):  # the others must be asked one unit at a time
                first.start()
        self._loop.run(providers, self._files)
        for state in (each for each in advice if each.is_applied):
            self._drafts[state.path] = state.draft.edited(state.edits, state.latest.text)
            self._files[state.path] = state.content
            self._applied.append(state)
        if self._linters:
            self._linters.keep(state for state in advice if state.is_applied)
        diffs = unified_diffs({s.path: (s.draft.encode(s.draft.text), s.content) for s in advice if s.is_proven})
        return [(part, each if isinstance(each, Result) else self._finish(*each, diffs)) for part, each in prepared]

    def _parts(self, assignment: Assignment) -> Iterator[tuple[Assignment, bool]]:
        """The violations that are to be healed, and apart from them those whose fix a reviewer refused."""
        lines = self._job.refused_lines.get(assignment.unit, frozenset())
        refused = tuple(violation for violation in assignment.violations if violation.line in lines)
        wanted = tuple(violation for violation in assignment.violations if violation.line not in lines)
        for own, others in ((wanted, refused), (refused, wanted)):
            if own:
                yield (
                    dataclasses.replace(assignment, violations=own, excluded=assignment.excluded + others),
                    own is refused,
                )

    def _prepare(self, found: Assignment, is_refused: bool) -> tuple[UnitState, Advice] | Result:
        """The unit's state and what is known of how to fix it, or its result where no round can help."""
        job, unit, path = self._job, found.unit, found.path

        def escalated(reason: Reason, rca: str) -> Result:
            return self.results.settled(unit, "escalated", reason, rca, found.violations)

        if obstacle := why_not_edited(job, found):
            return escalated(*obstacle)
        fingerprint = self.results.fingerprint(unit, found.violations) if job.refused or job.accepted else ""
        if is_refused or unit in job.refused or fingerprint in job.refused:
            return self.results.settled(unit, "skipped", "rejected_before", explain.REFUSED, found.violations)
        try:
            advice = advice_for(job, found)
            draft = self._drafts.get(path) or Draft.of(job.tree.read(path) or b"")
            found = dataclasses.replace(found, text=draft.original)
            current = self._in_draft(found, draft) if draft.edits else found
        except BadHintError as error:
            self._bad_hints.append(str(error))
            return escalated("no_guidance", explain.bad_hint(error))
        except UnicodeDecodeError:
            return escalated(
                "no_candidate", f"{path} is not UTF-8, so it is not edited. Convert it, or fix it by hand."
            )
        except (TimedOut, Crashed):
            return escalated("timeout", explain.unseen("timeout", unit, job.settings.discovery_timeout))
        if not current.violations:
            return self._cleared_result(found)
        self.notices += _notices(advice)
        rule = job.contracts.rules[found.violations[0].rule_index]
        return UnitState(rule, found, current, draft, job.apply_suggestions or fingerprint in job.accepted), advice

    def _in_draft(self, found: Assignment, draft: Draft) -> Assignment:
        if self._linters and found.is_finding:
            return self._linters.in_draft(found, draft)
        return self._worker.run(Inspector.in_draft, found, draft)

    def _cleared(self, found: Assignment) -> Result | None:
        """The unit's result if the fixes so far, though made for other rules, have removed its violations."""
        with contextlib.suppress(TimedOut, Crashed):  # then it counts as still broken
            draft = self._drafts.get(found.path)
            if draft and not self._in_draft(found, draft).violations:
                return self._cleared_result(found)
        return None

    def _cleared_result(self, found: Assignment) -> Result:
        fixed = self.results.settled(found.unit, "fixed", None, None, found.violations)
        return dataclasses.replace(fixed, summary="cleared by another rule's fix")

    def _finish(self, state: UnitState, advice: Advice, diffs: Mapping[str, str]) -> Result:
        agreed, alone = self.scorer.add(state, advice.untrusted), self._alone(state) if state.is_proven else None
        return self.results.of_state(state, agreed, alone, diffs.get(state.path, ""))

    def _alone(self, state: UnitState) -> bytes | None:
        """The edit without the fixes that came before it, since a person may take it by itself."""
        if not state.draft.edits:
            return state.content
        if not self._job.separates_edits:
            return None
        previous = Attempt(state.found.text, state.found.violations)
        for made in state.trail:
            if made.offered is not None or not made.guidance or not made.origin:  # only a template can be run again
                return None
            try:
                attempt = self._worker.run(follow, state.found, previous, made.origin, made.guidance)
            except (TimedOut, Crashed):
                return None
            if attempt.errors or attempt.text == previous.text:
                return None
            previous = attempt
        return state.draft.encode(previous.text)

    def _with_offered_hints(self, results: list[Result]) -> list[Result]:
        """Where a rule has no hint, the one that its own examples yield."""
        unguided = {r.violations[0].rule_index for r in results if r.reason == "no_guidance" and r.violations}
        blocks = {}
        for index in sorted(unguided):
            rule = self._job.contracts.rules[index]
            with contextlib.suppress(TimedOut, Crashed):
                if rule.violating_examples and not rule.auto_fix and (hint := self._worker.run(_own_hint, index)):
                    blocks[rule.id] = mask(yaml.safe_dump({"auto_fix": hint}, sort_keys=False, allow_unicode=True))
        return [
            dataclasses.replace(each, suggested_hint=blocks.get(each.rule_id or ""))
            if each.reason == "no_guidance"
            else each
            for each in results
        ]


def _own_hint(inspector: Inspector, rule_index: int) -> Mapping[str, object] | None:
    return hint_from_examples(inspector.job.contracts.rules[rule_index])


def _notices(advice: Advice) -> Iterator[str]:
    for pattern in (each.pattern for each in advice.untrusted if each.pattern and not each.follows_hint):
        name = f'pattern "{pattern.id}" ({pattern.tier}, {pattern.confidence:.2f})'
        known = f"Known {name} suggests: {pattern.strategy}"
        yield f"HEAL-LOOP: {known if pattern.tier == 'silver' else f'Learning {name} exists but is not applied.'}"
