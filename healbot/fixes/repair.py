"""Fitting a template's code into its place: what it alters stays in one piece, and the code around it parses as before.

All of a file's edits are tried in one parse. A failure is repaired with parentheses or a `;`, or declined.
"""

from bisect import bisect_left, bisect_right
from itertools import accumulate, islice

from tree_sitter import Node

from healbot.fixes.plan import Plan, SiteEdit, extra_edits
from healbot.syntax.edits import Edit, Spans, apply_edits, in_order
from healbot.syntax.languages import jsx
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, neighbour, parse, parse_snippet, span

_ROUNDS = 8
_DEPTH = 8  # how many ancestors of a neighbouring token are compared


def validate_and_parenthesize(source: ParsedFile, plan: Plan) -> list[Edit]:
    """The plan's edits with their repairs. Changes that cannot be repaired leave the plan."""
    unparsed = None  # as the template wrote them, before any repair
    for _ in range(_ROUNDS):
        trial = _Trial(source, plan.changes)
        unparsed = bool(trial.after.errors) if unparsed is None else unparsed
        torn = {id(change) for change in plan.changes if not trial.in_one_piece(change)}
        # One torn change upsets its neighbours too, so it is repaired before they are judged.
        failed = torn or {id(change) for change in plan.changes if not trial.neighbours_stay(change)}
        if not failed and trial.after.errors:
            break
        if not failed:
            return trial.edits
        kept = []
        for change in plan.changes:
            if id(change) not in failed or _repair(source, change):
                kept.append(change)
            else:
                plan.decline(
                    "changed-structure",
                    change.edit.start,
                    "the new code would not parse, or would change the code around it",
                )
                plan.broken += [change.edit] * unparsed
        plan.changes = kept
    for change in plan.changes:
        plan.decline("syntax-error", change.edit.start, "the new code would not parse")
        plan.broken.append(change.edit)
    plan.changes = []
    return []


def _repair(source: ParsedFile, change: SiteEdit) -> bool:
    if change.wider:
        change.subject, change.wider = change.wider, None
    elif change.region == change.edit[:2] and not change.edit.text.strip():  # `()` is a value in some languages
        return False
    elif change.subject and not change.parenthesised and source.kinds.is_expression(change.subject):
        change.parenthesised = True
    else:
        return False
    return True


def is_open(source: ParsedFile, statement: Node | None) -> bool:
    """No `;` or block closes this statement, so the next line could continue it."""
    if statement is None or source.text[statement.end_byte - 1] == ";" or not source.in_block(statement):
        return False
    node, last = statement, source.code_span(statement)[1] - 1
    if source.text[last] != "}":
        return source.text[last] not in ";:"
    while node.child_count and not source.kinds.is_expression(node):
        node = next(child for child in reversed(node.children) if child.start_byte <= last)
    return source.kinds.is_expression(node)


def is_whole_among_tokens(source: ParsedFile, edit: Edit) -> bool:
    """A macro's arguments are not parsed, so new code with an operator needs a comma or bracket on each side."""
    parsed = parse_snippet(source.language, edit.text)
    if parsed is None:
        return True
    node, text = parsed[0].covering(parsed[1], parsed[1] + len(edit.text)), source.text
    around = text[max(edit.start - 80, 0) : edit.start].rstrip()[-1:], text[edit.end : edit.end + 80].lstrip()[:1]
    return not node.child_by_field_name("operator") or (around[0] in "([{," and around[1] in ")]},")


