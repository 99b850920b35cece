"""Names that pass between the project's files: exported ones stay, and imported ones exist."""

import posixpath
from collections.abc import Iterator

from tree_sitter import Node

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.fixes.checks.hunks import Hunk, Side
from healbot.syntax.languages.language import Import, is_within
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import walk


def check_exports(change: Change) -> Iterator[Diagnostic]:
    before, after, path = change.before, change.after, change.target.path
    for hunk in change.hunks:
        lost = [name for name in _exports(hunk.old) if not scopes_of(after).exports(name)]
        gained = hunk.new.declared.keys() - hunk.old.declared.keys()
        for name in lost:
            is_import = bool(scopes_of(before).imports_of(name))
            if users := change.project.users_of(before, path, name, change.other_files):
                more = f" and {len(users) - 1} more" if users[1:] else ""
                why = f"`{name}` would no longer be exported, and {users[0]}{more} still uses it"
                yield change.reject("changed-export", hunk, why, users)
            elif _is_listed(change, name):
                yield change.reject("changed-export", hunk, f"`{name}` would be gone, and `__all__` still lists it")
            elif is_import and not change.language.scoping.marks_exports:
                if posixpath.basename(path).startswith("__init__.") and not change.policy.saw_file:
                    yield change.doubt("changed-export", hunk, f"the package would no longer offer `{name}`")
            elif gained or _exports(hunk.new):
                yield change.doubt(
                    "changed-export", hunk, f"it renames `{name}`, and other code may know it by that name"
                )
            elif change.language.scoping.marks_exports:
                yield change.reject("changed-export", hunk, f"`{name}` would no longer be exported")
        for name in () if change.policy.saw_file else _renamed(change, hunk):
            if name not in lost:
                yield change.doubt("renamed", hunk, f"it renames `{name}`, and other code may know it by that name")


def check_methods(change: Change) -> Iterator[Diagnostic]:
    """A method keeps its name while other files still call one of that name."""
    before = change.before
    for hunk in change.hunks:
        functions = (node for node in (*hunk.old.context[:1], *hunk.old.nodes) if node.type in before.kinds.functions)
        labels = (label for each in functions if (label := each.child_by_field_name("name")))
        for name in (before.of(each) for each in labels if each.type in before.kinds.keys and change.is_removed(each)):
            is_gone = name not in map(change.after.of, hunk.new.nodes)
            if is_gone and (callers := change.project.callers_of(change.target.path, name, change.other_files)):
                why = f"the method `{name}` would be gone, and {callers[0]} still uses one of that name"
                yield change.doubt("renamed", hunk, why)._replace(related=tuple(callers))


def _exports(side: Side) -> list[str]:
    source, names = side.source, scopes_of(side.source)
    if not side.roots or (source.function_of(side.roots[0].parent or side.holder) and "exports" not in source.words):
        return []
    # `export` is a part of the statement around a declaration, so the whole of a small statement is searched.
    tokens = (node for root in side.roots for node in walk(root) if not node.child_count)
    words = (token for token in tokens if "identifier" in token.type or token.type == "default")
    return list(dict.fromkeys(source.of(token) for token in words if names.is_export(token)))


def _is_listed(change: Change, name: str) -> bool:
    after = change.after
    lists = (after.of(after.statement(after.at(start))) for start in after.words.get("__all__", ()))
    return any(f"{quote}{name}{quote}" in text for text in lists for quote in "'\"")


def _renamed(change: Change, hunk: Hunk) -> list[str]:
    """A declaration that gets another name, unless it is a local variable of which no mention is left."""
    is_one_name = len(hunk.old.nodes) == len(hunk.new.nodes) and hunk.old.declared and hunk.new.declared
    pairs = zip(hunk.old.names, hunk.new.names, strict=False) if is_one_name else ()
    own = {each.node for bindings in hunk.old.declared.values() for each in bindings if not each.imported}
    renamed = ((change.before.of(old), new) for old, new in pairs if old in own)
    return [name for name, new in renamed if name not in hunk.new.declared and not _is_private(change, name, new)]


def _is_private(change: Change, old_name: str, new: Node) -> bool:
    """Callers may give a parameter by its name, a string may hold it, and an inner declaration may hide the new one."""
    after, names = change.after, scopes_of(change.after)
    scope = names.scope_of(new, names.binder(new) or new)
    function = after.function_of(scope)
    body = function.child_by_field_name("body") if function else None
    if body is None or not is_within(new, body) or scope.type in change.language.scoping.closed_scopes:
        return False
    is_mentioned = any(body.start_byte <= start < body.end_byte for start in after.words.get(old_name, ()))
    return not is_mentioned and all(map(change.is_written, after.occurrences(after.of(new), *body.byte_range)))


def check_imported_names(change: Change) -> Iterator[Diagnostic]:
    """What the fix takes from a module of the project, by import or as its member, is something that it offers."""
    after, path, known = change.after, change.target.path, scopes_of(change.before)
    for hunk in change.hunks:
        imports = [each.imported for bindings in hunk.new.declared.values() for each in bindings if each.imported]
        wanted = [
            (found, found.member, False)
            for found in imports
            if found.member not in ("", "*") and all(found[:3] != old[:3] for old in known.imports_of(found.name))
        ]
        members = (node for node in hunk.new.nodes if node.type in after.kinds.members and change.is_written(node))
        wanted += (each for node in members if (each := _member_of_module(change, hunk, node)))
        for found, name, is_member in wanted:
            if files := change.project.lacking(found, path, name, change.other_files, is_member=is_member):
                yield change.reject("missing-export", hunk, f"{files[0]} offers no `{name}`", files)
        for owner, name in _paths(change, hunk):
            if files := change.project.silent_on(owner, path, name, change.other_files):
                yield change.reject("missing-export", hunk, f"{files[0]} offers no `{name}`", files)


def _paths(change: Change, hunk: Hunk) -> Iterator[tuple[str, str]]:
    """Each new name behind an owner that is no variable or import, such as `cart::total`, with that owner."""
    after, names = change.after, scopes_of(change.after)
    for member in filter(after.is_member, hunk.new.nodes) if change.language.scoping.is_static else ():
        owner = (member.parent or member).children[0]
        is_new = change.is_written(member) and after.of(member) not in map(change.before.of, hunk.old.nodes)
        bindings = names.lookup(owner) if is_new and after.is_name(owner) else []
        is_module = all(each.declaration.type in change.language.imports.scopes for each in bindings)
        if is_new and is_module and "identifier" in owner.type:
            yield after.of(owner), after.of(member)


def _member_of_module(change: Change, hunk: Hunk, member: Node) -> tuple[Import, str, bool] | None:
    after, owner = change.after, member.children[0]
    name = after.of(member.child_by_field_name(after.kinds.members[member.type]))
    if owner.child_count or not scopes_of(after).imports_of(after.of(owner)):
        return None
    is_old = f"{after.of(owner)}.{name}" in hunk.old.text and name in map(change.before.of, hunk.old.nodes)
    imported = next((each.imported for each in scopes_of(after).lookup(owner)), None)
    return (imported, name, True) if imported and not is_old else None
