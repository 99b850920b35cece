"""Where the names that a fix brought or took away come from: an import, or the file itself."""

from collections.abc import Sequence

import msgspec

from healbot.learn.extract.example import Example
from healbot.learn.extract.nodes import Node
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile


def with_origins(example: Example, before: Node, after: Node) -> Example:
    """`before` and `after` are the example's site in the two versions of its file."""
    old, new = scopes_of(before.file).imports, scopes_of(after.file).imports
    if scopes_of(before.file).in_imports.overlap(before.start, before.end):
        return example
    had, has = _free_names(before), _free_names(after) if example.after else set()
    brought = has - had
    unexplained = brought - {each.name for each in new}
    came = (each.line for each in new if each.name in brought or _came_along(each, old, after.file, brought))
    # Go's standard packages, whose paths have no dot, were there long before the move.
    standard = (each for each in new if after.file.language.family == "go" and "." not in each.module)
    familiar = {each.name for each in (*old, *standard)}
    return msgspec.structs.replace(
        example,
        imports=tuple(dict.fromkeys(came)),
        drops=tuple(dict.fromkeys(each.line for each in old if each.name in had - has)),
        local=tuple(sorted(name for name in unexplained if _is_defined_outside(name, after))),
        moved=any(next(before.file.occurrences(name), None) or name in familiar for name in brought),
    )


def _is_defined_outside(name: str, site: Node) -> bool:
    nodes = (binding.node for binding in scopes_of(site.file).resolve(name, site.raw))
    return any(not site.overlaps(node.start_byte, node.end_byte) for node in nodes)


def _free_names(site: Node) -> set[str]:
    return {leaf.text for leaf in site.leaves if site.file.is_name(leaf.raw)}


def _came_along(added: Import, old: Sequence[Import], file: ParsedFile, brought: set[str]) -> bool:
    """A new import that works without being named: a wildcard, or a Rust trait."""
    if any(each.line == added.line or each.name == added.name != "*" for each in old):
        return False
    if added.name == "*":
        return bool(brought)
    return file.language.family == "rust" and len(list(file.occurrences(added.name))) <= 1
