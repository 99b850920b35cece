"""Writes a piece of code out again, with some nodes replaced, no comments, and no line breaks that were only layout."""

import itertools
from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Span
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.roles import is_block, is_statement, pads_braces
from healbot.syntax.parts.tokens import CLOSERS, children, overlaps
from healbot.syntax.tree import ParsedFile, ancestors


class _Written(NamedTuple):
    """One token, or one replaced node, in the new text."""

    node: Node
    start: int
    end: int
    replaced: bool


class Layout(NamedTuple):
    text: str
    written: tuple[_Written, ...]

    def span_of(self, span: Span) -> Span:
        """Where a span of the old text went."""
        touched = [each for each in self.written if overlaps(each.node, span)] or [self.written[0]]
        first, last = touched[0], touched[-1]
        lead = 0 if first.replaced else max(span[0] - first.node.start_byte, 0)
        tail = 0 if last.replaced else max(last.node.end_byte - span[1], 0)
        return first.start + lead, last.end - tail


def lay_out(before: Fragment, after: Fragment, fills: Mapping[Node, str]) -> tuple[Layout, Layout]:
    """A last `;` is left to the code around, unless there are several statements or the other side ends in a block."""
    several = any(len(side.nodes) > 1 and is_block(side.node) for side in (before, after))
    old = _lay_out(before, fills, several or _ends_in_block(after))
    return old, _lay_out(after, fills, several or _ends_in_block(before))


def _ends_in_block(code: Fragment) -> bool:
    return is_statement(code.nodes[-1]) and code.text.endswith("}")


def _lay_out(code: Fragment, fills: Mapping[Node, str], keep_semicolon: bool) -> Layout:
    file, nodes = code.file, list(_atoms(code.file, code.nodes, fills))
    margin = file.lines.indent(code.span[0])
    text, written = "", list[_Written]()
    for node, following in itertools.zip_longest(nodes, nodes[1:]):
        own = file.of(node)
        if own == "," and following and file.of(following) in CLOSERS and "\n" in _gap(file, node, following):
            continue
        if own == ";" and following is None and len(nodes) > 1 and not keep_semicolon:
            continue
        text += _separator(file, written[-1].node, node, margin) if written else ""
        new = fills.get(node, own).replace("\r\n", "\n")
        written.append(_Written(node, len(text), len(text) + len(new), new != own))
        text += new
    return Layout(text, tuple(written))


def _atoms(file: ParsedFile, nodes: Iterable[Node], fills: Mapping[Node, str]) -> Iterator[Node]:
    """The tokens, with each replaced node as one."""
    for node in nodes:
        if node not in fills and (inner := children(file, node)):
            yield from _atoms(file, inner, fills)
        else:
            yield node


def _gap(file: ParsedFile, left: Node, right: Node) -> str:
    return file.text[left.end_byte : right.start_byte]


def _separator(file: ParsedFile, left: Node, right: Node, margin: str) -> str:
    gap = _gap(file, left, right)
    if "\n" not in gap:
        return " " if gap else ""
    shared = next(node for node in ancestors(right) if node.start_byte <= left.start_byte)
    starts_block = any(is_block(node) and node.start_byte == right.start_byte for node in ancestors(right))
    if is_block(shared) or starts_block or is_statement(shared):
        return "\n" + file.lines.indent(right.start_byte).removeprefix(margin)
    first, second = file.of(left), file.of(right)
    tight = first in ("(", "[", ".") or second in (")", "]", ".", "?.", ",", ">")
    return "" if tight or (not pads_braces(shared) and (first == "{" or second == "}")) else " "
