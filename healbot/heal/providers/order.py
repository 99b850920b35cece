"""Where a unit's fixes can come from, in the order that they are tried."""

from typing import NamedTuple

from healbot.errors import HintError
from healbot.fixes.template import hints_of
from healbot.heal.assignment import Assignment, Guidance
from healbot.heal.job import Job
from healbot.heal.providers.linter import LinterProvider
from healbot.heal.providers.model.provider import ModelProvider
from healbot.heal.providers.model.shared import ModelFixes
from healbot.heal.providers.proposer import Proposer
from healbot.heal.providers.provider import FixProvider
from healbot.heal.providers.templates import BadHintError, TemplateProvider
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import Origin, Rule
from healbot.patterns.identity import HINT_KEY, signature
from healbot.patterns.linter_fixes import is_overruled
from healbot.patterns.matching import in_hint_order, matching_patterns
from healbot.patterns.store import TRUSTED


class Advice(NamedTuple):
    """All that the contracts and the store say about how to fix one unit."""

    trusted: list[Guidance]  # platinum and gold patterns
    hints: list[Guidance]
    examples: list[Guidance]
    untrusted: list[Guidance]  # silver and bronze patterns, which share the score of a fix that they agree with


def advice_for(job: Job, assignment: Assignment) -> Advice:
    """Raises BadHintError for a malformed hint."""
    advice = Advice([], [], [], [])
    for index in dict.fromkeys(violation.rule_index for violation in assignment.violations):
        rule = job.contracts.rules[index]
        own = [violation for violation in assignment.violations if violation.rule_index == index]
        try:
            advice.hints.extend(Guidance(index, hint) for hint in hints_of(rule))
        except HintError as error:
            raise BadHintError.of(rule, error) from None
        if any(violation.kind == "required" for violation in own):
            advice.examples.append(Guidance(index))
        # The report's own messages may be a pattern's signature too.
        messages = {violation.signature for violation in own}.union(assignment.reported)
        found = matching_patterns(job.store, rule, messages, job.settings.disabled_patterns)
        trusted = in_hint_order(rule, (pair for pair in found if pair[0].tier in TRUSTED))
        spoken = {signature(pattern.message) for pattern in (*rule.forbidden, *rule.required)}
        for pattern, template in [*trusted, *(pair for pair in found if pair[0].tier not in TRUSTED)]:
            wording = signature(pattern.signature) if pattern and HINT_KEY not in pattern.fields else None
            listed = advice.untrusted if pattern and pattern.tier not in TRUSTED else advice.trusted
            listed.append(Guidance(index, template, pattern, wording if wording in spoken else None))
    return advice


def providers_for(
    job: Job, worker: TimeoutWorker, state: UnitState, advice: Advice, model: ModelFixes | None
) -> list[FixProvider]:
    def templates(origin: Origin, guidance: list[Guidance]) -> list[FixProvider]:
        return [TemplateProvider(worker, state, origin, guidance)] if guidance else []

    def own_fixes(is_safe: bool) -> list[FixProvider]:
        is_wanted = is_safe or not is_overruled(job.store, state.rule.id, job.settings.disabled_patterns)
        return [LinterProvider(worker, state, is_safe)] if state.assignment.is_finding and is_wanted else []

    silver = [g for g in advice.untrusted if g.pattern and g.pattern.tier == "silver" and not g.follows_hint]
    return [
        *templates("pattern", advice.trusted),
        *templates("hint", advice.hints),
        *templates("inference", advice.examples),
        *own_fixes(is_safe=True),
        *templates("pattern", silver),
        *own_fixes(is_safe=False),
        *([Proposer(job, worker, state)] if job.settings.propose_command and job.stage else []),
        *([ModelProvider(job, worker, state, model)] if model else []),
    ]


def moves_whole_scope(rule: Rule) -> bool:
    """Whether the rule's hint is a recipe, which moves every use in the scope or none."""
    try:
        return any(hint.whole_scope for hint in hints_of(rule))
    except HintError:
        return False
