"""What the new code reads has its value by then, and the function that it calls is not the one that it is in."""

from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.bindings.new_names import role_of
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk
from healbot.syntax.scopes import scopes_of
from healbot.syntax.timing import timing_of
from healbot.syntax.tree import ParsedFile, ancestors, walk


def check_timing(change: Change) -> Iterator[Diagnostic]:
    """The declaration of a new name has run by then, as have those that a function needs which is now called."""
    after, names, timing = change.after, scopes_of(change.after), timing_of(change.after)
    followed: set[Node] = set()
    for hunk in change.hunks:
        uses = list(filter(change.is_new, hunk.new.uses))
        for use in uses:
            bindings = names.lookup(use)
            if not bindings:
                continue
            if timing.is_early(use, bindings) and not _was_early(change, hunk, use):
                why = f"`{after.of(use)}` would be used before its declaration has run"
                yield change.reject("use-before-declaration", hunk, why)
            called = bindings[-1].declaration
            if role_of(after, use) == "(" and called not in followed:
                followed.add(called)
                uses += (node for node in walk(called) if after.is_name(node) and names.is_use(node))


def _was_early(change: Change, hunk: Hunk, use: Node) -> bool:
    before = change.before
    earlier = hunk.old.uses_of(change.after.of(use)) if change.is_written(use) else [before.at(change.old_offset(use))]
    return any(timing_of(before).is_early(old, scopes_of(before).lookup(old)) for old in earlier)


def check_recursion(change: Change) -> Iterator[Diagnostic]:
    """The one place that must keep the old call is the function that stands in for it."""
    before, after, calls = change.before, change.after, change.language.kinds.calls
    for hunk in change.hunks:
        for call in (node for node in (*hunk.new.context, *hunk.new.nodes) if node.type in calls):
            callee = after.callee(call)
            if _is_inside(after, call, callee):
                called = {before.callee(node) for node in (*hunk.old.context, *hunk.old.nodes) if node.type in calls}
                if callee not in called:
                    yield change.reject("recursion", hunk, f"`{callee.rpartition('.')[2]}` would call itself")


def _is_inside(source: ParsedFile, call: Node, callee: str) -> bool:
    owner, _, name = callee.rpartition(".")
    for function in (each for each in ancestors(call) if each.type in source.kinds.functions):
        holder = function if function.child_by_field_name("name") else function.parent or function
        label = holder.child_by_field_name("name") or holder.child_by_field_name("key")
        if label is None or source.of(label) != name:
            continue
        names = scopes_of(source)
        bindings = (
            names.resolve(owner, call) if owner else names.resolve(name, call, source.language.scoping.namespace(label))
        )
        declarations = {each.node.parent for each in bindings if not each.imported}
        if owner in ("self", "this") or (len(bindings) == 1 and not declarations.isdisjoint(ancestors(holder))):
            return True
    return False
