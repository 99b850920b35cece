"""Turns finished units into results, with secrets masked."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from healbot.diagnostics import Diagnostic
from healbot.heal import explain
from healbot.heal.job import Job
from healbot.heal.state import UnitState
from healbot.masking import mask, mask_violation, rule_secrets, secrets_in
from healbot.model import Outcome, PatternChange, PatternUse, Reason, Result, Unit, Violation
from healbot.patterns.identity import digest
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Pattern
from healbot.syntax.edits import OffsetMap

ROTATE = "This code held a secret, which stays in git's history: rotate it."
# A secret this long is no ordinary word, so it is hunted through the whole diff.
_DISTINCT = 16


def fingerprint(unit: Unit, violations: Iterable[Violation]) -> str:
    return digest([*unit, sorted(violation.source_line or violation.message for violation in violations)])


class Results:
    def __init__(self, job: Job, broken: Mapping[Unit, Sequence[Violation]]) -> None:
        self._job = job
        found = (violation for violations in broken.values() for violation in violations)
        self.secrets = frozenset(s for v in found for s in rule_secrets(job.contracts.rules[v.rule_index], v))

    def fingerprint(self, unit: Unit, violations: Sequence[Violation]) -> str:
        return fingerprint(unit, self._masked(violations))

    def _masked(self, violations: Sequence[Violation]) -> tuple[Violation, ...]:
        rules = self._job.contracts.rules
        return tuple(mask_violation(violation, rules[violation.rule_index], self.secrets) for violation in violations)

    def settled(
        self, unit: Unit, outcome: Outcome, reason: Reason | None, rca: str | None, violations: Sequence[Violation] = ()
    ) -> Result:
        """A result with no edit."""
        rules = self._job.contracts.rules
        masked = self._masked(violations)
        examples = rules[violations[0].rule_index].compliant_examples if violations else ()
        return Result(
            *unit,
            outcome,
            message=masked[0].message if masked else "",
            reason=reason,
            rca=rca and mask(rca, self.secrets),
            violations=masked,
            notes=(ROTATE,) if any(a.match != b.match for a, b in zip(violations, masked, strict=True)) else (),
            example=mask(examples[0]) if examples else None,
            fingerprint=fingerprint(unit, masked),
        )

    def of_state(self, state: UnitState, agreed: Sequence[Pattern], alone: bytes | None, diff: str) -> Result:
        """`alone` is the file as the run found it, with only this unit's edit."""
        attempts = state.trail if state.is_proven else [*(attempt for _, attempt in state.failed), *state.trail]
        used = [guidance.pattern for attempt in attempts for guidance in attempt.guidance]
        patterns = {pattern.id: pattern for pattern in [*used, *agreed] if pattern}
        result = dataclasses.replace(
            self.settled(state.found.unit, *_outcome(state), state.found.violations),
            strategy=attempts[-1].actions[-1] if attempts else None,
            origin=attempts[-1].origin if attempts else None,
            model=self._job.settings.model if any(attempt.origin == "model" for attempt in attempts) else None,
            patterns=tuple(_use(pattern) for pattern in patterns.values()),
            events=tuple(dataclasses.replace(e, error=e.error and mask(e.error, self.secrets)) for e in state.events),
            diagnostics=tuple(
                state.draft.locate(each)._replace(message=mask(each.message, self.secrets))
                for each in dict.fromkeys(_diagnostics(state))
            ),
        )
        if not state.is_proven:
            return dataclasses.replace(result, advice=mask(explain.advice(state), self.secrets))
        local = {secret for secret in secrets_in(state.draft.text) if len(secret) >= _DISTINCT}
        offsets = OffsetMap(state.edits)
        left = {state.draft.original_line(offsets.backward(violation.start)) for violation in state.left}
        texts = {violation.source_line for violation in state.left}
        pairs = list(zip(state.found.violations, result.violations, strict=True))
        return dataclasses.replace(
            result,
            summary=mask(", ".join(list(dict.fromkeys(state.latest.summaries))[:2]), self.secrets, local),
            left=tuple([m for v, m in pairs if v.line in left] or [m for v, m in pairs if v.source_line in texts]),
            gates=_gates(state),
            diff=mask(diff, self.secrets, local),
            before=state.draft.content,
            after=alone,
        )


def _outcome(state: UnitState) -> tuple[Outcome, Reason | None, str | None]:
    if not state.is_proven:
        return "escalated", state.stop, explain.stopped(state)
    if not state.is_applied:
        return "suggested", "needs_review", explain.review(state)
    if state.left:
        rest = f"The suggestion was applied, and it leaves {len(state.left)} of the matches."
        return "escalated", "no_guidance", f"{rest} Fix what is left by hand."
    return "fixed", None, None


def _diagnostics(state: UnitState) -> list[Diagnostic]:
    """What holds a proven fix back, or else why each edit was declined or failed."""
    if state.is_proven:
        return [*state.diagnostics, *(state.latest.fix.declined if state.left else ())]
    return [*state.declined, *(error for _, attempt in state.failed for error in attempt.errors)]


def _gates(state: UnitState) -> tuple[str, ...]:
    required = any(violation.kind == "required" for violation in state.found.violations)
    gone = f"{'the matches that it covers are' if state.left else 'the violation is'} gone, and no rule has a new one"
    return (
        "the file is in scope and not protected",
        "it parses" if state.latest.is_parsed else "syntax was not checked: no grammar for this file",
        gone if state.is_rechecked else "no contract has a new violation",
        *(("code uses the required pattern",) if required else ()),
        *state.gates,
    )


def with_new_scores(job: Job, results: Iterable[Result], changes: Iterable[PatternChange]) -> tuple[Result, ...]:
    store = job.store
    for change in changes:
        store = apply_change(store, change, date.min)  # only the scores are read
    after = {pattern.id: pattern for pattern in (*store.archived, *store.patterns)}

    def moved(use: PatternUse) -> PatternUse:
        return dataclasses.replace(use, new_tier=after[use.id].tier, new_confidence=after[use.id].confidence)

    return tuple(dataclasses.replace(result, patterns=tuple(map(moved, result.patterns))) for result in results)


def _use(p: Pattern) -> PatternUse:
    return PatternUse(p.id, p.tier, p.confidence, p.successes, p.applications, p.tier, p.confidence)
