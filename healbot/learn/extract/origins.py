"""Where the names that a fix brought or took away come from: an import, or the file itself."""

from collections.abc import Sequence

import msgspec

from healbot.learn.extract.example import Example
from healbot.syntax.languages.language import Import
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.tokens import overlaps
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile


def with_origins(example: Example, before: Fragment, after: Fragment) -> Example:
    """`before` and `after` are the example's site in the two versions of its file."""
    old, new = scopes_of(before.file).imports, scopes_of(after.file).imports
    if scopes_of(before.file).in_imports.overlap(*before.span):
        return example
    had, has = _names(before), _names(after) if example.after else set()
    brought = has - had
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
