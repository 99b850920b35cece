"""The header of a statement, clause or function: its code up to the body, such as `except OSError as error:`.

A header does not parse alone, so ast-grep cannot match one. Its pattern is matched token by token.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Span
from healbot.syntax.parts.roles import is_block
from healbot.syntax.parts.tokens import CLOSERS, children, leaves
from healbot.syntax.tree import ParsedFile, ancestors
from healbot.syntax.variables import VARIABLE

_LONGEST = 400  # tokens


class Matched(NamedTuple):
    """One variable or token of a pattern, and the code that it matched."""

    written: Span  # in the pattern
    code: Span
    variable: str | None


def is_header(pattern: str) -> bool:
    return pattern.rstrip().endswith((":", "{"))


def header_of(file: ParsedFile, node: Node) -> list[Node]:
    """The children before the node's first block, and that block's `{`. Nothing for a node with no body."""
    inner = [] if is_block(node) else children(file, node)
    index = next((index for index, child in enumerate(inner) if is_block(child)), 0)
    opening = inner[index].child(0) if index else None
    return inner[:index] + ([opening] if opening and opening.type == "{" else [])


def headers_around(file: ParsedFile, node: Node) -> Iterator[tuple[Node, list[Node]]]:
    """Each node that has a header and holds this one, with that header, from the nearest up to its function."""
    for holder in ancestors(node):
        if header := header_of(file, holder):
            yield holder, header
        if holder.type in file.kinds.functions and holder != node:
            return


def match_header(file: ParsedFile, header: list[Node], pattern: str) -> list[Matched] | None:
    """`$A` stands for one node, and `$$$A` for any tokens whose brackets are balanced."""
    run = [leaf for node in header for leaf in leaves(file, node)]
    run = [leaf for leaf, after in zip(run, [*run[1:], None], strict=True) if not _is_last_comma(leaf, after)]
    return _Matcher(file, run, pattern).match(0, 0) if len(run) <= _LONGEST else None


def _is_last_comma(leaf: Node, following: Node | None) -> bool:
    return leaf.type == "," and following is not None and following.type in CLOSERS


class _Matcher:
    def __init__(self, file: ParsedFile, run: list[Node], pattern: str) -> None:
        self._file, self._run, self._pattern = file, run, pattern.rstrip()
        self._failed: set[tuple[int, int]] = set()

    def match(self, index: int, offset: int) -> list[Matched] | None:
        """The rest of the tokens against the rest of the pattern."""
        pattern = self._pattern
        offset = len(pattern) - len(pattern[offset:].lstrip())
        if offset == len(pattern) or index == len(self._run):
            return [] if (offset, index) == (len(pattern), len(self._run)) else None
        if (index, offset) in self._failed:
            return None
        found, start = VARIABLE.match(pattern, offset), self._run[index].start_byte
        variable = found[0] if found else None
        written = offset, offset + len(variable or self._file.of(self._run[index]))
        for end in self._ends(index, variable) if variable else self._literal(index, written):
            if (rest := self.match(end, written[1])) is not None:
                return [
                    Matched(written, (start, self._run[end - 1].end_byte if end > index else start), variable),
                    *rest,
                ]
        self._failed.add((index, offset))
        return None

    def _literal(self, index: int, written: Span) -> list[int]:
        is_whole = not re.fullmatch(r"\w\w", self._pattern[written[1] - 1 : written[1] + 1])
        return [index + 1] if is_whole and self._pattern[slice(*written)] == self._file.of(self._run[index]) else []

    def _ends(self, index: int, variable: str) -> Iterator[int]:
        """Each index at which the variable could stop."""
        first, depth = self._run[index], 0
        nodes = {node.end_byte for node in ancestors(first) if node.is_named and node.start_byte == first.start_byte}
        if variable.startswith("$$$"):
            yield index
        for end, leaf in enumerate(self._run[index:], index + 1):
            depth += (leaf.type in ("(", "[", "{")) - (leaf.type in (")", "]", "}"))
            if depth < 0:
                return
            if depth == 0 and (variable.startswith("$$$") or leaf.end_byte in nodes):
                yield end
