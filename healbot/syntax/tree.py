"""A text with its syntax tree. Every offset counts characters."""

import re
import sys
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from typing import cast

from ast_grep_py import SgNode, SgRoot
from tree_sitter import Node

from healbot.syntax.edits import Lines, Span, Spans
from healbot.syntax.languages.language import Language
from healbot.syntax.parsing.bundled_tree import BundledNode
from healbot.syntax.parsing.parsers import root_of
from healbot.syntax.parsing.words import Words

_GAP_REACH = 40  # how many characters from a known gap in the grammar its error may be reported


class ParsedFile:
    """Each of its two trees is built when it is first needed."""

    def __init__(self, language: Language, text: str) -> None:
        found = language.scripts(text) if language.scripts else None
        self.language, self.kinds, self.text = found.language if found else language, language.kinds, text
        self.scripts = found.spans if found else None  # None where the whole text is code
        self.ast_grep_matches: dict[object, list[SgNode]] = {}  # by query, once it has run
        code = text if self.scripts is None else _blank_outside(text, self.scripts)
        self._unhidden = re.sub(language.hidden, " ", code) if language.hidden else code

    @cached_property
    def root(self) -> Node:
        return self._reading[1]

    @cached_property
    def shown(self) -> str:
        """The text as the parsers get it, with every character in its place."""
        return self._reading[0]

    @cached_property
    def ast_grep_root(self) -> SgNode:
        """ast-grep's own tree, which patterns run on. A file that it reads without an error needs no other parse."""
        root = SgRoot(self._unhidden, self.language.name).root()
        errors = root.find_all(kind="ERROR") if self.language.gaps else []
        if errors and all(map(self._is_at_gap, errors)) and self.shown != self._unhidden:
            return SgRoot(self.shown, self.language.name).root()
        return root

    def _is_at_gap(self, error: SgNode) -> bool:
        where = error.range()
        start, end = max(where.start.index - _GAP_REACH, 0), where.end.index + _GAP_REACH
        return any(re.compile(pattern).search(self._unhidden, start, end) for pattern, _ in self.language.gaps)

    @cached_property
    def _reading(self) -> tuple[str, Node]:
        """Where the grammar is known to trip, parses again with stand-ins, and keeps that tree if it is sound."""
        if self.language.grammar is None:
            return self._unhidden, cast(Node, BundledNode(self.ast_grep_root))
        bridged, root = self._unhidden, root_of(self.language.grammar, self._unhidden)
        for pattern, stand_in in self.language.gaps if root.has_error else ():
            bridged = re.sub(pattern, stand_in, bridged)
        if bridged != self._unhidden and not (sound := root_of(self.language.grammar, bridged)).has_error:
            return bridged, sound
        return self._unhidden, root

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.text)

    @cached_property
    def errors(self) -> list[Node]:
        return [node for node in walk(self.root, lambda node: node.has_error) if node.is_error or node.is_missing]

    @cached_property
    def words(self) -> Words:
        return Words(self.text)

    @cached_property
    def _markup_comments(self) -> Spans:
        return Spans(found.span() for found in re.finditer(r"(?s)<!--.*?(?:-->|\Z)", self.text))

    def of(self, node: Node | None) -> str:
        return self.text[node.start_byte : node.end_byte] if node else ""

    def covering(self, start: int, end: int) -> Node:
        """The smallest named node that holds this span."""
        return self.root.named_descendant_for_byte_range(start, end) or self.root

    def at(self, offset: int) -> Node:
        return self.covering(offset, offset + 1)

    def exactly(self, start: int, end: int) -> list[Node]:
        """The nodes with just this span, innermost first."""
        found: list[Node] = []
        node: Node | None = self.covering(start, end)
        while node and span(node) == (start, end):
            found.append(node)
            node = node.parent
        return found

    def trim(self, start: int, end: int) -> Span:
        """The span without the white space at its ends."""
        while start < end and self.text[start].isspace():
            start += 1
        while end > start and self.text[end - 1].isspace():
            end -= 1
        return start, end

    def code_span(self, node: Node) -> Span:
        """Without the comment that a grammar counts into a statement with no `;`."""
        last = node
        while last.child_count and last.type not in self.kinds.strings:
            last = next((child for child in reversed(last.children) if not is_comment(child)), last.children[0])
        return self.trim(node.start_byte, last.end_byte)

    def enclosing_string_or_comment(self, node: Node) -> Node | None:
        """The comment or string that this node is a part of, unless it is code inside a string."""
        comment = None
        for each in ancestors(node):
            if is_comment(each):
                comment = each
            elif comment or each.type in self.kinds.interpolations or each.type in self.kinds.blocks:
                break
            elif each.type in self.kinds.strings:
                return each
        return comment

    def script_at(self, offset: int) -> Span | None:
        """The script block that holds this place, or the whole text if all of it is code. None in markup."""
        blocks = [(0, len(self.text))] if self.scripts is None else self.scripts
        return next(((start, end) for start, end in blocks if start <= offset <= end), None)

    def in_markup(self, start: int, end: int) -> bool:
        """Whether some of the span lies outside the scripts."""
        block = self.script_at(start)
        return block is None or end > block[1]

    def is_code(self, start: int, end: int) -> bool:
        """False for a span that starts inside a comment, or lies within the quotes of a string."""
        start, end = self.trim(start, end)
        if self.script_at(start) is None:
            return not self._markup_comments.overlap(start, start + 1)
        prose = self.enclosing_string_or_comment(self.at(start))
        if prose is None or is_comment(prose) or start > prose.start_byte:
            return prose is None
        return end > prose.end_byte or (end == prose.end_byte and self.text[end - 1] in "'\"`")

    def occurrences(self, name: str, first: int = 0, last: int = sys.maxsize) -> Iterator[Node]:
        """The identifiers with this name between two offsets, other than a member or key that merely shares it."""
        starts = self.words.get(name, [])
        for start in starts[bisect_left(starts, first) : bisect_left(starts, last)]:
            node = self.covering(start, start + len(name))
            if span(node) == (start, start + len(name)) and self.is_name(node):
                yield node

    def is_name(self, node: Node) -> bool:
        if "identifier" not in node.type or node.child_count or node.type in self.kinds.keys:
            return False
        parent = node.parent
        if parent is None or (parent.type in self.kinds.labelled and parent.start_byte == node.start_byte):
            return False
        return not self.is_member(node)

    def is_member(self, node: Node) -> bool:
        """The name after a dot."""
        parent = node.parent
        if parent is None or parent.start_byte == node.start_byte:
            return False
        name = self.kinds.members.get(parent.type)
        if name:
            return parent.child_by_field_name(name) == node
        return parent.type in self.kinds.paths and self.text[node.start_byte - 1] in ".:"

    def callee(self, call: Node) -> str:
        """What a call calls, as written but without white space."""
        name = call.child_by_field_name(self.kinds.calls[call.type])
        start = name.start_byte if name and call.type not in self.kinds.members else call.start_byte
        return "".join(self.text[start : name.end_byte].split()) if name else ""

    def statement(self, node: Node) -> Node:
        """The statement around this node that stands directly in a block."""
        return next(each for each in ancestors(node) if not each.parent or self.in_block(each))

    def function_of(self, node: Node) -> Node | None:
        return next((each for each in ancestors(node) if each.type in self.kinds.functions), None)

    def in_block(self, node: Node) -> bool:
        parent = node.parent
        return parent is not None and (parent.type in self.kinds.blocks or parent.parent is None)


