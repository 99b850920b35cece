"""Whether two layouts of a file are the same program."""

import re
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.tree import ParsedFile, is_comment, items

_LAYOUT = frozenset(",;()")


class _Shape(NamedTuple):
    label: str
    parts: tuple["_Shape", ...] = ()


def is_blend(blend: ParsedFile, first: ParsedFile, second: ParsedFile) -> bool:
    """Whether each part of `blend` is that part of `first` or of `second`, which are two spellings of one program.

    Comments, quotes, and parentheses that group nothing anew do not count.
    """
    accepts = blend.language.compiler.accepts
    if blend.errors or (accepts and not accepts(blend.text) and accepts(first.text)):
        return False
    try:
        return _is_blend(*(_shape(source, source.root) for source in (blend, first, second)))
    except RecursionError:
        return False


def _is_blend(blend: _Shape, first: _Shape, second: _Shape) -> bool:
    if blend in (first, second):
        return True
    is_alike = len({(each.label, len(each.parts)) for each in (blend, first, second)}) == 1
    return is_alike and all(map(_is_blend, blend.parts, first.parts, second.parts))


def _shape(source: ParsedFile, node: Node) -> _Shape:
    while node.type.startswith("parenthesized_") and len(inner := items(node)) == 1:
        node = inner[0]
    if node.type in source.kinds.strings or not node.child_count:
        text = source.of(node).replace("\r\n", "\n")
        return _Shape(re.sub(r"""\\?['"]""", "'", text))
    parts = (child for child in node.children if not (is_comment(child) or child.is_extra or child.type in _LAYOUT))
    return _Shape(node.type, tuple(_shape(source, part) for part in parts))
