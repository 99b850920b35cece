"""Where the names that a fix brought or took away come from: an import, or the file itself."""

from collections.abc import Sequence

import msgspec

from healbot.fixes.strategies.rename_local import is_local, quoted_names
from healbot.learn.extract.example import Example, declared_names
from healbot.syntax.edits import Span
from healbot.syntax.languages.language import Import
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.tokens import overlaps
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile


def with_origins(example: Example, before: Fragment, after: Fragment) -> Example:
    """`before` and `after` are the example's site in the two versions of its file."""
    old, new = scopes_of(before.file).imports, scopes_of(after.file).imports
    if example.renames or scopes_of(before.file).in_imports.overlap(*before.span):
        return example
    had, has = _names(before), _names(after) if example.after else set()
    # What the code binds itself needs no import, even if the file has one of that name, as it may of `_`.
    brought = has - had - {*declared_names(after.file, after.leaves), example.enclosing and example.enclosing.name}
    not_imported = brought - {each.name for each in new}
    came = (each.line for each in new if each.name in brought or _came_along(each, old, after.file, brought))
    # A standard package had members of its own long before the move.
    standard = (each for each in new if idioms_of(after.file.language).is_standard(each.module))
    familiar = {each.name for each in (*old, *standard)}
    return msgspec.structs.replace(
        example,
        imports=tuple(dict.fromkeys(came)),
        drops=tuple(dict.fromkeys(each.line for each in old if each.name in had - has)),
        local=tuple(sorted(name for name in not_imported if _is_defined_outside(name, after))),
        moved=any(next(before.file.occurrences(name), None) or name in familiar for name in brought),
    )


def renamed_local(before: Fragment, after: Fragment, span: Span, message: str) -> tuple[Fragment, Fragment] | None:
    """The old and new name, if the fix only renamed the local variable that the violation is about."""
    old, new = before.file, after.file
    changed = [(a, b) for a, b in zip(before.leaves, after.leaves, strict=False) if old.of(a) != new.of(b)]
    if len(before.leaves) != len(after.leaves) or not all(old.is_name(a) and new.is_name(b) for a, b in changed):
        return None
    meant = {old.of(a): (a, b) for a, b in changed if overlaps(a, span)}
    if len(meant) > 1:
        meant = {name: meant[name] for name in quoted_names(message) if name in meant}
    if len(meant) != 1:
        return None
    ((name, other),) = meant.values()
    if not (is_local(old, name) and is_local(new, other)):
        return None
    is_gone = len(scopes_of(new).resolve(old.of(name), other)) < len(scopes_of(old).lookup(name))
    is_fresh = scopes_of(old).binder(name) or not scopes_of(old).resolve(new.of(other), name)
    return (Fragment(old, (name,)), Fragment(new, (other,))) if is_gone and is_fresh else None


def _is_defined_outside(name: str, site: Fragment) -> bool:
    return any(not overlaps(binding.node, site.span) for binding in scopes_of(site.file).resolve(name, site.nodes[0]))


def _names(site: Fragment) -> set[str]:
    return {site.file.of(leaf) for leaf in site.leaves if site.file.is_name(leaf)}


def _came_along(added: Import, old: Sequence[Import], file: ParsedFile, brought: set[str]) -> bool:
    """A new import that works without being named: a wildcard, or a trait."""
    if any(each.line == added.line or each.name == added.name != "*" for each in old):
        return False
    if added.name == "*":
        return bool(brought)
    return idioms_of(file.language).imports_traits and len(list(file.occurrences(added.name))) <= 1
