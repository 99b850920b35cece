"""Syntax trees as learning reads them: no comments, and a plain string as one token."""

import itertools
import re
from collections.abc import Iterator
from functools import cached_property

import tree_sitter

from healbot.syntax.registry import language_of
from healbot.syntax.tree import ParsedFile, is_comment, parse

Tokens = tuple[str, ...]

WORD = re.compile(r"\w+")
CLOSERS = (")", "]", "}", ">")
# The text between the interpolations of a string, where white space counts.
_STRETCHES = ("string_fragment", "string_content")
_BLOCKS = re.compile(r"^(program|module|source_file|statement_list|declaration_list)$|(block|_body|_case)$")


class Node:
    def __init__(self, raw: tree_sitter.Node, file: ParsedFile, parent: "Node | None", field: str | None) -> None:
        self.raw, self.file, self.parent, self.field = raw, file, parent, field
        self.source, self.kind, self.named = file.text, raw.type, raw.is_named
        self.start, self.end = raw.start_byte, raw.end_byte

    @property
    def text(self) -> str:
        return self.source[self.start : self.end]

    @cached_property
    def is_string(self) -> bool:
        language = self.file.language
        is_text = self.named and self.kind in language.kinds.strings
        return is_text and not any(child.type in language.kinds.interpolations for child in self.raw.children)

    @property
    def is_block(self) -> bool:
        """Whether its children are statements or members."""
        return self.named and _BLOCKS.search(self.kind) is not None

    @cached_property
    def children(self) -> list["Node"]:
        if self.is_string or self.kind in _STRETCHES:
            return []
        return [
            Node(child, self.file, self, self.raw.field_name_for_child(index))
            for index, child in enumerate(self.raw.children)
            if child.type in _STRETCHES or not (child.is_extra or is_comment(child) or not self.file.of(child).strip())
        ]

    @property
    def parts(self) -> list["Node"]:
        """The children that are not punctuation or keywords."""
        return [child for child in self.children if child.named]

    @cached_property
    def leaves(self) -> list["Node"]:
        if self.children:
            return [leaf for child in self.children for leaf in child.leaves]
        return [self] if self.parent else []

    @cached_property
    def tokens(self) -> Tokens:
        """What is left of the code without its layout, quote style, last commas and semicolons."""
        return tuple(
            leaf.text if leaf.kind in _STRETCHES else leaf.text.replace("'", '"').strip()
            for leaf, following in itertools.zip_longest(self.leaves, self.leaves[1:])
            if leaf.kind != ";" and not (leaf.kind == "," and following and following.kind in CLOSERS)
        )

    def ancestors(self) -> Iterator["Node"]:
        node = self.parent
        while node:
            yield node
            node = node.parent

    def walk(self) -> Iterator["Node"]:
        yield self
        for child in self.children:
            yield from child.walk()

    def overlaps(self, start: int, end: int) -> bool:
        return self.start < end and start < self.end

    def child_over(self, start: int, end: int) -> "Node | None":
        return next((child for child in self.children if child.start <= start and end <= child.end), None)

    def cover(self, start: int, end: int) -> "Node":
        """The smallest node that holds this range."""
        node = self
        while child := node.child_over(start, end):
            node = child
        return node


def tree_of(path: str, text: str) -> Node | None:
    """None for a file that has no grammar or does not parse."""
    language = language_of(path)
    file = parse(language, text) if language else None
    return Node(file.root, file, None, None) if file and not file.root.has_error else None
