"""What a rewrite spells just as the matched code does keeps the line breaks that it has there."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import pairwise
from typing import NamedTuple

from healbot.fixes.codegen.interpolate import Capture, Carried, Piece
from healbot.syntax.edits import Span
from healbot.syntax.tree import ParsedFile

_TOKEN = re.compile(r"""(['"`])(?:\\.|(?!\1)[^\\])*\1|\w+|\S""", re.DOTALL)
_HOLE = "\0"  # stands for a capture in the template's text


class _Token(NamedTuple):
    value: str | Capture
    start: int
    end: int
    depth: int  # of the brackets around it


def with_carried_layout(source: ParsedFile, pieces: Sequence[Piece], matched: Span) -> list[Piece]:
    """`pieces` and the result alternate between the template's text and parts of the file."""
    if "\n" not in source.text[slice(*matched)]:
        return list(pieces)
    template = "".join(_HOLE if isinstance(piece, Capture) else piece for piece in pieces)
    captures = [piece for piece in pieces if isinstance(piece, Capture)]
    holes = dict(zip((found.start() for found in re.finditer(_HOLE, template)), captures, strict=False))
    new = list(_tokens(template, (0, len(template)), {at: (each, at + 1) for at, each in holes.items()}))
    old = list(
        _tokens(source.text, matched, {each.start: (each, each.end) for each in captures if each.start < each.end})
    )
    carried = [*_brackets(source, old, new), *(() if "\n" in template else _gaps(source, old, new))]
    parts: list[tuple[int, int, Piece]] = [(at, at + 1, capture) for at, capture in holes.items()]
    parts += ((start, end, Carried(source, *origin)) for (start, end), origin in carried)
    result: list[Piece] = []
    position = 0
    for start, end, part in sorted(parts, key=lambda each: (each[0], each[0] < each[1], -each[1])):
        if start >= position:
            result += [template[position:start], part]
            position = end
    return [*result, template[position:]]


def _tokens(text: str, within: Span, captures: dict[int, tuple[Capture, int]]) -> Iterator[_Token]:
    (position, limit), depth = within, 0
    while found := _TOKEN.search(text, position, limit):
        value, position = captures.get(found.start()) or (found[0], found.end())
        depth -= value in (")", "]", "}")
        yield _Token(value, found.start(), position, depth)
        depth += value in ("(", "[", "{")


def _brackets(source: ParsedFile, old: Sequence[_Token], new: Sequence[_Token]) -> Iterator[tuple[Span, Span]]:
    """Brackets that span lines in the file, and that hold the same in the template."""
    spread = {content: place for content, place in _groups(old) if "\n" in source.text[slice(*place)]}
    return ((place, spread[content]) for content, place in _groups(new) if content in spread)


def _groups(tokens: Sequence[_Token]) -> Iterator[tuple[tuple[str | Capture, ...], Span]]:
    """Each pair of brackets with its tokens, less the commas that end a list."""
    opened = []
    for index, token in enumerate(tokens):
        if token.value in ("(", "[", "{"):
            opened.append(index)
        elif token.value in (")", "]", "}") and opened:
            inner = tokens[opened.pop() : index + 1]
            kept = (each.value for each, after in pairwise(inner) if each.value != "," or after.depth >= each.depth)
            yield tuple(kept), (inner[0].start, token.end)


def _gaps(source: ParsedFile, old: Sequence[_Token], new: Sequence[_Token]) -> Iterator[tuple[Span, Span]]:
    """The line breaks outside all brackets, such as those of a chain, between tokens that stay neighbours."""
    old, new = ([token for token in tokens if not token.depth] for tokens in (old, new))
    matcher = SequenceMatcher(None, [each.value for each in old], [each.value for each in new], autojunk=False)
    for first, second, size in matcher.get_matching_blocks():
        pairs = zip(pairwise(old[first : first + size]), pairwise(new[second : second + size]), strict=True)
        for (before, after), (left, right) in pairs:
            gap = source.text[before.end : after.start]
            if "\n" in gap and gap.isspace() and before.value not in ("(", "[", "{"):
                yield (left.end, right.start), (before.end, after.start)
