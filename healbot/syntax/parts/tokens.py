"""Code as tokens, for comparing two pieces of it: comments are left out, and a plain string is one token."""

import itertools
import re
from collections.abc import Iterator, Sequence
from weakref import WeakKeyDictionary

from tree_sitter import Node

from healbot.syntax.edits import Span
from healbot.syntax.tree import ParsedFile, is_comment

Tokens = tuple[str, ...]

WORD = re.compile(r"\w+")
CLOSERS = (")", "]", "}", ">")
# The text between the interpolations of a string, and a format such as `:.2f`. White space counts in both.
_STRING_TEXT = ("string_fragment", "string_content", "format_specifier")

_LEAVES = WeakKeyDictionary[ParsedFile, dict[Node, list[Node]]]()
_TOKENS = WeakKeyDictionary[ParsedFile, dict[Node, Tokens]]()


def is_plain_string(file: ParsedFile, node: Node) -> bool:
    """A string with no code inside it."""
    is_string = node.type in file.kinds.strings and node.is_named
    return is_string and not any(child.type in file.kinds.interpolations for child in node.children)


def children(file: ParsedFile, node: Node) -> list[Node]:
    """The node's children without comments and white space. A plain string has none."""
    if not node.child_count or node.type in _STRING_TEXT or is_plain_string(file, node):
        return []
    return [
        child
        for child in node.children
        if child.type in _STRING_TEXT or not (child.is_extra or is_comment(child) or _is_blank(file, child))
    ]


def parts(file: ParsedFile, node: Node) -> list[Node]:
    """The children that are not punctuation or keywords."""
    return [child for child in children(file, node) if child.is_named]


def subtree(file: ParsedFile, node: Node) -> Iterator[Node]:
    """The node and everything inside it, in the order of the text."""
    stack = [node]
    while stack:
        yield (node := stack.pop())
        stack += reversed(children(file, node))


def leaves(file: ParsedFile, node: Node) -> list[Node]:
    known = _LEAVES.setdefault(file, {})
    if node not in known:
        inner = children(file, node)
        known[node] = [leaf for child in inner for leaf in leaves(file, child)] or [node] * (node != file.root)
    return known[node]


def tokens(file: ParsedFile, node: Node) -> Tokens:
    """What is left of the node without its layout, last commas, semicolons and, where it means nothing, quote style."""
    known = _TOKENS.setdefault(file, {})
    if node not in known:
        known[node] = tokens_of(file, leaves(file, node))
    return known[node]


def tokens_of(file: ParsedFile, run: Sequence[Node]) -> Tokens:
    """The tokens of consecutive leaves."""
    return tuple(
        file.of(leaf) if leaf.type in _STRING_TEXT else one_quote_style(file, file.of(leaf)).strip()
        for leaf, following in itertools.zip_longest(run, run[1:])
        if leaf.type != ";" and not (leaf.type == "," and following and following.type in CLOSERS)
    )


def one_quote_style(file: ParsedFile, code: str) -> str:
    quotes = file.language.spelling.quotes
    return code.replace(*quotes) if quotes else code


def overlaps(node: Node, span: Span) -> bool:
    return node.start_byte < span[1] and span[0] < node.end_byte


def child_over(file: ParsedFile, node: Node, span: Span) -> Node | None:
    """The child that holds the whole span."""
    return next((each for each in children(file, node) if each.start_byte <= span[0] <= span[1] <= each.end_byte), None)


def cover(file: ParsedFile, node: Node, span: Span) -> Node:
    """The smallest node within this one that holds the span. It may be punctuation."""
    while child := child_over(file, node, span):
        node = child
    return node


def _is_blank(file: ParsedFile, node: Node) -> bool:
    return not node.child_count and not file.of(node).strip()
