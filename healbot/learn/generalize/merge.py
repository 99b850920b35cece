"""Merges patterns that differ only in names which each of them carries over, such as a method's."""

import re
from collections import defaultdict
from collections.abc import Iterable

from healbot.learn.generalize.edit_pattern import relettered
from healbot.learn.generalize.lists import Patterns

_TOKEN = re.compile(r"\$+\w*|\w+|\W")


def merges(own: Patterns, others: Iterable[Patterns]) -> dict[Patterns, list[frozenset[str]]]:
    """Each merge of `own` with another, and for each pair that gives it, the names that became variables."""
    found = defaultdict(list)
    for other in dict.fromkeys(others):
        if merged := _merge(own, other):
            found[merged[0]].append(merged[1])
    return found


def _merge(one: Patterns, other: Patterns) -> tuple[Patterns, frozenset[str]] | None:
    mine, theirs = ([_TOKEN.findall(text) for text in each] for each in (one, other))
    if list(map(len, mine)) != list(map(len, theirs)):
        return None
    match, rewrite = (list(zip(a, b, strict=True)) for a, b in zip(mine, theirs, strict=True))
    differing = {pair for pair in match if pair[0] != pair[1]}
    names = frozenset(name for pair in differing for name in pair)
    if not differing or not all(name.isidentifier() for name in names):
        return None
    if one[1] and differing != {pair for pair in rewrite if pair[0] != pair[1]}:
        return None
    variables = {pair: f"$NAME_{number}" for number, pair in enumerate(differing)}
    texts = ("".join(variables.get(pair, pair[0]) for pair in pairs) for pairs in (match, rewrite))
    return relettered(*texts), names
