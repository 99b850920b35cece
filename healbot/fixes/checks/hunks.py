"""Edits, widened to whole syntax nodes on both sides, so that checks do not depend on how an edit was cut."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Edit, Span, in_order, narrowed
from healbot.syntax.effects import Effect, effects_in
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, span, walk

_WORD = re.compile(r"[\w$]")


class Side:
    """The code of a hunk before the fix, or after it: one node, a run of statements or items, or nothing."""

    def __init__(self, source: ParsedFile, start: int, end: int) -> None:
        self.source = source
        self.start, self.end = self.span = source.trim(start, end)
        self.text = source.text[self.start : self.end]
        self.holder = source.covering(self.start, self.end)

    @cached_property
    def roots(self) -> list[Node]:
        if self.start == self.end:
            return []
        if span(self.holder) == self.span or not _holds_run(self.source, self.holder):
            return [self.holder]
        found, child = [], _child_at(self.holder, self.start)
        while child and child.start_byte < self.end:
            found.append(child)
            child = child.next_sibling
        return found

    @cached_property
    def nodes(self) -> list[Node]:
        """Every named node, in the order of the text."""
        return [node for root in self.roots for node in walk(root) if node.is_named]

    @cached_property
    def context(self) -> list[Node]:
        """The nodes around the code, from the nearest up to the statement that stands in a block."""
        found: list[Node] = []
        below = self.roots[0] if self.roots else None
        for node in ancestors(below.parent if below else None):
            if node.type in self.source.kinds.blocks:
                break
            found.append(node)
        return found

    @cached_property
    def names(self) -> list[Node]:
        return list(filter(self.source.is_name, self.nodes))

    @cached_property
    def uses(self) -> list[Node]:
        return list(filter(scopes_of(self.source).is_use, self.names))

    def uses_of(self, name: str) -> list[Node]:
        return self._uses_by_name.get(name, [])

    @cached_property
    def _uses_by_name(self) -> dict[str, list[Node]]:
        found: dict[str, list[Node]] = {}
        for use in self.uses:
            found.setdefault(self.source.of(use), []).append(use)
        return found

    @cached_property
    def declared(self) -> dict[str, list[Binding]]:
        """What the code declares or imports, by name."""
        names, uses, found = scopes_of(self.source), set(self.uses), dict[str, list[Binding]]()
        for node in self.names:
            if node not in uses and not names.in_imports.overlap(*span(node)) and (binder := names.binder(node)):
                found.setdefault(self.source.of(node), []).append(Binding(node, binder))
        first = bisect_left(names.imports, self.start + 1, key=lambda each: each.node.end_byte)
        last = bisect_left(names.imports, self.end, key=lambda each: each.node.start_byte)
        for each in names.imports[first:last] if self.text else ():
            found.setdefault(each.name, []).append(Binding(each.node, each.statement, each))
        return found

    @cached_property
    def effects(self) -> list[Effect]:
        return effects_in(self.source, self.roots)

    @cached_property
    def comments(self) -> list[Node]:
        return [node for node in self.nodes if is_comment(node) and not is_comment(node.parent or self.source.root)]


class Hunk(NamedTuple):
    old: Side
    new: Side
    edits: Sequence[Edit]

    @property
    def only_deletes(self) -> bool:
        """It writes nothing but what keeps an emptied place valid."""
        return all(
            edit.text.strip(" \t\r\n;") in ("", self.old.source.language.spelling.empty_body) for edit in self.edits
        )


def by_whole_words(text: str, edits: Iterable[Edit]) -> list[Edit]:
    """The smallest edits to the same effect that neither split a word nor touch each other."""
    joined: list[Edit] = []
    ordered = in_order(edits)
    for index, (start, end, new) in enumerate(ordered):
        floor = joined[-1].end if joined else 0
        ceiling = ordered[index + 1].start if index + 1 < len(ordered) else len(text)
        left, right = start, end
        while left > floor and _WORD.match(text, left - 1):
            left -= 1
        while right < ceiling and _WORD.match(text, right):
            right += 1
        new = text[left:start] + new + text[end:right]
        if joined and left == floor:
            left, _, earlier = joined.pop()
            new = earlier + new
        joined.append(Edit(left, right, new))
    smallest = (narrowed(text, edit) for edit in joined)
    return [edit for edit in smallest if edit.text or edit.start < edit.end]


def hunks_of(before: ParsedFile, after: ParsedFile, edits: Sequence[Edit]) -> list[Hunk]:
    """Each edit grows until it is whole nodes in both trees. Edits that then meet share a hunk."""
    growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in edits)]
    runs: list[tuple[int, int, int, int]] = []  # the span in the old text, and the slice of the edits
    last = 0
    while last < len(edits):
        first, last = last, last + 1
        start, end = _seed(before, edits[first])
        while True:
            while last < len(edits) and edits[last].start < end:
                end, last = max(end, edits[last].end), last + 1
            while runs and runs[-1][1] > start:
                earlier, _, first, _ = runs.pop()
                start = min(start, earlier)
            old, new = _whole(before, start, end), _whole(after, start + growth[first], end + growth[last])
            # Past another edit the offsets differ, so the new side grows by one edit at a time.
            left = max(new[0] - growth[first], runs[-1][1] - 1 if runs else 0)
            right = new[1] - growth[last]
            if last < len(edits) and right > edits[last].start:
                end, last = edits[last].end, last + 1
                continue
            wider = min(old[0], left, start), max(old[1], right)
            if wider == (start, end):
                break
            start, end = wider
        runs.append((start, end, first, last))
    return [
        Hunk(Side(before, start, end), Side(after, start + growth[first], end + growth[last]), edits[first:last])
        for start, end, first, last in runs
    ]


def _seed(source: ParsedFile, edit: Edit) -> Span:
    """White space alone can move a statement into another block, so its neighbours belong to the hunk."""
    text, (start, end, new) = source.text, edit
    if new.strip() or text[start:end].strip():
        return start, end
    left, right = source.trim(0, start)[1], source.trim(end, len(text))[0]
    return max(left - 1, 0), min(right + 1, len(text))


def _whole(source: ParsedFile, start: int, end: int) -> Span:
    """The span, widened to one node or to a run of statements or items."""
    left, right = source.trim(start, end)
    if left == right:
        return start, end
    node = source.covering(left, right)
    if _holds_run(source, node):
        first, last = _child_at(node, left), _child_at(node, right - 1)
        if first and last and not (node.type in source.kinds.lists and {first.type, last.type} & set("()[]{}")):
            return min(start, first.start_byte), max(end, last.end_byte)
    parent = node.parent
    if parent and (source.is_member(node) or is_comment(parent) or node == parent.child_by_field_name("arguments")):
        node = parent
    return min(start, node.start_byte), max(end, node.end_byte)


def _holds_run(source: ParsedFile, node: Node) -> bool:
    return node.type in source.kinds.blocks or node.type in source.kinds.lists or node == source.root


def _child_at(node: Node, offset: int) -> Node | None:
    # `first_child_for_byte` can miss a child behind a hidden node of the grammar.
    token = node.descendant_for_byte_range(offset, offset + 1)
    return node.child_with_descendant(token) if token and token != node else None
