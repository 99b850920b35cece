"""Each new name resolves to an import, an unshadowed global, or a declaration that has run by then."""

from collections.abc import Iterator
from functools import lru_cache

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk
from healbot.syntax.languages.language import is_within
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, arguments_of


def check_new_names(change: Change) -> Iterator[Diagnostic]:
    after, names = change.after, scopes_of(change.after)
    for hunk in change.hunks:
        is_code = hunk.new.text and hunk.new.comments != hunk.new.roots and not names.in_imports.overlap(*hunk.new.span)
        for name in change.needs if is_code else ():
            if not names.resolve(name, hunk.new.holder):
                yield change.reject("undefined-name", hunk, f"the fix uses `{name}`, which is not defined here")
        for use in _new_uses(change, hunk):
            bindings = names.lookup(use)
            is_outer = bindings[0].imported if bindings else change.language.scoping.is_predeclared(after.of(use))
            if is_outer and (supertype := change.project.supertype_with(after, use)):
                why = f"`{after.of(use)}` here is inherited from {supertype}, and is not the one that the fix means"
                yield change.reject("shadowed-name", hunk, why)
            elif bindings:
                yield from _check_bound(change, hunk, use, bindings)
            elif after.of(use) not in change.needs:
                yield from _check_free(change, hunk, use)


def _new_uses(change: Change, hunk: Hunk) -> Iterator[Node]:
    """The names that the fix writes, as opposed to those that it keeps or copies from the old code."""
    for use in filter(change.is_new, hunk.new.uses):
        name = change.after.of(use)
        earlier = hunk.old.uses_of(name)
        is_more = len(hunk.new.uses_of(name)) > len(earlier)
        if is_more and role_of(change.after, use) not in {role_of(change.before, old) for old in earlier}:
            yield use


def role_of(source: ParsedFile, use: Node) -> str:
    """Whether the name is called, owns a member, takes a subscript, or is a plain value."""
    following = source.text[use.end_byte : use.end_byte + 1]
    return following if following in ("(", ".", "[") else ""


@lru_cache(maxsize=64)
def _roles(source: ParsedFile, name: str) -> frozenset[tuple[str, int]]:
    """How the file uses a name, each way with the offset of the declaration that it refers to, or -1."""
    names = scopes_of(source)
    uses = ((use, names.lookup(use)) for use in names.uses(name))
    return frozenset((role_of(source, use), bindings[0].node.start_byte if bindings else -1) for use, bindings in uses)


def _is_used_free(source: ParsedFile, name: str) -> bool:
    return any(declared < 0 for _, declared in _roles(source, name))


def _check_bound(change: Change, hunk: Hunk, use: Node, bindings: list[Binding]) -> Iterator[Diagnostic]:
    after, rules, name, first = change.after, change.language.scoping, change.after.of(use), bindings[0]
    is_own = change.is_written(first.node) and not first.imported
    if not is_own and name not in change.needs and (why := shadowing(after, use, bindings)):
        role = role_of(after, use)
        is_known = change.policy.saw_file and (role, change.old_offset(first.node)) in _roles(change.before, name)
        is_variable = role in ("", "[") and not rules.is_never_run(use, after.of) and not _is_type(use)
        if not (is_known or (change.policy.saw_file and is_variable) or change.is_written(first.node)):
            yield change.reject("shadowed-name", hunk, why)
    if first.imported and rules.may_inherit(use, after.of) and not scopes_of(change.before).uses(name):
        yield change.doubt(
            "shadowed-name", hunk, f"the class may inherit a `{name}`, which would hide the imported one"
        )
    if wildcard := _nearer_wildcard(after, use, first):
        yield change.doubt("shadowed-name", hunk, f"`{name}` may come from {wildcard} here")
    if all(each.imported and each.imported.types_only for each in bindings) and not rules.is_never_run(use, after.of):
        yield change.reject("undefined-name", hunk, f"the file imports `{name}` for its type only")
    elif not is_own and all(_is_conditional(change, each, use) for each in bindings):
        yield change.doubt("undefined-name", hunk, f"`{name}` is defined only under a condition that may not hold here")
    elif all(rules.is_out_of_reach(each.declaration, use) for each in bindings):
        yield change.reject("undefined-name", hunk, f"`{name}` belongs to an instance or a call that this code lacks")
    elif not is_own and _is_deleted(after, use, bindings):
        yield change.doubt("undefined-name", hunk, f"the file deletes `{name}`, which may be gone by then")


def _nearer_wildcard(source: ParsedFile, use: Node, binding: Binding) -> str | None:
    """The module of a wildcard import in a function, which hides the names from outside that function."""
    names = scopes_of(source)
    for each in (each for each in names.wildcards if source.function_of(each.statement)):
        scope, is_enum = names.scope(each.statement), each.module.rpartition(":")[2][:1].isupper()
        if is_within(use, scope) and not is_within(binding.node, scope) and source.of(use)[0].isupper() >= is_enum:
            return each.module
    return None


