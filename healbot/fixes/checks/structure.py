"""New code that parses must also compile, and leave the statements around it what they were."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Side
from healbot.fixes.imports.header import is_prologue
from healbot.fixes.plan import brief
from healbot.syntax.tree import ParsedFile, ancestors, items, neighbour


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
    language = source.language
    return sum(
        language.compiler.refuses(node, source.of)
        or (node.type in source.kinds.calls and language.scoping.is_written(node))
        for node in (*side.context, *side.nodes)
    )


def _faults(side: Side) -> set[str]:
    inner = (node for node in side.nodes if node.type in side.source.kinds.functions)
    return {fault for node in (*ancestors(side.holder), *inner) if (fault := _fault(side.source, node))}


@lru_cache(maxsize=256)
def _fault(source: ParsedFile, node: Node) -> str | None:
    """One function may hold thousands of edits."""
    return source.language.compiler.fault(node, source.of)


def check_attributes(change: Change) -> Iterator[Diagnostic]:
    """An attribute that stays when its item is deleted, such as `#[cfg(test)]`, would pass to the next item."""
    before = change.before
    attributes = before.kinds.decorators - change.language.imports.preamble
    for hunk in change.hunks:
        item = hunk.old.roots[0] if hunk.old.roots and hunk.new.text in ("", ";") else None
        if item and before.of(item.parent) == f"{before.of(item)};":
            item = item.parent
        above = neighbour(item, -1) if item and item.type not in attributes and before.in_block(item) else None
        if above and above.type in attributes and not change.is_removed(above) and hunk.old.comments != hunk.old.roots:
            yield change.reject("changed-structure", hunk, f"`{brief(before.of(above))}` would pass to the next item")


def check_prologues(change: Change) -> Iterator[Diagnostic]:
    """A string that becomes the first statement of its block is a docstring or a directive."""
    before, after = change.before, change.after
    for hunk in (each for each in change.hunks if each.old.roots and each.only_deletes):
        string = neighbour(before.statement(hunk.old.roots[-1]), 1)
        is_inner = string is not None and is_prologue(before, string) and not _opens_block(before, string)
        if string and is_inner and _opens_block(after, after.statement(after.at(change.new_offset(string)))):
            yield change.reject("changed-structure", hunk, "the string after it would become a directive or docstring")


def _opens_block(source: ParsedFile, statement: Node) -> bool:
    previous = neighbour(statement, -1)
    return previous is None or previous.is_extra or is_prologue(source, previous)


def check_returns(change: Change) -> Iterator[Diagnostic]:
    """Deleting the call in `return load()` leaves code that parses, and returns nothing."""
    before, void_calls = change.before, change.language.effects.void_calls
    for hunk in () if change.policy.saw_file else change.hunks:
        values = items(hunk.old.roots[0]) if hunk.old.roots and hunk.new.text.strip("; ") == "return" else []
        if any(each.type in before.kinds.calls and not before.callee(each).startswith(void_calls) for each in values):
            yield change.reject("value-used", hunk, "its value is used, so it cannot simply go")


def check_moved_returns(change: Change) -> Iterator[Diagnostic]:
    """A `return` ends a callback. Once that is the body of a loop, it would end the function around it."""
    for hunk in () if change.policy.saw_file else change.hunks:
        (inner, outer), (new_inner, new_outer) = _returns(hunk.old), _returns(hunk.new)
        if (new_outer - outer) & (inner - new_inner):
            yield change.reject("changed-structure", hunk, "a `return` would leave another function than before")


def _returns(side: Side) -> tuple[Counter[str], Counter[str]]:
    """The returns that end a function within this code, and the others."""
    inner, outer = Counter[str](), Counter[str]()
    for node in (each for each in side.nodes if each.type in ("return_statement", "return_expression")):
        function = side.source.function_of(node)
        (inner if function and function.start_byte >= side.start else outer)[side.source.of(node)] += 1
    return inner, outer
