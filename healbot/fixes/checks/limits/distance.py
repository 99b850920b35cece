"""An edit changes only what has to do with the violation."""

from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.syntax.edits import Spans
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, span, walk

_NEAR_LINES = 5


def check_distance(change: Change) -> Iterator[Diagnostic]:
    """A change is at a violation, close to it in its function, an import, or about a name that one of those uses."""
    if change.policy.trusted or change.target.lacks_pattern:
        return
    before, violating = change.before, change.violating
    near = Spans(each for statement in violating for each in _surroundings(before, statement))
    functions = Spans(span(function) for each in violating if (function := _outermost_function(before, each)))
    far = [hunk for hunk in change.hunks if not _is_near(change, hunk, near) and not _is_incidental(hunk)]
    close = [hunk for hunk in change.hunks if hunk not in far] if len(far) < 100 else []
    related = {name for hunk in close for name in _variables(hunk.old) | _variables(hunk.new)}
    related |= {before.of(node) for each in violating for node in walk(each) if _is_variable(before, node)}
    redeclared = {name for hunk in close for name in hunk.old.declared.keys() ^ hunk.new.declared.keys()}
    for hunk in far:
        used = _variables(hunk.old) | _variables(hunk.new)
        declared = hunk.old.declared.keys() | hunk.new.declared.keys()
        is_local = functions.overlap(*hunk.old.span) and not related.isdisjoint(used | _statement_variables(hunk))
        if not (is_local or related & declared or redeclared & used):
            yield change.reject("far-change", hunk, "it changes code that is far from the violation")


def _surroundings(source: ParsedFile, statement: Node) -> Iterator[tuple[int, int]]:
    """The statement with its lines, the heads of the blocks around it, and a few more lines of its function."""
    lines, (start, end) = source.lines, span(statement)
    yield lines.start(start), lines.end(end)
    for node in ancestors(statement.parent):
        if body := node.child_by_field_name("body") or next((c for c in node.children[-1:] if c.type == "block"), None):
            yield node.start_byte, body.start_byte
    if function := source.function_of(statement):
        for _ in range(_NEAR_LINES):
            start, end = lines.start(max(lines.start(start) - 1, 0)), lines.after(end)
        yield max(start, function.start_byte), min(lines.end(end), function.end_byte)


def _outermost_function(source: ParsedFile, node: Node) -> Node | None:
    return next((each for each in reversed([*ancestors(node)]) if each.type in source.kinds.functions), None)


def _is_near(change: Change, hunk: Hunk, near: Spans) -> bool:
    if hunk.old.text:
        return near.overlap(*hunk.old.span)
    # An insertion after a Python function's last line is a part of it only if it is indented.
    start, is_inside = hunk.edits[0].start, change.after.function_of(hunk.new.holder) is not None
    return near.overlap(start - 1, start + 1 if is_inside else start) or (is_inside and near.overlap(start - 2, start))


def _is_incidental(hunk: Hunk) -> bool:
    """Only imports and white space change."""
    old, new = ([token for token in _tokens(side) if not _in_import(side.source, token)] for side in hunk[:2])
    return list(map(hunk.old.source.of, old)) == list(map(hunk.new.source.of, new))


def _in_import(source: ParsedFile, token: Node) -> bool:
    return scopes_of(source).in_imports.overlap(*span(token))


def _tokens(side: Side) -> list[Node]:
    return [node for root in side.roots for node in walk(root) if not node.child_count]


def _is_variable(source: ParsedFile, node: Node) -> bool:
    return source.is_name(node) and scopes_of(source).is_declared(source.of(node))


def _variables(side: Side) -> set[str]:
    return {side.source.of(node) for node in side.names if _is_variable(side.source, node)}


def _statement_variables(hunk: Hunk) -> set[str]:
    source = hunk.old.source
    around = hunk.old.context[-1:] if hunk.old.context and not hunk.old.context[-1].child_by_field_name("body") else []
    return {source.of(node) for each in around for node in walk(each) if _is_variable(source, node)}


def check_imports(change: Change) -> Iterator[Diagnostic]:
    """An import comes for code that the edit writes, and goes with code that it removes."""
    if change.policy.trusted or change.target.lacks_pattern:
        return
    old, new = scopes_of(change.before), scopes_of(change.after)
    was, now = ({each[:3] for each in names.imports} for names in (old, new))
    matched = {each.name for each in old.imports if change.target.matched.overlap(*span(each.statement))}
    for found in (each for each in old.imports if each[:3] not in now and each.name not in matched):
        hunk = change.hunk_at(found.node, is_old=True)
        if not found.name:
            yield change.reject("lost-statement", hunk, f"it loses the import of {found.module}")
        elif found.name != "*" and not _has_changed_use(change, found):
            yield change.reject("far-change", hunk, f"it changes the import of `{found.name}`, which is unrelated")
    for found in (each for each in new.imports if each[:3] not in was and not each.name and not matched):
        why = f"it imports {found.module} only for its effects"
        yield change.reject("far-change", change.hunk_at(found.node), why)


def _has_changed_use(change: Change, found: Import) -> bool:
    """Some statement that uses the import is edited, or holds a violation."""
    statements = (change.before.statement(use) for use in scopes_of(change.before).uses(found.name))
    return any(each in change.violating or change.is_removed(each) for each in statements)
