"""Each name that survives the fix resolves as before."""

from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.syntax.languages.language import Import, enclosing
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.timing import timing_of
from healbot.syntax.tree import ancestors, span

_EDITED, _IMPORTED = -1, -2


def check_survivors(change: Change) -> Iterator[Diagnostic]:
    """Only a name whose declarations the fix touches, or that it carries into another scope, can change meaning."""
    affected: dict[str, Hunk] = {}
    scopes = change.language.scoping.scopes | change.language.kinds.functions
    for hunk in change.hunks:
        affected |= dict.fromkeys((*hunk.old.declared, *hunk.new.declared), hunk)
        if any(node.type in scopes for node in (*hunk.old.nodes, *hunk.new.nodes)):
            for use in hunk.new.uses:
                affected.setdefault(change.after.of(use), hunk)
    comparison = _Comparison(change)
    for name, hunk in affected.items():
        for use in scopes_of(change.after).uses(name):
            yield from comparison.of(use, hunk)


def check_tested_globals(change: Change) -> Iterator[Diagnostic]:
    """`typeof window` is safe where there is no `window`, and `isObject(window)` throws."""
    tests_existence = change.language.scoping.tests_existence

    def reads(side: Side, name: str) -> int:
        return sum(not tests_existence(use, side.source.of) for use in side.uses_of(name))

    for hunk in change.hunks:
        for use in (each for each in hunk.old.uses if tests_existence(each, change.before.of)):
            name = change.before.of(use)
            if not scopes_of(change.before).lookup(use) and reads(hunk.new, name) > reads(hunk.old, name):
                yield change.doubt("undefined-name", hunk, f"the old code allows for `{name}` to be missing")


def check_implicit_names(change: Change) -> Iterator[Diagnostic]:
    """A `this` that moves into a `function`, or out of one, is another object."""
    for name in sorted(change.language.scoping.implicit_names):
        for hunk in (each for each in change.hunks if name in each.old.text and name in each.new.text):
            old, new = (_bound_within(side, name) for side in hunk[:2])
            if len(old) == len(new) and sum(old) != sum(new):
                yield change.doubt("changed-scope", hunk, f"`{name}` would belong to another function")


def _bound_within(side: Side, name: str) -> list[bool]:
    """For each use of the name, whether the function that binds it is a part of this code."""
    source, kinds = side.source, side.source.language.scoping.binds_implicit
    uses = (each for each in side.nodes if source.of(each) == name and (each.type == name or source.is_name(each)))
    owners = (enclosing(use, kinds) for use in uses)
    return [owner is not None and owner.start_byte >= side.start for owner in owners]


