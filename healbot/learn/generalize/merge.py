"""Merges patterns that differ only in names which each of them carries over, such as a method's, or in a number."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from healbot.learn.generalize.edit_pattern import relettered
from healbot.learn.generalize.lists import Patterns
from healbot.syntax.variables import VARIABLE

_TOKEN = re.compile(r"\$+\w*|\\\w|\w+|\W")
NUMBER = "$W"


def merges(own: Patterns, others: Iterable[Patterns]) -> dict[Patterns, list[frozenset[str]]]:
    """Each merge of `own` with another, and for each pair that gives it, the names that became variables."""
    found = defaultdict(list)
    for other in dict.fromkeys(others):
        if merged := _merge(own, other):
            found[merged[0]].append(merged[1])
    return found


def with_any_number(own: Patterns, others: Iterable[Patterns]) -> Iterator[Patterns]:
    """With `NUMBER` for the one whole number in which another differs. The fix drops it, or puts it in a literal."""
    for other in dict.fromkeys(others):
        match, rewrite = _side_by_side(own, other)
        differing = {pair for pair in (*match, *rewrite) if pair[0] != pair[1]}
        if len(differing) == 1 and (numbers := differing.pop()) in match and "".join(numbers).isdigit():
            old, new = ("".join(NUMBER if pair == numbers else pair[0] for pair in each) for each in (match, rewrite))
            yield old, new


def keeps_owner(match: str, rewrite: str) -> bool:
    """Whether each member that is a variable is read from the same value as before, as in `$A && $A.$B` to `$A?.$B`."""
    old, new = (set(re.findall(r"(\$[A-Z])\??\.(\$[A-Z])(?!\()", each)) for each in (match, rewrite))
    return bool(old) and old == new


def as_regex(match: str, rewrite: str) -> Patterns:
    """For a merged `find` and its replacement: a group for each variable."""
    for number, name in enumerate(dict.fromkeys(VARIABLE.findall(match)), 1):
        match = match.replace(name, r"(\w+)", 1).replace(name, f"\\{number}")
        rewrite = rewrite.replace(name, f"${number}")
    return match, rewrite


def _side_by_side(one: Patterns, other: Patterns) -> list[list[tuple[str, str]]]:
    """The pairs of tokens in `match`, and those in `rewrite`. Both are empty where their numbers differ."""
    mine, theirs = ([_TOKEN.findall(text) for text in each] for each in (one, other))
    if list(map(len, mine)) != list(map(len, theirs)):
        return [[], []]
    return [list(zip(a, b, strict=True)) for a, b in zip(mine, theirs, strict=True)]


def _merge(one: Patterns, other: Patterns) -> tuple[Patterns, frozenset[str]] | None:
    match, rewrite = _side_by_side(one, other)
    differing = {pair for pair in match if pair[0] != pair[1]}
    names = frozenset(name for pair in differing for name in pair)
    if not differing or not all(name.isidentifier() for name in names):
        return None
    if one[1] and differing != {pair for pair in rewrite if pair[0] != pair[1]}:
        return None
    variables = {pair: f"$NAME_{number}" for number, pair in enumerate(differing)}
    texts = ("".join(variables.get(pair, pair[0]) for pair in pairs) for pairs in (match, rewrite))
    return relettered(*texts), names
