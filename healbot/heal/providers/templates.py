"""Fixes from hints, stored patterns and a rule's compliant example."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from typing import Self

from healbot.diagnostics import Diagnostic
from healbot.errors import HealbotError, HintError
from healbot.fixes.engine import infer, propose
from healbot.fixes.fix import Fix
from healbot.heal.assignment import Assignment, Attempt, Guidance
from healbot.heal.gates.detection import Inspector
from healbot.heal.providers.provider import next_round
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import Origin, Rule
from healbot.patterns.identity import signature

# Nested matches overlap, so each depth of nesting takes a pass.
MAX_PASSES = 10


class BadHintError(HealbotError):
    """A rule's `auto_fix` cannot be used. It escalates that rule alone."""

    @classmethod
    def of(cls, rule: Rule, error: HintError) -> Self:
        return cls(f"{rule.contract}:{rule.line}: the auto_fix of {rule.id} is malformed: {error}")


class TemplateProvider:
    """Templates that are tried together, each on the violations that those before it left."""

    def __init__(self, worker: TimeoutWorker, state: UnitState, origin: Origin, guidance: Sequence[Guidance]) -> None:
        self._worker, self._state, self._origin, self._guidance = worker, state, origin, tuple(guidance)
        self._attempts: dict[tuple[str, int], Attempt] = {}
        self._started: Callable[[], Attempt] | None = None
        self.is_guidance = not all(each.pattern and each.pattern.tier == "silver" for each in guidance)

    def start(self) -> None:
        """Have the first attempt made beside those of other files. Only for a unit's first provider."""
        self._started = self._submit(self._guidance)

    def attempts(self) -> Iterator[Attempt]:
        """The edit of all its templates, then the one without the most confident of those that edited, and so on."""
        guidance = self._guidance
        while guidance and (attempt := self._attempt(guidance)).text != self._state.latest.text:
            yield attempt
            guidance = tuple(each for each in guidance if each not in attempt.guidance[:1])

    def _attempt(self, guidance: tuple[Guidance, ...]) -> Attempt:
        key = (self._state.latest.text, len(guidance))
        if key not in self._attempts:
            answer, self._started = self._started or self._submit(guidance), None
            self._attempts[key] = answer()
            self._state.declined += self._attempts[key].fix.declined
        return self._attempts[key]

    def _submit(self, guidance: tuple[Guidance, ...]) -> Callable[[], Attempt]:
        return self._worker.submit(follow, self._state.assignment, self._state.latest, self._origin, guidance)


def follow(
    inspector: Inspector, assignment: Assignment, previous: Attempt, origin: Origin, guidance: Sequence[Guidance]
) -> Attempt:
    """One round's edit on top of the previous attempt. It runs in the worker."""
    attempt = next_round(previous, origin)
    for _ in range(MAX_PASSES):
        count = len(attempt.remaining)
        attempt = dataclasses.replace(attempt, fix=dataclasses.replace(attempt.fix, declined=()))
        for each in guidance:
            for required in (False, True):
                attempt = _apply(inspector, assignment, attempt, each, required)
                if attempt.errors:
                    return attempt
        if not 0 < len(attempt.remaining) < count:
            break
    return inspector.judge(assignment, previous, attempt)


def _apply(
    inspector: Inspector, assignment: Assignment, attempt: Attempt, guidance: Guidance, required: bool
) -> Attempt:
    violations = [
        violation
        for violation in attempt.remaining
        if (violation.kind == "required") == required
        and violation.rule_index == guidance.rule_index
        and (guidance.signature is None or guidance.signature == signature(violation.message))
    ]
    if not violations or (guidance.template is None and not required):
        return attempt
    target = inspector.target(assignment, attempt.text, violations, attempt.origin or "hint")
    try:
        fix = propose(guidance.template, target) if guidance.template else infer(target)
    except HintError as error:
        # Some faults show only against a file's language.
        if guidance.pattern is None:
            raise BadHintError.of(target.rule, error) from None
        why = f"pattern {guidance.pattern.id}: {error}"
        fix = Fix(declined=(Diagnostic("bad-template", "rejected", why, assignment.path),))
    edited = inspector.extend(assignment, attempt, fix)
    if edited.errors and attempt.guidance:  # one template that fails does not spoil the edits of the others
        return inspector.extend(assignment, attempt, Fix(declined=fix.declined))
    is_new = fix.edits and guidance not in attempt.guidance
    return dataclasses.replace(edited, guidance=(*attempt.guidance, guidance)) if is_new else edited
