"""A value that a fix carries over or writes stays one value, and means what it did."""

from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk
from healbot.fixes.plan import brief
from healbot.syntax.edits import Edit
from healbot.syntax.tree import ParsedFile, items, parse_snippet

_ASSOCIATIVE = frozenset(("+", "*", "&&", "||", "and", "or", "|", "&", "??"))


def check_operands(change: Change) -> Iterator[Diagnostic]:
    """`double(a + b)` must not become `a + b * 2`, nor the tuple `a, b` two arguments."""
    for hunk in change.hunks:
        for node in hunk.old.nodes[1:] if hunk.new.text else ():
            if _is_torn(change, hunk, node):
                why = f"`{brief(change.before.of(node))}` needs parentheses to stay one value"
                yield change.reject("changed-structure", hunk, why)
                break
        if hunk.old.roots and hunk.new.roots and (fault := _regrouped(change, hunk)):
            yield change.reject("changed-structure", hunk, fault)


def _regrouped(change: Change, hunk: Hunk) -> str | None:
    """The old code's parts are still there, and the parser now takes them for something else."""
    before, after, kinds, new = change.before, change.after, change.before.kinds, hunk.new.roots[0]
    for old in (*hunk.old.context[:1], *hunk.old.nodes):
        if old.type in kinds.records and old != hunk.old.roots[0] and after.of(new) == before.of(old):
            if new.type in kinds.blocks:
                return f"`{brief(hunk.new.text)}` needs parentheses, or it is a block"
        elif old.type in kinds.labelled and new.type == old.type and hunk.old.roots[0].type in kinds.calls:
            if after.of(new).startswith(before.of(old)) and after.of(new) != before.of(old):
                return f"the keyword `{before.of(old.children[0])}` would pass to another call"
        elif old.type in kinds.bare_tuples and items(old)[0].type in change.language.effects.writes:
            first, last = items(old)[0], items(old)[-1]
            if old == hunk.old.roots[0] and new.type == first.type and before.of(last) in after.of(new):
                return "what follows the comma would become a part of the assigned value"
        elif change.language.compiler.gives_several(old) and _is_wrapped(hunk, before.of(old)):
            return f"`{brief(before.of(old))}` gives several values, which one call cannot wrap"
    return None


def _is_wrapped(hunk: Hunk, text: str) -> bool:
    after = hunk.new.source
    arguments = (each.child_by_field_name("arguments") for each in hunk.new.nodes if each.type in after.kinds.calls)
    return any(after.of(each)[1:-1] in (text, f"({text})") for each in arguments)


def _is_torn(change: Change, hunk: Hunk, old: Node) -> bool:
    before, after, operator = change.before, change.after, old.child_by_field_name("operator")
    is_operation = operator is not None or old.type in before.kinds.operations
    is_argument = is_operation and old.parent is not None and old.parent.type in before.kinds.lists
    if not (is_argument or old.type in before.kinds.bare_tuples) or not change.is_removed(old.parent or old):
        return False
    text = before.of(old)
    start = after.text.find(text, hunk.new.start, hunk.new.end)
    holder = after.covering(start, start + len(text)) if start >= 0 else None
    if holder is None or after.of(holder) == text:
        return False
    if operator is None and is_operation:
        return after.is_code(start, start + 1) and holder.type not in after.kinds.token_lists
    if operator is None:
        is_arguments = holder.parent is not None and holder == holder.parent.child_by_field_name("arguments")
        return is_arguments or (
            holder.type in after.kinds.lists and after.of(holder)[1:-1].strip(" ,\r\n") != text.rstrip(",")
        )
    # In `c + a + b` the grouping differs too, but every operator is the same.
    moved = after.root.descendant_for_byte_range(*(start + at - old.start_byte for at in operator.byte_range))
    chain = (each for each in (holder, *holder.children) if _is_operation(after, each))
    is_mixed = any((each.child_by_field_name("operator") or each).type != operator.type for each in chain)
    is_unary = holder.child_by_field_name("operator") is not None and holder.named_child_count == 1
    return moved is not None and after.is_code(start, start + 1) and (is_mixed or is_unary or operator.type in "-/%")


def check_results(change: Change) -> Iterator[Diagnostic]:
    """`b / double(a)` must not become `b / a * 2`: what takes the place of an operand is one operand."""
    before, after = change.before, change.after
    for hunk in change.hunks:
        for old in (node for node in hunk.old.nodes[1:] if node.type in before.kinds.calls and change.is_removed(node)):
            head, tail = before.text[hunk.old.start : old.start_byte], before.text[old.end_byte : hunk.old.end]
            start, end = hunk.new.start + len(head), hunk.new.end - len(tail)
            is_all = start < end and hunk.new.text.startswith(head) and hunk.new.text.endswith(tail)
            if is_all and old.parent and _is_operation(before, old.parent) and _falls_apart(after, start, end):
                why = f"`{brief(after.text[start:end])}` needs parentheses to stay one value"
                yield change.reject("changed-structure", hunk, why)


def _is_operation(source: ParsedFile, node: Node) -> bool:
    return node.type in source.kinds.operations or node.child_by_field_name("operator") is not None


def _falls_apart(source: ParsedFile, start: int, end: int) -> bool:
    """Alone, the code is one operation, and here it is not. In `a + b + c` the grouping does not matter."""
    parsed = None if source.exactly(start, end) else parse_snippet(source.language, source.text[start:end])
    alone = parsed[0].exactly(parsed[1], parsed[1] + end - start) if parsed else []
    if not alone or not _is_operation(source, alone[0]):
        return False
    holder = source.covering(start, end)
    operations = (each for each in (alone[0], holder, *holder.children) if _is_operation(source, each))
    signs = {(each.child_by_field_name("operator") or each).type for each in operations}
    return len(signs) > 1 or not signs <= _ASSOCIATIVE


def check_spelling(change: Change) -> Iterator[Diagnostic]:
    """Places where the same value, written in another way, is not the same."""
    before, after, spelling = change.before, change.after, change.language.spelling
    for hunk in change.hunks:
        if any(spelling.prints_code(node, before.of) for node in hunk.old.context):
            yield change.doubt("changed-structure", hunk, "the text of this code is printed, and would change")
        if any(_doubles_brace(change, edit) for edit in hunk.edits):
            yield change.reject("changed-structure", hunk, "the new `{` would turn the string's field into plain text")
        new = hunk.new.roots[0] if spelling.binds_receiver and hunk.old.roots and hunk.new.roots else None
        if new and new.type in after.kinds.members and _is_callee(after, new):
            carried = (node for node in hunk.old.nodes[1:] if node.parent and node.parent.type in before.kinds.lists)
            if any(before.of(node) == after.of(new) for node in carried):
                why = f"`{brief(after.of(new))}` would now be called with its object as `this`"
                yield change.doubt("changed-structure", hunk, why)


def _doubles_brace(change: Change, edit: Edit) -> bool:
    before, after = change.before, change.after
    field = before.at(edit.start - 1) if edit.start and edit.text.startswith("{") else None
    if field is None or field.type not in before.kinds.interpolations or field.start_byte != edit.start - 1:
        return False
    return after.at(change.new_offset(field)).type not in after.kinds.interpolations


def _is_callee(source: ParsedFile, node: Node) -> bool:
    return node.parent is not None and node.parent.type in source.kinds.calls and node.parent.children[0] == node
