"""The one check on every edit: what it alters stays in one piece, and the code around it parses as before.

All of a file's edits are checked in one parse. A failure is repaired with parentheses or a `;`, or declined.
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate, islice

from tree_sitter import Node

from healbot.fixes.edits import Edit, Spans, apply_edits, in_order
from healbot.fixes.plan import Change, Plan
from healbot.fixes.source import Source, is_comment, lineage, neighbour, parse, span

_DEPTH = 8  # how many ancestors of a neighbouring token are compared


def settle(source: Source, plan: Plan) -> list[Edit]:
    """The plan's edits with their repairs. Changes that cannot be repaired leave the plan."""
    for _ in range(4):
        trial = _Trial(source, plan.changes)
        failed = {id(change) for change in plan.changes if not trial.holds(change)}
        if not failed and not trial.after.errors:
            return trial.edits
        if not failed:
            break
        kept = []
        for change in plan.changes:
            if id(change) not in failed:
                kept.append(change)
            elif change.subject and not change.parenthesised and source.language.is_expression(change.subject):
                change.parenthesised = True
                kept.append(change)
            else:
                plan.decline(change.edit.start, "the new code would not parse, or would change the code around it")
                plan.broken += [change.edit] * bool(trial.after.errors)
        plan.changes = kept
    for change in plan.changes:
        plan.decline(change.edit.start, "the new code would not parse")
        plan.broken.append(change.edit)
    plan.changes = []
    return []


def is_open(source: Source, statement: Node | None) -> bool:
    """No `;` or block closes this statement, so the next line could continue it."""
    if statement is None or source.text[statement.end_byte - 1] == ";" or not source.in_block(statement):
        return False
    node = statement
    while node.child_count and not source.language.is_expression(node):
        node = node.children[-1]
    return source.language.is_expression(node) and not source.text.startswith(":", node.end_byte)


class _Trial:
    """The file as it would be with these changes."""

    def __init__(self, before: Source, changes: list[Change]) -> None:
        self.before = before
        self.edits = in_order(edit for change in changes for edit in self._repaired(change))
        self.after = parse(before.language, apply_edits(before.text, self.edits))
        self._regions = Spans(change.region for change in changes)
        self._ends = [edit.end for edit in self.edits]
        self._starts = [edit.start for edit in self.edits]
        self._growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in self.edits)]

    def _repaired(self, change: Change) -> list[Edit]:
        edit, (start, end), source = change.edit, change.region, self.before
        if change.subject is None:
            return [edit]
        opening, closing = "()" if change.parenthesised else ("", "")
        first = (opening + source.text[start : min(edit.start, start + 1)] + edit.text)[:1]
        if first and first in source.language.joins_previous:
            statement = source.statement(change.subject)
            if statement.start_byte == start and is_open(source, neighbour(statement, -1)):
                opening = ";" + opening
        inner = opening * (start == edit.start) + edit.text + closing * (end == edit.end)
        around = [Edit(start, start, opening * (start < edit.start)), Edit(end, end, closing * (end > edit.end))]
        return [Edit(edit.start, edit.end, inner), *(each for each in around if each.text)]

    def _moved(self, start: int, end: int) -> tuple[int, int]:
        """Where a span is now, with the insertions at its edges."""
        earlier = min(bisect_right(self._ends, start), bisect_left(self._starts, start))
        within = bisect_right(self._ends, end)
        start, end = start + self._growth[earlier], end + self._growth[within]
        return self.after.trim(start, end)

    def holds(self, change: Change) -> bool:
        start, end = change.region
        return self._in_one_piece(change) and self._stays(start - 1, -1) and self._stays(end, 1)

    def _in_one_piece(self, change: Change) -> bool:
        subject = change.subject
        if subject is None:
            return True
        start, end = self._moved(*change.region)
        if start == end:
            return True
        start += self.after.text[start] == ";"
        nodes = self.after.exactly(start, end)
        if any(node.has_error or self.after.language.misbinds(node) for node in nodes):
            return False
        if subject.parent and subject.parent.type == "expression_statement" and not change.parenthesised:
            if nodes and self.after.language.is_expression(nodes[0]) and self._operands_hold(change, nodes[0]):
                return True
            subject = subject.parent  # a statement may become another kind of statement, or several
            start, end = self._moved(*span(subject))
            nodes = self.after.exactly(start, end)
        if nodes:
            return self._operands_hold(change, nodes[0])
        return self._is_run(start, end, subject)

    def _operands_hold(self, change: Change, node: Node) -> bool:
        """A changed operator takes the same operands."""
        if change.subject is None or not change.subject.child_by_field_name("operator"):
            return not node.has_error
        for operand in change.subject.named_children:
            if operand.end_byte <= change.edit.start or operand.start_byte >= change.edit.end:
                found = self.after.exactly(*self._moved(*span(operand)))
                if not change.parenthesised and (not found or self.after.language.misbinds(found[0])):
                    return False
        return not node.has_error

    def _is_run(self, start: int, end: int, subject: Node) -> bool:
        """Several whole statements or items, where the old one stood among such."""
        language, holder = self.after.language, self.after.covering(start, end)
        parent = subject.parent
        if parent is None or holder.type != parent.type:
            return False
        if parent.type not in language.blocks | language.lists and not parent.type.startswith("jsx"):
            return False
        first, last = holder.first_child_for_byte(start), holder.first_child_for_byte(end - 1)
        return bool(first and last and first.start_byte == start and last.end_byte == end)

    def _stays(self, offset: int, step: int) -> bool:
        """The nearest token in this direction is the same token in the same place of the tree."""
        token = self._token(offset, step)
        if token is None or self._regions.overlap(*span(token)):
            return True
        start = token.start_byte + self._growth[bisect_right(self._ends, token.start_byte)]
        moved = self.after.root.descendant_for_byte_range(start, start + token.end_byte - token.start_byte)
        return _ancestry(moved) == _ancestry(token)

    def _token(self, offset: int, step: int) -> Node | None:
        text = self.before.text
        while 0 <= offset < len(text):
            if text[offset].isspace() or text[offset] == ";":  # a `;` may pass to the statement before
                offset += step
                continue
            token = self.before.root.descendant_for_byte_range(offset, offset + 1)
            comment = next((node for node in islice(lineage(token), 3) if is_comment(node)), None)
            if comment is None:
                return token
            offset = comment.end_byte if step > 0 else comment.start_byte - 1
        return None


def _ancestry(node: Node | None) -> list[str]:
    return [each.type for each in islice(lineage(node), _DEPTH)]
