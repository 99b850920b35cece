"""New code that parses must also compile, and leave the code that it carries in one piece."""

from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.fixes.plan import brief
from healbot.syntax.tree import ParsedFile, ancestors, neighbour


def check_compiles(change: Change) -> Iterator[Diagnostic]:
    """What the grammar accepts and the language's compiler does not, such as `await` outside an async function."""
    for hunk in change.hunks:
        if _has_stray_sign(hunk.new) and not _has_stray_sign(hunk.old):
            yield change.reject("syntax-error", None, "the edited file does not parse")
        if (refused := _refused(hunk.new)) and refused > _refused(hunk.old):
            yield change.reject("compile-error", hunk, "the language does not allow the new code in this place")
        if (faults := _faults(hunk.new)) and (faults := faults - _faults(hunk.old)):
            yield change.reject("compile-error", hunk, min(faults))


def _has_stray_sign(side: Side) -> bool:
    """The grammar is shown a letter for every character beyond ASCII, so it takes a curly quote for part of a name."""
    names = (side.source.of(node) for node in side.nodes if "identifier" in node.type and not node.child_count)
    return not side.text.isascii() and any(
        not f"_{sign}".isidentifier() for name in names for sign in name if sign > "~"
    )


def _refused(side: Side) -> int:
    source = side.source
    return sum(source.language.compiler.refuses(node, source.of) for node in (*side.context, *side.nodes))


def _faults(side: Side) -> set[str]:
    inner = (node for node in side.nodes if node.type in side.source.kinds.functions)
    return {fault for node in (*ancestors(side.holder), *inner) if (fault := _fault(side.source, node))}


@lru_cache(maxsize=256)
def _fault(source: ParsedFile, node: Node) -> str | None:
    """One function may hold thousands of edits."""
    return source.language.compiler.fault(node, source.of)


def check_operands(change: Change) -> Iterator[Diagnostic]:
    """`double(a + b)` must not become `a + b * 2`, nor the tuple `a, b` two arguments."""
    for hunk in change.hunks:
        for node in hunk.old.nodes[1:] if hunk.new.text else ():
            if _is_torn(change, hunk, node):
                why = f"`{brief(change.before.of(node))}` needs parentheses to stay one value"
                yield change.reject("changed-structure", hunk, why)
                break


def _is_torn(change: Change, hunk: Hunk, old: Node) -> bool:
    before, after, operator = change.before, change.after, old.child_by_field_name("operator")
    is_argument = operator is not None and old.parent is not None and old.parent.type in before.kinds.lists
    if not (is_argument or old.type in before.kinds.bare_tuples) or not change.is_removed(old.parent or old):
        return False
    text = before.of(old)
    start = after.text.find(text, hunk.new.start, hunk.new.end)
    holder = after.covering(start, start + len(text)) if start >= 0 else None
    if holder is None or after.of(holder) == text:
        return False
    if operator is None:
        is_arguments = holder.parent is not None and holder == holder.parent.child_by_field_name("arguments")
        return is_arguments or (
            holder.type in after.kinds.lists and after.of(holder)[1:-1].strip(" ,\r\n") != text.rstrip(",")
        )
    # In `c + a + b` the grouping differs too, but every operator is the same.
    moved = after.root.descendant_for_byte_range(*(start + at - old.start_byte for at in operator.byte_range))
    chain = (each.child_by_field_name("operator") for each in (holder, *holder.children) if each.child_count)
    is_mixed = any(sign is not None and sign.type != operator.type for sign in chain)
    is_unary = holder.child_by_field_name("operator") is not None and holder.named_child_count == 1
    return moved is not None and after.is_code(start, start + 1) and (is_mixed or is_unary or operator.type in "-/%")


def check_attributes(change: Change) -> Iterator[Diagnostic]:
    """An attribute that stays when its item is deleted, such as `#[cfg(test)]`, would pass to the next item."""
    before = change.before
    attributes = before.kinds.decorators - change.language.imports.preamble
    for hunk in change.hunks:
        item = hunk.old.roots[0] if hunk.old.roots and not hunk.new.text else None
        above = neighbour(item, -1) if item and item.type not in attributes and before.in_block(item) else None
        if above and above.type in attributes and not change.is_removed(above) and hunk.old.comments != hunk.old.roots:
            yield change.reject("changed-structure", hunk, f"`{brief(before.of(above))}` would pass to the next item")
