"""Which stored patterns speak for a violation."""

from collections.abc import Collection, Iterable, Iterator

from healbot.errors import HintError
from healbot.fixes.template import Template, from_hint, from_pattern
from healbot.model import Rule
from healbot.patterns.identity import HINT_KEY, digest, signature
from healbot.patterns.store import Pattern, Store


def template_of(pattern: Pattern, rule: Rule) -> Template | None:
    """How a pattern edits for this rule. None for one whose hint has changed or gone."""
    if HINT_KEY not in pattern.fields:
        return from_pattern(pattern.strategy, pattern.template)
    return from_hint(rule.auto_fix) if pattern.fields[HINT_KEY] == digest(rule.auto_fix) else None


def matching_patterns(
    store: Store, rule: Rule, messages: Iterable[str], disabled: Collection[str] = ()
) -> list[tuple[Pattern, Template]]:
    """The usable patterns for this rule and any of these messages, most confident first."""
    wanted = {signature(message) for message in messages}
    found = []
    for pattern in store.patterns:
        if pattern.rule_id == rule.id and signature(pattern.signature) in wanted and pattern.id not in disabled:
            try:
                template = template_of(pattern, rule)
            except HintError:
                continue  # `template_warnings` reports it
            if template:
                found.append((pattern, template))
    return sorted(found, key=lambda pair: -pair[0].confidence)


def template_warnings(store: Store, rule_ids: Collection[str]) -> Iterator[str]:
    for pattern in store.patterns:
        if pattern.rule_id in rule_ids and HINT_KEY not in pattern.fields:
            try:
                from_pattern(pattern.strategy, pattern.template)
            except HintError as error:
                yield f"{store.name}: pattern {pattern.id} is skipped: {error}"
