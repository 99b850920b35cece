"""Whether new code that parses also makes sense where it stands: to the compiler, and among the file's names."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, walk


class Region(NamedTuple):
    source: ParsedFile
    start: int
    end: int

    @property
    def holder(self) -> Node:
        return self.source.covering(self.start, self.end)

    def nodes(self) -> list[Node]:
        """The named nodes that touch the place, up to its statement and the one above, which may be its `if`."""
        if self.start == self.end or self.holder.parent is None:
            return list(self._under(self.source.root))
        above = list(takewhile(lambda node: not self.source.in_block(node), ancestors(self.holder)))
        top = (above[-1].parent or above[-1]) if above else self.holder
        return [*above[1:], *[top] * bool(above), *self._under(self.holder)]

    def _under(self, node: Node) -> Iterator[Node]:
        if self.start == self.end:
            return
        # A block may hold thousands of statements, of which only a few are looked at.
        child = node.first_child_for_byte(self.start)
        yield node
        while child and child.start_byte < self.end:
            yield from (each for each in walk(child) if each.is_named)
            child = child.next_sibling


def check_sense(old: Region, new: Region) -> None:
    before, after = old.nodes(), new.nodes()
    if _refused(new.source, after) > _refused(old.source, before):
        raise DeclinedError("compile-error", "the language does not allow the new code in this place")
    if faults := _faults(new) - _faults(old):
        raise DeclinedError("compile-error", min(faults))
    declared = {old.source.of(node): node for node in _declarations(old.source, before)}
    declarations = _declarations(new.source, after)
    for name in declared.keys() - {new.source.of(node) for node in declarations}:
        is_built_in = name in new.source.language.scoping.global_names
        if not is_built_in and _unbound(new.source, name) > _unbound(old.source, name):
            raise DeclinedError(
                "lost-declaration", f"`{name}` would no longer be declared, and other code still uses it"
            )
    for node in declarations:
        name = new.source.of(node)
        if name in declared:
            _check_redeclared(old.source, declared[name], new.source, node)
        elif name != "_":
            _check_free(old, before, new, node)
    keys = {_key(old.source, node) for node in before}
    for node in after:
        key = _key(new.source, node)
        if key and key not in keys and node.parent and _keys_in(new.source, node.parent)[key] > 1:
            raise DeclinedError("compile-error", f"`{key}` is there already")
    called = {old.source.callee(node) for node in before if node.type in old.source.kinds.calls}
    for node in after:
        if node.type in new.source.kinds.calls and new.source.callee(node) not in called:
            _check_recursion(new.source, node)


def _refused(source: ParsedFile, nodes: list[Node]) -> int:
    return sum(source.language.compiler.refuses(node, source.of) for node in set(nodes))


def _faults(place: Region) -> set[str]:
    return {fault for node in ancestors(place.holder) if (fault := _fault(place.source, node))}


@lru_cache(maxsize=256)
def _fault(source: ParsedFile, node: Node) -> str | None:
    """One function may hold thousands of edits."""
    return source.language.compiler.fault(node, source.of)


@lru_cache(maxsize=16)
def _unbound(source: ParsedFile, name: str) -> int:
    names = scopes_of(source)
    return sum(not names.resolve(name, use) for use in names.uses(name))


def _key(source: ParsedFile, node: Node) -> str | None:
    """The name of a property, attribute, keyword argument or method."""
    name = node.child_by_field_name("name")
    if node.type in source.kinds.functions and name and name.type in source.kinds.keys:
        return source.of(name)
    return source.of(node.children[0]).strip("'\"") if node.type in source.kinds.pairs else None


@lru_cache(maxsize=16)
def _keys_in(source: ParsedFile, holder: Node) -> Counter[str | None]:
    # At the top of a file, methods of one name belong to different types.
    return Counter(_key(source, child) for child in holder.named_children if holder.parent)


def _declarations(source: ParsedFile, nodes: list[Node]) -> list[Node]:
    """The names that these nodes declare or import."""
    names, found = scopes_of(source), []
    for node in filter(source.is_name, nodes):
        bindings = names.resolve(source.of(node), node) if names.in_imports.overlap(*node.byte_range) else ()
        if names.binder(node) or any(each.node.end_byte == node.end_byte for each in bindings):
            found.append(node)
    return found


def _check_free(old: Region, before: list[Node], new: Region, declared: Node) -> None:
    """A new declaration takes over no name that is in use."""
    name, names = new.source.of(declared), scopes_of(old.source)
    binder = scopes_of(new.source).binder(declared)
    scope = scopes_of(new.source).scope_of(declared, binder) if binder else new.source.root
    if scope.parent and scope.start_byte >= new.start:
        taken = any(old.source.is_name(node) and old.source.of(node) == name for node in before)
    else:
        around = names.scope(old.holder)
        taken = bool(names.resolve(name, old.holder)) and any(old.source.occurrences(name, *around.byte_range))
    if taken:
        raise DeclinedError("name-taken", f"the new code declares `{name}`, which already means something here")


def _check_redeclared(before: ParsedFile, old: Node, after: ParsedFile, new: Node) -> None:
    """As when `var` becomes `let` or `const`."""
    language, name, names = after.language, after.of(new), scopes_of(after)
    was, now = scopes_of(before).binder(old), names.binder(new)
    if was is None or now is None:
        return
    narrows = language.scoping.hoists(was) and not language.scoping.hoists(now)
    freezes = language.scoping.is_constant(now) and not language.scoping.is_constant(was)
    if not (narrows or freezes):
        return
    uses = _uses(after, new)
    if freezes and any(map(language.scoping.is_written, uses)):
        raise DeclinedError("assigned-constant", f"`{name}` is assigned again, so it cannot be a constant")
    early = any(use.start_byte < new.start_byte and after.function_of(use) == after.function_of(new) for use in uses)
    if narrows and (early or len(scopes_of(before).resolve(name, old)) > 1 or len(uses) != len(_uses(before, old))):
        raise DeclinedError(
            "name-taken", f"`{name}` is declared twice, or is used where the new declaration does not reach"
        )


def _uses(source: ParsedFile, declared: Node) -> list[Node]:
    name, names = source.of(declared), scopes_of(source)
    bindings, top = names.resolve(name, declared), source.function_of(declared) or source.root
    near = source.occurrences(name, top.start_byte, top.end_byte)
    return [use for use in near if not names.binder(use) and names.resolve(name, use) is bindings]


def _check_recursion(source: ParsedFile, call: Node) -> None:
    """The one place that must keep the old call is the function that stands in for it."""
    owner, _, name = source.callee(call).rpartition(".")
    for function in (each for each in ancestors(call) if each.type in source.kinds.functions):
        holder = function if function.child_by_field_name("name") else function.parent or function
        label = holder.child_by_field_name("name") or holder.child_by_field_name("key")
        if source.of(label) != name:
            continue
        declarations = {
            each.node.parent for each in scopes_of(source).resolve(owner or name, call) if not each.imported
        }
        if owner in ("self", "this") or not declarations.isdisjoint(ancestors(holder)):
            raise DeclinedError("recursion", f"`{name}` would call itself")


def check_not_shadowed(source: ParsedFile, name: str, place: Node) -> None:
    """A template that names a global or an import does not mean a variable of the same name."""
    names = scopes_of(source)
    bindings = names.resolve(name, place)
    if not bindings:
        return
    imported = bindings[0].imported
    if imported is None and names.binder(bindings[0].node) and names.is_shared(name):
        raise DeclinedError("shadowed-name", f"`{name}` here is the file's own, not the one that the fix means")
    if imported and name in source.language.scoping.global_names and name.lower() not in imported.module.lower():
        raise DeclinedError(
            "shadowed-name", f"`{name}` here is imported, and is not the built-in one that the fix means"
        )