class _Comparison:
    def __init__(self, change: Change) -> None:
        self._change, self._old, self._new = change, scopes_of(change.before), scopes_of(change.after)
        self._identities: dict[tuple[bool, Node, int], frozenset[int]] = {}

    def of(self, use: Node, hunk: Hunk) -> Iterator[Diagnostic]:
        """`hunk` is one that touches the name, for when no declaration points at a better one."""
        change, name = self._change, self._change.after.of(use)
        earlier = self._earlier(use, name)
        if not earlier:
            return
        now = self._new.lookup(use)
        same = [old for old in earlier if self._are_same(self._old.lookup(old), now)]
        was = self._old.lookup((same or earlier)[0])
        written = next((each for each in now[:1] + now[-1:] if change.is_written(each.declaration)), None)
        removed = next((each for each in was[:1] + was[-1:] if change.is_removed(each.declaration)), None)
        if written:
            hunk = change.hunk_at(written.node)
        elif removed:
            hunk = change.hunk_at(removed.node, is_old=True)
        if same:
            yield from self._check_same(use, same[0], was, now, hunk)
        elif was and (not now or (removed and not written)):
            if not self._falls_back(name, was, now):
                why = f"`{name}` would no longer be declared where other code still uses it"
                yield change.reject("lost-declaration", hunk, why)
        elif not was and (imported := now[0].imported):
            yield from self._check_imported_over(earlier[0], imported, hunk)
        elif not (change.policy.saw_file and self._is_meant(use, name, was)):
            yield change.reject(
                "name-taken", hunk, f"the new code declares `{name}`, which already means something here"
            )

    def _earlier(self, use: Node, name: str) -> list[Node]:
        """The uses in the old file that this one may be. None if the name is new at this place."""
        change, before = self._change, self._change.before
        if change.is_written(use):
            return [old for old in change.hunk_at(use).old.uses_of(name) if change.is_removed(old)]
        old = before.at(change.old_offset(use))
        return [old] if before.is_name(old) and self._old.is_use(old) else []

    def _are_same(self, was: list[Binding], now: list[Binding]) -> bool:
        if not was or not now:
            return not was and not now
        return not self._identity(was, is_old=True).isdisjoint(self._identity(now, is_old=False))

    def _identity(self, bindings: list[Binding], *, is_old: bool) -> frozenset[int]:
        """Each declaration that stays, by its old offset. Edited ones count as one, and so do imports."""
        change, key = self._change, (is_old, bindings[0].node, len(bindings))
        if key not in self._identities:
            nodes = [each.node for each in bindings]
            if is_old:
                places = {_EDITED if change.is_removed(node) else node.start_byte for node in nodes}
            else:
                places = {_EDITED if change.is_written(node) else change.old_offset(node) for node in nodes}
            self._identities[key] = frozenset(places | {_IMPORTED for each in bindings if each.imported})
        return self._identities[key]

    def _check_same(
        self, use: Node, old: Node, was: list[Binding], now: list[Binding], hunk: Hunk
    ) -> Iterator[Diagnostic]:
        change, rules, name = self._change, self._change.language.scoping, self._change.after.of(use)
        if not now:
            return
        if timing_of(change.after).is_early(use, now) and not timing_of(change.before).is_early(old, was):
            yield change.reject(
                "use-before-declaration", hunk, f"`{name}` would be used before its declaration has run"
            )
        if (
            not rules.hoists(was[0].declaration)
            or rules.hoists(now[0].declaration)
            or not rules.ready_at(was[0].declaration)
        ):
            return
        # `var` became `let` or `const`, which cannot be read early, and is made anew in each turn of a loop.
        if timing_of(change.after).is_early(use, now):
            why = f"`{name}` is used above its declaration, which only `var` allows"
            yield change.reject("use-before-declaration", hunk, why)
        declaration, function = now[0].declaration, change.after.function_of(now[0].node)
        around = (node for node in ancestors(declaration) if not function or node.start_byte > function.start_byte)
        is_shared = change.after.function_of(use) != function or not declaration.child_by_field_name("value")
        if is_shared and any(node.type in change.language.effects.loops for node in around):
            yield change.doubt("changed-scope", hunk, f"`{name}` would be a new variable in each turn of the loop")

    def _falls_back(self, name: str, was: list[Binding], now: list[Binding]) -> bool:
        """An import may go where the language, the package or a wildcard gives the same name."""
        change, imported = self._change, was[0].imported
        if now or imported is None:
            return False
        is_covered = any(each.module == imported.module for each in self._new.imports_of("*"))
        return is_covered or change.language.scoping.is_predeclared(name)

    def _is_meant(self, use: Node, name: str, was: list[Binding]) -> bool:
        """One who read the file may declare a name that was missing, or use a new variable in code of their own."""
        return self._change.is_written(use) or not (was or self._change.language.scoping.is_predeclared(name))

    def _check_imported_over(self, old: Node, imported: Import, hunk: Hunk) -> Iterator[Diagnostic]:
        """A new import gives its meaning to a name that the file already used without one."""
        change, rules, name = self._change, self._change.language.scoping, imported.name
        if change.target.matched.overlap(*span(old)) or any(
            each.module == imported.module for each in self._old.wildcards
        ):
            return
        if sibling := change.project.declaring_sibling(change.before, change.target.path, name):
            yield change.reject(
                "name-taken", hunk, f"the import would hide the `{name}` of {sibling}, which this file uses"
            )
        elif change.target.lacks_pattern or change.policy.knows_rule:
            return
        elif rules.is_predeclared(name) and name.lower() not in imported.module.lower():
            yield change.reject(
                "name-taken", hunk, f"the import would hide the built-in `{name}`, which this file uses"
            )
        elif self._old.wildcards:
            why = f"the import may hide a `{name}` that this file gets from {self._old.wildcards[0].module}"
            yield change.doubt("name-taken", hunk, why)
