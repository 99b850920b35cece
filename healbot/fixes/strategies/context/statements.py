"""A `match` of several statements, which must be neighbours in one block."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.template import Rewrite
from healbot.model import Query
from healbot.syntax.edits import Span
from healbot.syntax.languages.language import Language
from healbot.syntax.pattern import Found, is_pattern
from healbot.syntax.query import find_query
from healbot.syntax.tree import ParsedFile, neighbour
from healbot.syntax.variables import VARIABLE

_ANY_STATEMENTS = re.compile(r"(\$\$\$\w*);?")


class Match(NamedTuple):
    found: Found  # for several statements, its node is the first
    span: Span


@lru_cache(maxsize=1024)
def split_statements(language: Language, pattern: str) -> tuple[str, ...]:
    """Each statement starts on a line that is not indented. A line that is only `$$$A` stands for one or more."""
    statements: list[str] = []
    for chunk in re.split(r"\r?\n(?=\S)", pattern.strip()):
        last = statements[-1] if statements else "$$$"
        is_apart = _ANY_STATEMENTS.fullmatch(last) or _ANY_STATEMENTS.fullmatch(chunk.strip())
        if is_apart or (is_pattern(language, last) and not is_pattern(language, f"{last}\n{chunk}")):
            statements.append(chunk.strip())
        else:
            statements[-1] += f"\n{chunk}"
    # Without its `;` a pattern also matches in code that has none.
    return tuple(each[:-1] if each.endswith(";") and is_pattern(language, each[:-1]) else each for each in statements)


def are_patterns(language: Language, statements: Sequence[str]) -> bool:
    spelled = [each for each in statements if not _ANY_STATEMENTS.fullmatch(each)]
    return statements[0] in spelled and all(is_pattern(language, each) for each in spelled)


def find_runs(source: ParsedFile, statements: Sequence[str], template: Rewrite) -> Iterator[Match]:
    """A variable that several statements have must hold the same code in each."""
    steps = [_step(source, pattern, template) for pattern in statements]
    for first in steps[0] if isinstance(steps[0], dict) else ():
        if run := _follow(source, steps, first, Found(first, {}, [], [], str(template.match))):
            yield Match(run[0], (first.start_byte, source.code_span(run[1])[1]))


def _step(source: ParsedFile, pattern: str, template: Rewrite) -> dict[Node, Found] | str:
    """The statements that the pattern matches whole, or the variable that it is."""
    if variable := _ANY_STATEMENTS.fullmatch(pattern):
        return variable[1]
    own = {name.lstrip("$") for name in VARIABLE.findall(pattern)}
    constraints = {name: rule for name, rule in template.constraints.items() if name.lstrip("$") in own}
    matches = (each for each in find_query(source, Query(pattern, None, constraints)) if each.is_exact)
    return {
        statement: found
        for found in matches
        if _code(source, source.code_span(statement := source.statement(found.node))).rstrip(";")
        == _code(source, source.code_span(found.node)).rstrip(";")
    }


def _follow(
    source: ParsedFile, steps: Sequence[dict[Node, Found] | str], node: Node, so_far: Found
) -> tuple[Found, Node] | None:
    """The whole match and its last statement, if the steps match from this statement on."""
    for last, found in _options(source, steps[0], node, is_last=len(steps) == 1):
        if not _agree(source, so_far.captures, found.captures):
            continue
        joined = so_far._replace(
            captures={**found.captures, **so_far.captures}, literal=[*so_far.literal, *found.literal]
        )
        if len(steps) == 1:
            return joined, last
        if (following := neighbour(last, 1)) and (run := _follow(source, steps[1:], following, joined)):
            return run
    return None


def _options(
    source: ParsedFile, step: dict[Node, Found] | str, node: Node, is_last: bool
) -> Iterator[tuple[Node, Found]]:
    """`$$$A` takes as few statements as it can, and at the end of a pattern the rest of the block."""
    if isinstance(step, dict):
        yield from [(node, step[node])] if node in step else ()
        return
    last: Node | None = node
    while last:
        following = neighbour(last, 1)
        if not (is_last and following):
            yield last, Found(node, {step: (node.start_byte, source.code_span(last)[1])}, [], [])
        last = following


def _agree(source: ParsedFile, one: Mapping[str, Span], other: Mapping[str, Span]) -> bool:
    shared = (name for name in one.keys() & other.keys() if name.lstrip("$")[:1] not in ("", "_"))
    return all(_code(source, one[name]) == _code(source, other[name]) for name in shared)


def _code(source: ParsedFile, span: Span) -> str:
    """Without the white space between tokens."""
    return re.sub(r"""("(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*')|\s+""", r"\1", source.text[slice(*span)])
