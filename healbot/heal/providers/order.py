"""Where a unit's edits can come from, in the order that they are tried."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

from healbot.errors import HealbotError, HintError
from healbot.fixes.template import Template, hints_of
from healbot.heal.job import Job
from healbot.model import Origin, Rule, Violation
from healbot.patterns.identity import HINT_KEY, signature
from healbot.patterns.matching import matching_patterns
from healbot.patterns.store import TRUSTED, Pattern


class BadHintError(HealbotError):
    """A rule's `auto_fix` cannot be used. It escalates that rule alone."""

    @classmethod
    def of(cls, rule: Rule, error: HintError) -> Self:
        return cls(f"{rule.contract}:{rule.line}: the auto_fix of {rule.id} is malformed: {error}")


@dataclass(frozen=True)
class Step:
    """One way to edit, for the violations of one rule."""

    rule_index: int
    template: Template | None = None  # None: inference
    pattern: Pattern | None = None
    message: str | None = None  # the signature of the only violations that it may touch

    @property
    def strategy(self) -> str:
        # Inference puts a piece into a call or an element, as `wrap_with` does.
        return self.template.strategy if self.template else "wrap_with"

    @property
    def follows_hint(self) -> bool:
        return self.template is not None and (self.pattern is None or HINT_KEY in self.pattern.fields)


@dataclass(frozen=True)
class Source:
    """Steps that are tried together, each on the matches that those before it left."""

    origin: Origin
    steps: tuple[Step, ...] = ()
    trusted: bool = True


@dataclass(frozen=True)
class Sources:
    ordered: tuple[Source, ...] = ()
    shadows: tuple[Step, ...] = ()  # silver and bronze patterns, which share the score of a fix that they agree with


def sources_for(job: Job, violations: Sequence[Violation], reported: Sequence[str]) -> Sources:
    """`reported` holds the report's own messages, which may be a pattern's signature too."""
    patterns: list[Step] = []
    hints: list[Step] = []
    inferences = []
    for index in dict.fromkeys(violation.rule_index for violation in violations):
        rule = job.contracts.rules[index]
        own = [violation for violation in violations if violation.rule_index == index]
        if rule.auto_fix is not None:
            try:
                hints += (Step(index, hint) for hint in hints_of(rule))
            except HintError as error:
                raise BadHintError.of(rule, error) from None
        if any(violation.kind == "required" for violation in own):
            inferences.append(Step(index))
        messages = {violation.message for violation in own}.union(reported)
        spoken = {signature(pattern.message) for pattern in (*rule.forbidden, *rule.required)}
        for pattern, template in matching_patterns(job.store, rule, messages, job.settings.disabled_patterns):
            wording = signature(pattern.signature)
            narrow = wording in spoken and HINT_KEY not in pattern.fields
            patterns.append(Step(index, template, pattern, wording if narrow else None))

    def of_tier(*tiers: str) -> tuple[Step, ...]:
        return tuple(step for step in patterns if step.pattern and step.pattern.tier in tiers)

    ordered = [
        Source("pattern", of_tier(*TRUSTED)),
        Source("hint", tuple(hints)),
        Source("inference", tuple(inferences)),
        Source("pattern", tuple(step for step in of_tier("silver") if not step.follows_hint), trusted=False),
    ]
    proposer = [Source("proposer", trusted=False)] if job.settings.propose_command and job.stage else []
    return Sources((*(source for source in ordered if source.steps), *proposer), of_tier("silver", "bronze"))


def moves_whole_scope(rule: Rule) -> bool:
    """Whether the rule's hint is a recipe, which moves every use in the scope or none."""
    try:
        return any(hint.whole_scope for hint in hints_of(rule))
    except HintError:
        return False
