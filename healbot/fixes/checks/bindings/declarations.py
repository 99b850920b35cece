"""What a fix declares takes no name that is in use, and what it leaves declared still compiles."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk
from healbot.syntax.languages.language import is_within
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors


def check_declarations(change: Change) -> Iterator[Diagnostic]:
    for hunk in change.hunks:
        for name, bindings in hunk.new.declared.items():
            earlier = hunk.old.declared.get(name, [])
            is_blank = name == "_" and (
                change.language.scoping.is_static or not scopes_of(change.after).imports_of(name)
            )
            if name in ("", "*") or is_blank:
                continue
            if any(_clashes(change.after, name, each) for each in bindings):
                if not any(_clashes(change.before, name, each) for each in earlier):
                    yield change.reject("name-taken", hunk, f"`{name}` would be declared twice")
            elif not earlier and _overwrites(change, hunk, name, bindings[0]):
                why = f"the new code declares `{name}`, which already means something here"
                yield change.reject("name-taken", hunk, why)
            is_shared = (
                not earlier
                and scopes_of(change.after).scope(bindings[0].declaration.parent or bindings[0].node).parent is None
            )
            if is_shared and change.language.imports.package_of:
                sibling = change.project.declaring_sibling(change.after, change.target.path, name, change.other_files)
                if sibling and name != "init":
                    yield change.reject("name-taken", hunk, f"{sibling} declares `{name}` for the whole package")


def _neighbours(source: ParsedFile, name: str, binding: Binding) -> list[Binding]:
    """The bindings of the name in the same scope, this one among them."""
    namespace = "" if binding.imported else source.language.scoping.namespace(binding.node)
    place = binding.node
    if not binding.imported and not source.language.scoping.is_outside(scopes_of(source).scope(place), place):
        place = scopes_of(source).scope_of(place, binding.declaration)
    return scopes_of(source).resolve(name, place, namespace, ahead=True)


def _clashes(source: ParsedFile, name: str, binding: Binding) -> bool:
    """The language refuses this declaration beside another one of the name."""
    rules, names, own = source.language.scoping, scopes_of(source), binding.declaration
    for other in _neighbours(source, name, binding)[:8]:
        first, second = sorted((other.declaration, own), key=lambda node: node.start_byte)
        is_separate = rules.is_static and binding.imported and other.imported  # by namespace, or by a condition
        is_allowed = rules.assigns(second) or (rules.may_repeat(first) and rules.may_repeat(second))
        if other.node != binding.node and not is_allowed and not is_separate and not rules.merges(first, second):
            return True
    scope = names.scope_of(binding.node, own)
    function = source.function_of(scope)
    if binding.imported or rules.may_repeat(own) or function is None or scope.parent is None:
        return False
    # A function's body cannot declare its parameters again, and in Java no local may hide another.
    outer = names.resolve(name, scope.parent, rules.namespace(binding.node))
    if not outer or source.function_of(outer[0].node) is None:
        return False
    is_parameter = scope.parent == function and names.scope_of(outer[0].node, outer[0].declaration) == function
    return is_parameter or (not rules.locals_may_shadow and source.function_of(outer[0].node) == function)


def _overwrites(change: Change, hunk: Hunk, name: str, binding: Binding) -> bool:
    """Where a name may be bound again, as in Python, the new binding replaces a value that is still to be read."""
    after, rules, names = change.after, change.language.scoping, scopes_of(change.after)
    if rules.assigns(binding.declaration) and (change.policy.saw_file or _is_at_hand(change, hunk, name)):
        return False
    neighbours = _neighbours(after, name, binding)
    kept = next((each for each in neighbours if not change.is_written(each.node)), None)
    if kept is None or rules.namespace(binding.node) or rules.merges(kept.declaration, binding.declaration):
        return False
    if binding.imported and kept.imported:
        is_other = (binding.imported[1:3] != kept.imported[1:3]) and bool(
            binding.imported.member or kept.imported.member
        )
        return is_other and binding.declaration.parent == kept.declaration.parent and not rules.is_static
    if binding.imported and kept.declaration.child_by_field_name("body") and not rules.is_static:
        return True  # a function or class of the name, above or below
    scope, function = (
        names.scope(binding.declaration.parent or binding.node),
        after.function_of(binding.declaration.parent or binding.node),
    )
    loops = [node for node in ancestors(binding.declaration) if node.type in change.language.effects.loops]
    is_rebound = False
    for node in after.occurrences(name, scope.start_byte, scope.end_byte):
        if change.is_written(node) or names.in_imports.overlap(*node.byte_range):
            continue
        is_later = node.start_byte > binding.node.start_byte
        if names.binder(node):
            is_rebound |= is_later and names.lookup(node) == neighbours
        elif not names.is_use(node) or not any(
            each.node == kept.node for each in names.resolve(name, node, ahead=True)
        ):
            continue
        elif (
            (is_later and not is_rebound)
            or after.function_of(node) != function
            or (loops and is_within(node, loops[0]) and not is_within(kept.node, loops[0]))
        ):
            return True
    return (
        function is None
        and not is_rebound
        and not rules.is_static
        and binding.declaration.child_by_field_name("body") is not None
    )


def _is_at_hand(change: Change, hunk: Hunk, name: str) -> bool:
    """A template that assigns a name from the code that it matched means that variable."""
    function = change.before.function_of(hunk.old.holder)
    parameters = function.child_by_field_name("parameters") if function else None
    is_matched = parameters is not None and change.target.matched.overlap(*parameters.byte_range)
    in_parameters = is_matched and parameters and any(change.before.occurrences(name, *parameters.byte_range))
    return bool(hunk.old.uses_of(name) or in_parameters or name in change.spelt or name in change.needs)


def check_keys(change: Change) -> Iterator[Diagnostic]:
    """No property, attribute, keyword argument or method is given twice, and a shorthand property keeps its key."""
    before, after = change.before, change.after
    for hunk in change.hunks:
        new = {key: node for node in (*hunk.new.context[:2], *hunk.new.nodes) if (key := _key(after, node))}
        old = (
            {key: node for node in (*hunk.old.context[:2], *hunk.old.nodes) if (key := _key(before, node))}
            if new
            else {}
        )
        for key, node in new.items():
            if key not in old and node.parent and _keys_in(after, node.parent)[key] > 1:
                yield change.reject("name-taken", hunk, f"`{key}` is there already")
        lost = [node for key, node in old.items() if key not in new and "shorthand" in node.type]
        is_renamed = lost and any("shorthand" in node.type for key, node in new.items() if key not in old)
        if is_renamed and not scopes_of(before).in_imports.overlap(*lost[0].byte_range):
            why = f"it changes the key of the shorthand property `{before.of(lost[0])}` too"
            yield change.doubt("renamed", hunk, why)
        for key in (key for key, node in old.items() if key not in new and node.type in before.kinds.pairs):
            if _is_renamed_variable(change, key):
                why = f"it renames the key `{key}` along with the variable, and other code may read that key"
                yield change.doubt("renamed", hunk, why)


@lru_cache(maxsize=64)
def _is_renamed_variable(change: Change, name: str) -> bool:
    names = scopes_of(change.before)
    return any(names.binder(each) and change.is_removed(each) for each in change.before.occurrences(name)) and (
        not scopes_of(change.after).is_declared(name)
    )


def _key(source: ParsedFile, node: Node) -> str | None:
    """The name of a property, attribute, keyword argument or method."""
    kind = node.type
    if kind in source.kinds.pairs:
        return source.of(node.children[0]).strip("'\"")
    name = node.child_by_field_name("name") if kind in source.kinds.functions else None
    is_accessor = name is not None and node.children[0].type in ("get", "set", "static")
    if name and name.type in source.kinds.keys and not is_accessor:
        return source.of(name)
    return source.of(node) if kind.startswith("shorthand") else None


@lru_cache(maxsize=16)
def _keys_in(source: ParsedFile, holder: Node) -> Counter[str | None]:
    # At the top of a file, methods of one name belong to different types.
    return Counter(_key(source, child) for child in holder.named_children if holder.parent)


def check_constants(change: Change) -> Iterator[Diagnostic]:
    """Nothing is assigned to a constant, whether the fix writes the constant or the assignment."""
    after, rules, names = change.after, change.language.scoping, scopes_of(change.after)
    assigned = (after.of(use) for hunk in change.hunks for use in hunk.new.uses if rules.is_written(use))
    for name in dict.fromkeys((*assigned, *(name for hunk in change.hunks for name in hunk.new.declared))):
        now = _assigned_constants(after, name)
        for use in now if now and len(now) > len(_assigned_constants(change.before, name)) else ():
            hunk = change.hunk_at(use if change.is_written(use) else names.lookup(use)[0].node)
            yield change.reject("assigned-constant", hunk, f"`{name}` is assigned again, so it cannot be a constant")


def check_captures(change: Change) -> Iterator[Diagnostic]:
    """In Java, code that moves into a lambda can no longer use a local variable that changes."""
    after, rules, names = change.after, change.language.scoping, scopes_of(change.after)
    for hunk in change.hunks if rules.captures_only_final else ():
        for use in hunk.new.uses:
            name, bindings = after.of(use), names.lookup(use)
            owner = after.function_of(bindings[0].node) if bindings else None
            is_local = owner is not None and after.statement(bindings[0].node).type != "field_declaration"
            if owner is None or not is_local or owner == after.function_of(use):
                continue
            writes = (each for each in after.occurrences(name, *owner.byte_range) if rules.is_written(each))
            declaration = bindings[0].declaration
            lacks_value = rules.ready_at(declaration) and not declaration.child_by_field_name("value")
            if not lacks_value and any(names.lookup(each) == bindings for each in writes):
                yield change.reject("compile-error", hunk, f"`{name}` is assigned again, so a lambda cannot use it")


def _assigned_constants(source: ParsedFile, name: str) -> list[Node]:
    names, rules = scopes_of(source), source.language.scoping
    assigned = (use for use in source.occurrences(name) if rules.is_written(use) and names.is_use(use))
    return [use for use in assigned if any(rules.is_constant(each.declaration) for each in names.lookup(use)[:1])]


def check_unused(change: Change) -> Iterator[Diagnostic]:
    """In Go, a local variable or an import that nothing uses stops the build."""
    suspects: dict[str, list[Hunk]] = {}
    for hunk in change.hunks if change.language.compiler.refuses_unused else ():
        for name in {*map(change.before.of, hunk.old.uses), *hunk.new.declared} - {"", "*", "_"}:
            suspects.setdefault(name, []).append(hunk)
    for name, hunks in suspects.items():
        now = _unused(change.after, name)
        if len(now) > len(_unused(change.before, name)) if now else False:
            for hunk in (each for each in hunks if any(is_within(each.new.holder, scope) for scope in now)):
                yield change.reject("unused-variable", hunk, f"`{name}` would be left unused, which stops the build")


def _unused(source: ParsedFile, name: str) -> list[Node]:
    """The scopes that declare or import the name and never read it."""
    names, language = scopes_of(source), source.language
    declared = {each.node: source.root for each in names.imports_of(name) if name in source.words}
    for node in source.occurrences(name):
        binder = names.binder(node)
        if binder and binder.type not in language.compiler.may_be_unused and names.scope_of(node, binder).parent:
            declared[names.resolve(name, node, ahead=True)[0].node] = names.scope_of(node, binder)
    for use in source.occurrences(name) if declared else ():
        is_read = not (
            names.binder(use) or names.in_imports.overlap(*use.byte_range) or language.scoping.is_written(use)
        )
        if is_read and (bindings := names.lookup(use)):
            declared.pop(names.resolve(name, bindings[0].node, ahead=True)[0].node, None)
    return list(declared.values())
