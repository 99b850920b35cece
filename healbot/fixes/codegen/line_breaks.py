"""Arguments that have a line each keep it, and so does an argument that a rewrite adds to them."""

import re

from healbot.fixes.codegen.interpolate import Capture, Piece, Verbatim
from healbot.syntax.tree import ParsedFile

_CLOSING = re.compile(r"\s*,?\s*(?=\))")
_ITEMS = r"(?:[^()[\]{}'\"`]|\([^()]*\)|\{[^{}]*\}|'[^']*'|\"[^\"]*\")*"  # whole arguments of the template


def with_line_breaks(source: ParsedFile, pieces: list[Piece]) -> list[Piece]:
    """`pieces` alternate between the template's text and parts of the file."""
    parts = [[piece] for piece in pieces]
    for index in range(1, len(pieces), 2):
        capture, before, after = pieces[index], parts[index - 1][-1], pieces[index + 1]
        if not (isinstance(capture, Capture) and isinstance(before, str) and isinstance(after, str)):
            continue
        if not source.exactly(*capture) and (sides := _one_a_line(source, capture, before, after)):
            parts[index - 1][-1:], parts[index + 1] = sides
    return [piece for part in parts for piece in part]


def _one_a_line(
    source: ParsedFile, capture: Capture, before: str, after: str
) -> tuple[list[Piece], list[Piece]] | None:
    """The text on each side of several arguments that start on a line of their own."""
    head, tail = re.fullmatch(rf"(.*\()({_ITEMS},)?\s*", before), re.fullmatch(rf"(?:,\s*({_ITEMS}))?(\).*)", after)
    closing = _CLOSING.match(source.text, capture.end)
    if not (head and tail and closing and source.lines.opens(capture.start)):
        return None
    line_break = Verbatim(source.lines.newline(capture.start) + source.lines.indent(capture.start))
    gap = line_break if "\n" in source.text[slice(*capture)] else " "
    opening: list[Piece] = [head[1], line_break, *([head[2], gap] if head[2] else [])]
    return opening, [*([",", gap, tail[1]] if tail[1] else []), Verbatim(closing[0]), tail[2]]