@lru_cache(maxsize=8)
def parse(language: Language, text: str) -> ParsedFile:
    """The strategy, the gates and the next round all ask about the same few texts."""
    return ParsedFile(language, text)


def parse_snippet(language: Language, code: str) -> tuple[ParsedFile, int] | None:
    """Code that may not stand alone, inside the first context where it parses, and its offset there."""
    return next(snippet_parses(language, code, language.contexts), None)


def snippet_parses(
    language: Language, code: str, contexts: Iterable[tuple[str, str]]
) -> Iterator[tuple[ParsedFile, int]]:
    if language.scripts and (found := language.scripts("")):  # a snippet has no markup around it
        language = found.language
    for before, after in contexts:
        source = ParsedFile(language, before + code + after)
        inner = source.covering(len(before), len(before) + len(code))
        swallowed = len(before) > inner.start_byte and code.endswith(";") and after.startswith(";")
        if not source.root.has_error and not swallowed:
            yield source, len(before)


def _blank_outside(text: str, blocks: list[Span]) -> str:
    """Each block's closing tag turns into a line break, which ends its last statement or comment."""
    pieces, position = [], 0
    for start, end in (*blocks, (len(text), len(text))):
        blank = re.sub(r"[^\r\n]", " ", text[position:start])
        pieces += ["\n" + blank[1:] if position and blank else blank, text[start:end]]
        position = end
    return "".join(pieces)


def span(node: Node) -> Span:
    return node.start_byte, node.end_byte


def is_comment(node: Node) -> bool:
    return "comment" in node.type


def ancestors(node: Node | None) -> Iterator[Node]:
    """The node, then its ancestors."""
    while node:
        yield node
        node = node.parent


def walk(node: Node, enter: Callable[[Node], bool] = lambda node: True) -> Iterator[Node]:
    """The node and its descendants in the order of the text, going only into those that `enter` accepts."""
    stack = [node]
    while stack:
        node = stack.pop()
        yield node
        if enter(node):
            stack.extend(reversed(node.children))


def items(node: Node) -> list[Node]:
    """The named children, without comments."""
    return [child for child in node.named_children if not is_comment(child)]


def arguments_of(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return items(arguments) if arguments else []


def neighbour(node: Node, step: int) -> Node | None:
    """The named sibling before (-1) or after (1), skipping comments."""
    found = node.next_named_sibling if step > 0 else node.prev_named_sibling
    while found and is_comment(found):
        found = found.next_named_sibling if step > 0 else found.prev_named_sibling
    return found
