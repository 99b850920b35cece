"""Items that start on a line of their own keep that layout in the list that a rewrite puts them in."""

import re
from collections.abc import Iterator
from itertools import accumulate, pairwise

from tree_sitter import Node

from healbot.fixes.codegen.interpolate import Capture, Piece, Verbatim
from healbot.syntax.edits import Span
from healbot.syntax.tree import ParsedFile, ancestors, items, parse_snippet


def with_line_breaks(source: ParsedFile, pieces: list[Piece], matched: Span) -> list[Piece]:
    """`pieces` alternate between the template's text and parts of the file."""
    old_lists = {index: _list_of(source, each, matched) for index, each in enumerate(pieces) if type(each) is Capture}
    spread = dict.fromkeys(each for each in old_lists.values() if each and _is_spread(source, each))
    outline = [_outline(piece) for piece in pieces]
    parsed = parse_snippet(source.language, "".join(outline)) if spread else None
    if parsed is None:
        return pieces
    snippet, starts = parsed[0], list(accumulate(map(len, outline), initial=parsed[1]))
    gaps: dict[Node, list[tuple[int, int, str]]] = {}
    for old in spread:
        places = [starts[index] for index, each in old_lists.items() if each == old]
        new = _list_of(snippet, (places[0], places[-1] + 1), (starts[0], starts[-1]))
        if new and new.type not in source.kinds.token_lists - {old.type}:
            gaps.setdefault(new, list(_gaps(source, old, new)))
    ordered, result = sorted(gap for each in gaps.values() for gap in each), list[Piece]()
    for piece, (start, end) in zip(pieces, pairwise(starts), strict=True):
        if type(piece) is not str:
            result.append(piece)
            continue
        position = start
        for low, high, text in (gap for gap in ordered if start <= gap[0] and gap[1] <= end):
            result += [snippet.text[position:low], Verbatim(text)]
            position = high
        result.append(snippet.text[position:end])
    return result


def _outline(piece: Piece) -> str:
    if isinstance(piece, Capture):
        return "x"
    return piece[0] + piece[-1] if isinstance(piece, Verbatim) and piece.strip() else piece


def _list_of(source: ParsedFile, place: Span, within: Span) -> Node | None:
    """The nearest brackets with a list in them that lie around one span, and inside another."""
    for node in ancestors(source.covering(*place)):
        if node.start_byte < within[0] or node.end_byte > within[1]:
            break
        is_around = node.start_byte < place[0] and place[1] < node.end_byte
        if is_around and node.type in source.kinds.lists and source.text[node.start_byte] in "([{":
            return node
    return None


def _is_spread(source: ParsedFile, holder: Node) -> bool:
    present = items(holder)
    return bool(present) and source.lines.opens(present[0].start_byte)


def _gaps(source: ParsedFile, old: Node, new: Node) -> Iterator[tuple[int, int, str]]:
    """What to write in the new list's stretches around and between its items."""
    before, after, lines = items(old), items(new), source.lines
    line_break = lines.newline(before[0].start_byte) + lines.indent(before[0].start_byte)
    closing = source.text[before[-1].end_byte : old.end_byte - 1]
    is_hanging = len(before) == 1 and "\n" not in closing
    if not re.fullmatch(r"\s*,?\s*", closing) or is_hanging or (len(after) == 1 and new.type != old.type):
        return
    is_one_each = lines.opens(before[1].start_byte) if before[1:] else "," in closing
    yield new.start_byte + 1, after[0].start_byte, line_break
    for first, second in pairwise(after) if is_one_each else ():
        if (comma := first.next_sibling) and comma.type == ",":
            yield comma.end_byte, second.start_byte, line_break
    yield after[-1].end_byte, new.end_byte - 1, closing
