"""A model's fixes and the store: the team's fixes that a prompt shows, and the mark on a pattern that a model began."""

import dataclasses
from collections.abc import Iterable, Iterator

from healbot.learn.extract.example import Example, read_examples
from healbot.learn.store.record import LEARNT_KEY, examples_of
from healbot.llm.memory import Memory
from healbot.model import NewPattern, PatternChange
from healbot.patterns.identity import MODEL_KEY, digest
from healbot.patterns.store import Store


def accepted_fixes(store: Store, rule_id: str, disabled: Iterable[str]) -> list[Example]:
    """One from each pattern before a second from any, the most confident first. Then those that have no pattern."""
    patterns = (each for each in store.patterns if each.rule_id == rule_id and each.id not in disabled)
    kept = map(examples_of, sorted(patterns, key=lambda pattern: -pattern.confidence))
    ranked = sorted((pair for examples in kept for pair in enumerate(examples)), key=lambda pair: pair[0])
    return [*(example for _, example in ranked), *read_examples(store.pending.get(rule_id))]


def fix_digest(rule_id: str, example: Example) -> str:
    return digest([rule_id, "".join(example.before.split()), "".join(example.after.split())])


def with_origins(changes: Iterable[PatternChange], memory: Memory) -> Iterator[PatternChange]:
    """A new pattern names the model, if people taught it by taking that model's suggestions."""
    for change in changes:
        if isinstance(change, NewPattern):
            examples = read_examples(change.extra.get(LEARNT_KEY, {}).get("examples"))
            authors = (memory.author_of(fix_digest(change.rule_id, example)) for example in examples)
            if model := next(filter(None, authors), None):
                change = dataclasses.replace(change, extra={**change.extra, MODEL_KEY: model})
        yield change