class _Trial:
    """The file as it would be with these changes."""

    def __init__(self, before: ParsedFile, changes: list[SiteEdit]) -> None:
        self.before = before
        self.edits = in_order([*(edit for change in changes for edit in self._repaired(change)), *extra_edits(changes)])
        self.after = parse(before.language, apply_edits(before.text, self.edits))
        self._regions = Spans([*(change.region for change in changes), *(edit[:2] for edit in extra_edits(changes))])
        self._ends = [edit.end for edit in self.edits]
        self._starts = [edit.start for edit in self.edits]
        self._growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in self.edits)]

    def _repaired(self, change: SiteEdit) -> list[Edit]:
        edit, (start, end), source = change.edit, change.region, self.before
        if change.subject is None:
            return [edit]
        opening, closing = "()" if change.parenthesised else ("", "")
        first = (opening + source.text[start : min(edit.start, start + 1)] + edit.text)[:1]
        if first and first in source.language.spelling.joins_previous:
            statement = source.statement(change.subject)
            if statement.start_byte == start and is_open(source, neighbour(statement, -1)):
                opening = ";" + opening
        inner = opening * (start == edit.start) + edit.text + closing * (end == edit.end)
        around = [Edit(start, start, opening * (start < edit.start)), Edit(end, end, closing * (end > edit.end))]
        return [Edit(edit.start, edit.end, inner), *(each for each in around if each.text)]

    def moved(self, start: int, end: int) -> tuple[int, int]:
        """Where a span is now, with the insertions at its edges."""
        earlier = min(bisect_right(self._ends, start), bisect_left(self._starts, start))
        within = bisect_right(self._ends, end)
        start, end = start + self._growth[earlier], end + self._growth[within]
        start, end = self.after.trim(start, end)
        return start + (start < end and self.after.text[start] == ";"), end

    def neighbours_stay(self, change: SiteEdit) -> bool:
        start, end = change.region
        return self._stays(start - 1, -1) and self._stays(end, 1)

    def in_one_piece(self, change: SiteEdit) -> bool:
        subject = change.subject
        if subject is None or subject.parent is None:
            return True
        start, end = self.moved(*change.region)
        if start == end:  # a statement may go, but no value
            return not self.before.kinds.is_expression(subject) or subject.parent.type == "expression_statement"
        nodes = self.after.exactly(start, end)
        is_token = subject.parent.type in self.before.kinds.token_lists
        if is_token and not is_whole_among_tokens(self.after, Edit(start, end, self.after.text[start:end])):
            return False
        if any(node.has_error or self.after.language.spelling.needs_parens(node) for node in nodes):
            return False
        if subject.parent and subject.parent.type == "expression_statement" and not change.parenthesised:
            if nodes and self.after.kinds.is_expression(nodes[0]) and self._operands_hold(change, nodes[0]):
                return True
            subject = subject.parent  # a statement may become another kind of statement, or several
            start, end = self.moved(*span(subject))
            nodes = self.after.exactly(start, end)
        if nodes and not change.is_emptied and self._is_no_longer_value(subject, nodes):
            return False
        if nodes:
            return self._operands_hold(change, nodes[0])
        return self._is_run(start, end, subject)

    def _is_no_longer_value(self, subject: Node, nodes: list[Node]) -> bool:
        """A carried `{ a }` or an empty `{}` is now a block, or a line break has parted the value from its `return`."""
        opens_statement = self.before.statement(subject).start_byte == subject.start_byte
        if opens_statement or not self.before.kinds.is_expression(subject):
            return False
        code = self.after.of(nodes[0])
        is_block = nodes[0].type in self.after.kinds.blocks and (code == "{}" or code in self.before.of(subject))
        was_returned = subject.parent is not None and subject.parent.type == "return_statement"
        return is_block or (was_returned and self.after.statement(nodes[0]).start_byte == nodes[0].start_byte)

    def _operands_hold(self, change: SiteEdit, node: Node) -> bool:
        """A changed operator takes the same operands."""
        if change.subject is None or not change.subject.child_by_field_name("operator"):
            return not node.has_error
        for operand in change.subject.named_children:
            if operand.end_byte <= change.edit.start or operand.start_byte >= change.edit.end:
                start, end = self.moved(*span(operand))
                if change.parenthesised:
                    start, end = max(start, node.start_byte + 1), min(end, node.end_byte - 1)
                found = self.after.exactly(start, end)
                if not is_comment(operand) and (not found or self.after.language.spelling.needs_parens(found[0])):
                    return False
        return not node.has_error

    def _is_run(self, start: int, end: int, subject: Node) -> bool:
        """Several whole statements or items, where the old one stood among such."""
        language, holder = self.after.language, self.after.covering(start, end)
        parent = subject.parent
        if parent is None or holder.type != parent.type:
            return False
        if parent.type not in language.kinds.blocks | language.kinds.lists and parent.type not in (
            *jsx.TAGS,
            jsx.ELEMENT,
        ):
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
        return _ancestry(self.after, moved) == _ancestry(self.before, token)

    def _token(self, offset: int, step: int) -> Node | None:
        text = self.before.text
        while 0 <= offset < len(text):
            if text[offset].isspace() or text[offset] == ";":  # a `;` may pass to the statement before
                offset += step
                continue
            token = self.before.root.descendant_for_byte_range(offset, offset + 1)
            comment = next((node for node in islice(ancestors(token), 3) if is_comment(node)), None)
            if comment is None:
                return token
            offset = comment.end_byte if step > 0 else comment.start_byte - 1
        return None


def _ancestry(source: ParsedFile, node: Node | None) -> list[str]:
    kinds = [each.type for each in ancestors(node) if each.type not in source.kinds.optional_layers]
    start = max((index for index, kind in enumerate(kinds) if kind in source.kinds.annotations), default=0)
    return kinds[start : start + _DEPTH]
