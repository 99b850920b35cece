"""Keeping the line breaks of a long call or chain through a rewrite that is written on one line."""

import re

from healbot.fixes.codegen.interpolate import Capture, Piece, Verbatim
from healbot.syntax.tree import ParsedFile

_BREAK = re.compile(r"[ \t]*\r?\n\s*")
_CLOSING = re.compile(r"\s*,?\s*(?=\))")
_ITEMS = r"(?:[^()[\]{}'\"`]|\([^()]*\)|\{[^{}]*\}|'[^']*'|\"[^\"]*\")*"  # whole arguments of the template


def with_line_breaks(source: ParsedFile, pieces: list[Piece], end: int) -> list[Piece]:
    """`pieces` alternate between text and captures, and `end` is the end of the matched code."""
    parts = [[piece] for piece in pieces]
    for index in range(1, len(pieces), 2):
        capture, before, after = pieces[index], parts[index - 1][-1], pieces[index + 1]
        if not (isinstance(capture, Capture) and isinstance(before, str) and isinstance(after, str)):
            continue
        is_long = "\n" in source.text[slice(*capture)]
        link = _BREAK.match(source.text, capture.end, end)
        if is_long and link and after.startswith(".") and source.text[link.end()] == ".":
            parts[index + 1] = [Verbatim(link[0]), after]
        elif not source.exactly(*capture) and (sides := _one_a_line(source, capture, before, after)):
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
