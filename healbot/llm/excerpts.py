"""Chooses the code that a model sees and replaces: the violation's statement, and then its function."""

import functools
import re
from typing import NamedTuple

from tree_sitter import Node

from healbot.masking import mask
from healbot.masking.environment import environment_spans
from healbot.masking.shapes import shape_spans
from healbot.syntax.edits import Lines, Span, Spans
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, parse

LONGEST = 8000  # characters
NEAR_LINES = 5

_NEAR_CHARACTERS = 2000  # a minified file is one line
_MOST_IMPORTS = 60


class Excerpt(NamedTuple):
    span: Span
    code: str  # with `\n` for line ends, and without the indentation of its first line


class Excerpts:
    """Of one text."""

    def __init__(self, path: str, text: str, secrets: frozenset[str] = frozenset()) -> None:
        language = language_of(path)
        self.path, self.text, self.lines, self._known = path, text, Lines(text), secrets
        self.source = parse(language, text) if language else None
        self.at = functools.cache(self._at)
        self.is_near_secret = functools.cache(self._is_near_secret)

    def statement(self, start: int, end: int) -> Span | None:
        """The statements that hold a violation, or else its lines. None if even those are too long."""
        text, source = self.text, self.source
        while start < end - 1 and text[start].isspace():
            start += 1
        start = max(min(start, len(text) - 1), 0)
        end = max(start + len(text[start:end].rstrip()), min(start + 1, len(text)))
        first = self.lines.start(start) + len(self.lines.indent(start))
        spans = [(min(first, start), max(self.lines.end(end - 1), end))]
        if source and not source.in_markup(start, end):
            spans.insert(0, _statements(source, start, end))
        return next((span for span in spans if span[1] - span[0] <= LONGEST), None)

    def function(self, statement: Span) -> Span:
        """The innermost function that holds more than this statement. Where none fits, the statement again."""
        if source := self.source:
            functions = (node for node in ancestors(source.covering(*statement)) if node.type in source.kinds.functions)
            for start, end in (source.code_span(self._with_its_line(source, node)) for node in functions):
                if start <= statement[0] and statement[1] <= end and (start, end) != statement:
                    return (start, end) if end - start <= LONGEST else statement
        return statement

    @functools.cached_property
    def imports(self) -> tuple[str, ...]:
        """The file's import statements, but for any that holds a secret."""
        source = self.source
        statements = dict.fromkeys(each.statement for each in scopes_of(source).imports) if source else {}
        spans = (source.code_span(node) for node in statements if source)
        clean = (span for span in spans if span[1] - span[0] <= LONGEST // 8 and not self._secrets.overlap(*span))
        codes = dict.fromkeys(self.at(span).code for span in clean)
        return tuple(code for code in codes if mask(code, self._known) == code)[:_MOST_IMPORTS]

    def line_starts(self, span: Span) -> list[int]:
        """Where the span's second and later lines start."""
        return [found.end() for found in re.compile("\n").finditer(self.text, *span)]

    def starts_in_string(self, line_start: int) -> bool:
        """Whether the line's leading white space is a part of a string's value."""
        if self.source is None:
            return False
        prose = self.source.enclosing_string_or_comment(self.source.at(line_start - 1))
        is_string = prose is not None and not is_comment(prose) and prose.type != "jsx_text"
        return is_string and not (prose and _is_docstring(prose))

    def _at(self, span: Span) -> Excerpt:
        first, *rest = re.split("\r?\n", self.text[span[0] : span[1]])
        indent = self.lines.indent(span[0])
        pairs = zip(self.line_starts(span), rest, strict=True)
        lines = (line if self.starts_in_string(start) else line.removeprefix(indent) for start, line in pairs)
        return Excerpt(span, "\n".join([first, *lines]))

    def _is_near_secret(self, span: Span) -> bool:
        start, end = self.lines.start(span[0]), self.lines.after(span[1] - 1)
        for _ in range(NEAR_LINES):
            start, end = self.lines.start(max(start - 1, 0)), self.lines.after(end)
        start, end = max(start, span[0] - _NEAR_CHARACTERS), min(end, span[1] + _NEAR_CHARACTERS)
        near = self.text[start:end]
        return self._secrets.overlap(start, end) or mask(near, self._known) != near

    @functools.cached_property
    def _secrets(self) -> Spans:
        """Searched in the whole text, since what marks a secret may lie far above it."""
        return Spans((*shape_spans(self.text, self.path), *environment_spans(self.text)))

    def _with_its_line(self, source: ParsedFile, node: Node) -> Node:
        """A function with what shares its first and last line, such as `export const f =`."""

        def lines(node: Node) -> list[int]:
            return [self.lines.number(offset) for offset in source.code_span(node)]

        while node.parent and not source.in_block(node) and lines(node.parent) == lines(node):
            node = node.parent
        return node


def _statements(source: ParsedFile, start: int, end: int) -> Span:
    around = source.covering(start, end)
    if is_comment(around):
        return source.trim(around.start_byte, around.end_byte)
    if around.parent and around.type not in source.kinds.blocks:
        nodes = [source.statement(around)]
    else:
        nodes = [node for node in around.named_children if node.start_byte < end and start < node.end_byte]
    spans = [(start, end), *(source.code_span(node) for node in nodes)]
    return min(first for first, _ in spans), max(last for _, last in spans)


def _is_docstring(string: Node) -> bool:
    """A string that is a statement by itself is indented with the code around it."""
    return string.parent is not None and string.parent.type == "expression_statement"
