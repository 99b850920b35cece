"""Turns finished units into results, with secrets masked."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from healbot.heal import explain
from healbot.heal.job import Job
from healbot.heal.work import Work
from healbot.masking import mask, mask_violation, rule_secrets, secrets_in
from healbot.model import Outcome, PatternChange, PatternUse, Reason, Result, Unit, Violation
from healbot.patterns.identity import digest
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Pattern

ROTATE = "This code held a secret, which stays in git's history: rotate it."
# A secret this long is no ordinary word, so it is hunted through the whole diff.
_DISTINCT = 16


def fingerprint(unit: Unit, violations: Iterable[Violation]) -> str:
    return digest([*unit, sorted(violation.source_line or violation.message for violation in violations)])


def review_reasons(job: Job, work: Work) -> list[str]:
    """Why a proven edit may only be suggested. None means that it is applied."""
    reasons = [reason for tried in work.trail for reason in tried.attempt.reviews]
    untrusted = (step.pattern for step in work.steps if step.pattern and step.pattern.tier == "silver")
    reasons += [f"pattern {pattern.id} is not yet trusted (silver, {pattern.confidence:.2f})" for pattern in untrusted]
    if work.left:
        reasons.append("it covers only some of the file's matches")
    if job.settings.rules.get(work.rule.id) == "suggest":
        reasons.append(f"the settings cap {work.rule.id} at `suggest`")
    return list(dict.fromkeys(filter(None, [*reasons, work.review])))


class Results:
    def __init__(self, job: Job, broken: Mapping[Unit, Sequence[Violation]]) -> None:
        self._job = job
        found = (violation for violations in broken.values() for violation in violations)
        self.secrets = frozenset(s for v in found for s in rule_secrets(job.contracts.rules[v.rule_index], v))

    def settled(
        self, unit: Unit, outcome: Outcome, reason: Reason | None, rca: str | None, violations: Sequence[Violation] = ()
    ) -> Result:
        """A result with no edit."""
        rules = self._job.contracts.rules
        masked = tuple(mask_violation(violation, rules[violation.rule_index], self.secrets) for violation in violations)
        examples = rules[violations[0].rule_index].compliant_examples if violations else ()
        return Result(
            *unit,
            outcome,
            message=violations[0].message if violations else "",
            reason=reason,
            rca=rca and mask(rca, self.secrets),
            violations=masked,
            notes=(ROTATE,) if any(a.match != b.match for a, b in zip(violations, masked, strict=True)) else (),
            example=mask(examples[0]) if examples else None,
            fingerprint=fingerprint(unit, masked),
        )

    def of_work(self, work: Work, applied: bool, agreed: Sequence[Pattern], alone: bytes | None, diff: str) -> Result:
        """`alone` is the file as the run found it, with only this unit's edit."""
        unit = Unit(work.rule.id, work.focus.path)
        tries = work.trail if work.proven else [*work.failed, *work.trail]
        steps = [step for tried in tries for step in tried.attempt.steps]
        patterns = {pattern.id: pattern for pattern in [*(step.pattern for step in steps), *agreed] if pattern}
        result = dataclasses.replace(
            self.settled(unit, *self._verdict(work, applied), work.violations),
            strategy=(steps[-1].strategy if tries[-1].attempt.steps else "propose") if tries else None,
            origin=tries[-1].source.origin if tries else None,
            patterns=tuple(_use(pattern) for pattern in patterns.values()),
            events=tuple(dataclasses.replace(e, error=e.error and mask(e.error, self.secrets)) for e in work.events),
        )
        if not work.proven:
            return result
        local = {secret for secret in secrets_in(work.start) if len(secret) >= _DISTINCT}
        summaries = work.trail[-1].attempt.summaries
        left = {violation.source_line for violation in work.left}
        return dataclasses.replace(
            result,
            summary=mask(", ".join(list(dict.fromkeys(summaries))[:2]), self.secrets, local),
            left=tuple(m for v, m in zip(work.violations, result.violations, strict=True) if v.source_line in left),
            gates=_gates(work),
            diff=mask(diff, self.secrets, local),
            before=work.content,
            after=alone,
        )

    def _verdict(self, work: Work, applied: bool) -> tuple[Outcome, Reason | None, str | None]:
        if not work.proven:
            return "escalated", work.stop, explain.stopped(work)
        if not applied:
            return "suggested", "needs_review", explain.review(review_reasons(self._job, work))
        if work.left:
            rest = f"The suggestion was applied, and {len(work.left)} match(es) that it does not cover are left."
            return "escalated", "no_guidance", f"{rest} Fix them by hand."
        return "fixed", None, None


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


def _gates(work: Work) -> tuple[str, ...]:
    required = any(violation.kind == "required" for violation in work.violations)
    return (
        "the file is in scope and not protected",
        "it parses" if work.trail[-1].attempt.syntax_checked else "syntax was not checked: no grammar for this file",
        f"{'the matches that it covers are' if work.left else 'the violation is'} gone, and no rule has a new one",
        *(("code uses the required pattern",) if required else ()),
        *work.gates,
    )
