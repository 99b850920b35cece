"""Writes a piece of code out again, with some nodes replaced, no comments, and no line breaks that were only layout."""

import itertools
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from healbot.learn.extract.nodes import CLOSERS, Node

_TIGHT_BRACES = ("dictionary", "dictionary_comprehension", "set", "set_comprehension", "literal_value")


class Replacement(NamedTuple):
    node: Node
    text: str
    start: int  # in the new text


class Layout(NamedTuple):
    text: str
    pieces: tuple[Replacement, ...]

    def span_of(self, start: int, end: int) -> tuple[int, int]:
        """Where a range of the old text went."""
        touched = [piece for piece in self.pieces if piece.node.overlaps(start, end)] or [self.pieces[0]]
        first, last = touched[0], touched[-1]
        lead = max(start - first.node.start, 0) if first.text == first.node.text else 0
        tail = max(last.node.end - end, 0) if last.text == last.node.text else 0
        return first.start + lead, last.start + len(last.text) - tail


def lay_out(before: Node, after: Node, fills: Mapping[Node, str]) -> tuple[Layout, Layout]:
    """A last `;` is left to the code around, unless the other side is a statement that ends in a block."""
    return _lay_out(before, fills, _ends_in_block(after)), _lay_out(after, fills, _ends_in_block(before))


def _ends_in_block(node: Node) -> bool:
    return node.kind.endswith("statement") and node.text.endswith("}")


def _lay_out(root: Node, fills: Mapping[Node, str], closed: bool) -> Layout:
    nodes = list(_atoms(root, fills))
    margin = _indent(root)
    text, pieces = "", list[Replacement]()
    for node, following in itertools.zip_longest(nodes, nodes[1:]):
        wrapped_comma = following and node.text == "," and following.text in CLOSERS and "\n" in _gap(node, following)
        if wrapped_comma or (following is None and node.text == ";" and len(nodes) > 1 and not closed):
            continue
        text += _separator(pieces[-1].node, node, margin) if pieces else ""
        pieces.append(Replacement(node, fills.get(node, node.text).replace("\r\n", "\n"), len(text)))
        text += pieces[-1].text
    return Layout(text, tuple(pieces))


def _atoms(node: Node, fills: Mapping[Node, str]) -> Iterator[Node]:
    if node in fills or not node.children:
        yield node
    else:
        for child in node.children:
            yield from _atoms(child, fills)


def _gap(left: Node, right: Node) -> str:
    return left.source[left.end : right.start]


def _separator(left: Node, right: Node, margin: str) -> str:
    gap = _gap(left, right)
    if "\n" not in gap:
        return " " if gap else ""
    shared = next(node for node in right.ancestors() if node.start <= left.start)
    starts_block = any(node.is_block and node.start == right.start for node in (right, *right.ancestors()))
    if shared.is_block or starts_block or shared.kind.endswith("_statement"):
        return "\n" + _indent(right).removeprefix(margin)
    tight = left.text in ("(", "[", ".") or right.text in (")", "]", ".", "?.", ",", ">")
    return "" if tight or (shared.kind in _TIGHT_BRACES and (left.text == "{" or right.text == "}")) else " "


def _indent(node: Node) -> str:
    line = node.source[node.source.rfind("\n", 0, node.start) + 1 : node.start]
    return line[: len(line) - len(line.lstrip())]
