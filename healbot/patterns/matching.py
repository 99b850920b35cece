"""Which stored patterns speak for a violation."""

from collections.abc import Collection, Iterable, Iterator

from msgspec.structs import replace

from healbot.errors import HintError
from healbot.fixes.template import Remove, Replace, Rewrite, Template, from_pattern, hints_of, written_hints
from healbot.model import Rule, Violation
from healbot.patterns import linter_fixes
from healbot.patterns.identity import HINT_KEY, digest, signature
from healbot.patterns.store import Pattern, Store


def template_of(pattern: Pattern, rule: Rule) -> Template | None:
    """How a pattern edits for this rule. None for one whose hint has changed or gone."""
    if HINT_KEY not in pattern.fields:
        return from_pattern(pattern.strategy, pattern.template)
    return next((hint for hint in hints_of(rule) if hint_digest(rule, hint) == pattern.fields[HINT_KEY]), None)


def hint_digest(rule: Rule, hint: Template) -> str:
    """What ties a pattern to one hint of the rule. It survives a change to the rule's other hints."""
    return digest(written_hints(rule)[hints_of(rule).index(hint)])


def standing_alone(hint: Template, violation: Violation) -> Template:
    """The hint with what the rule matched spelt out, since a reader of the store alone cannot know that."""
    pattern = violation.pattern if violation.kind == "forbidden" else None
    if pattern and pattern.regex and isinstance(hint, Replace | Remove) and hint.find is None:
        return replace(hint, find=pattern.regex.source, find_flags=pattern.regex.flags)
    if pattern and (query := pattern.query) and isinstance(hint, Rewrite) and hint.match is None:
        return replace(
            hint, match=query.match, selector=query.selector, constraints={**query.constraints, **hint.constraints}
        )
    return hint


def in_hint_order(rule: Rule, found: Iterable[tuple[Pattern, Template]]) -> list[tuple[Pattern | None, Template]]:
    """These patterns, where each that a hint created comes after the hints that the rule lists before its own.

    So a pattern never takes a match from an earlier hint. A hint that has no pattern among these is paired with None.
    """
    found = list(found)
    created = {template: pattern for pattern, template in reversed(found) if HINT_KEY in pattern.fields}
    waiting = list(hints_of(rule)) if created else []
    ordered: list[tuple[Pattern | None, Template]] = []
    for pattern, template in found:
        if HINT_KEY not in pattern.fields:
            ordered.append((pattern, template))
        while HINT_KEY in pattern.fields and template in waiting:
            hint = waiting.pop(0)
            ordered.append((created.get(hint), hint))
    return ordered


def matching_patterns(
    store: Store, rule: Rule, messages: Iterable[str], disabled: Collection[str] = ()
) -> list[tuple[Pattern, Template]]:
    """The usable patterns for this rule and any of these messages, most confident first."""
    wanted = {signature(message) for message in messages}
    found = []
    for pattern in store.of_rule(rule.id):
        if signature(pattern.signature) in wanted and pattern.id not in disabled:
            try:
                template = template_of(pattern, rule)
            except HintError:
                continue  # `template_warnings` reports it
            if template:
                found.append((pattern, template))
    return sorted(found, key=lambda pair: -pair[0].confidence)


def template_warnings(store: Store, rule_ids: Collection[str]) -> Iterator[str]:
    for pattern in store.patterns:
        if pattern.rule_id in rule_ids and HINT_KEY not in pattern.fields and pattern.strategy != linter_fixes.STRATEGY:
            try:
                from_pattern(pattern.strategy, pattern.template)
            except HintError as error:
                yield f"{store.name}: pattern {pattern.id} is skipped: {error}"