def _is_deleted(source: ParsedFile, use: Node, bindings: list[Binding]) -> bool:
    return any(
        (each.start_byte < use.start_byte or source.function_of(each) != source.function_of(use))
        and scopes_of(source).lookup(each) == bindings
        for each in _deletions(source, source.of(use))
    )


@lru_cache(maxsize=64)
def _deletions(source: ParsedFile, name: str) -> list[Node]:
    return list(filter(source.language.scoping.unbinds, source.occurrences(name)))


def _is_type(use: Node) -> bool:
    return any(node.type == "type" for node in ancestors(use))


def _is_conditional(change: Change, binding: Binding, use: Node) -> bool:
    guard = change.language.imports.guard if binding.imported else change.language.scoping.condition
    region = guard(binding.declaration)
    return region is not None and not is_within(use, region) and not (binding.imported and binding.imported.types_only)


def shadowing(source: ParsedFile, use: Node, bindings: list[Binding]) -> str | None:
    """Why this name is not the global or the import that a rule or a template means by it."""
    name, imported = source.of(use), bindings[0].imported
    if imported is None:
        is_shared = scopes_of(source).is_shared(name) and not any(each.imported for each in bindings)
        return f"`{name}` here is the file's own, not the one that the fix means" if is_shared else None
    is_alias = imported.member not in ("", "default", name) and source.function_of(imported.statement) is not None
    if is_alias and any(each[1:3] != imported[1:3] for each in scopes_of(source).imports_of(name)):
        return f"`{name}` here is another name for `{imported.member}`, not the one that the fix means"
    if name in source.language.scoping.global_names and name.lower() not in imported.module.lower():
        return f"`{name}` here is imported, and is not the built-in one that the fix means"
    return None


def _check_free(change: Change, hunk: Hunk, use: Node) -> Iterator[Diagnostic]:
    """A name that no declaration or import of the file gives."""
    after, rules, name, names = change.after, change.language.scoping, change.after.of(use), scopes_of(change.after)
    is_known = _is_used_free(change.before, name)
    if (is_known and not rules.is_predeclared(name)) or rules.may_come_from_outside(use):
        return
    sibling = change.project.declaring_sibling(after, change.target.path, name, change.other_files)
    if rules.is_predeclared(name):
        if sibling and not change.policy.saw_file:
            yield change.reject("shadowed-name", hunk, f"`{name}` here is the one of {sibling}, not the built-in one")
        elif keyword := _refused_keyword(after, use):
            yield change.reject("compile-error", hunk, f"`{name}` takes no keyword `{keyword}`")
        elif names.wildcards and not (is_known or rules.is_static or change.policy.saw_file):
            why = f"`{name}` may come from {names.wildcards[0].module} here, and not be the built-in one"
            yield change.doubt("shadowed-name", hunk, why)
    elif name in rules.type_words:
        yield change.doubt("undefined-name", hunk, f"the fix writes the type `{name}` where a value belongs")
    elif names.resolve(name, use, rules.namespace(use), ahead=True):
        yield change.reject("use-before-declaration", hunk, f"`{name}` would be used above the line that declares it")
    elif not (sibling or names.wildcards or rules.may_inherit(use, after.of) or _may_be_package(after, name)):
        why = f"the fix uses `{name}`, which is neither defined nor imported here"
        if not change.policy.trusted:
            yield change.reject("undefined-name", hunk, why)
        elif names.is_declared(name) or (rules.must_be_defined(name) and not _has_unseen_names(change)):
            yield change.doubt("undefined-name", hunk, why)


def _refused_keyword(source: ParsedFile, callee: Node) -> str | None:
    arguments = arguments_of(callee.parent) if callee.parent and role_of(source, callee) == "(" else []
    keywords = (source.of(each.children[0]) for each in arguments if each.type in source.kinds.labelled)
    return next((each for each in keywords if source.language.scoping.refuses_keyword(source.of(callee), each)), None)


def _may_be_package(source: ParsedFile, name: str) -> bool:
    """A Go package may have another name than the last part of its path."""
    names = scopes_of(source)
    is_named_freely = source.language.imports.package_of is not None
    return is_named_freely and any(name in found.module and not names.uses(found.name) for found in names.imports)


@lru_cache(maxsize=1)
def _has_unseen_names(change: Change) -> bool:
    """A file that already uses undefined names gets them in a way that healbot cannot see."""
    before, path = change.before, change.target.path
    needed = filter(change.language.scoping.must_be_defined, before.words)
    free = (name for name in needed if _is_used_free(before, name) and not _may_be_package(before, name))
    return any(not change.project.declaring_sibling(before, path, name) for name in free)
