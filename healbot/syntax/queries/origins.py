"""Tests a query's `names`: that a name in a match is a global, or is imported from a given module."""

import re
from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from functools import lru_cache
from typing import Any, NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Spans
from healbot.syntax.languages.language import Import
from healbot.syntax.pattern import Found
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, span

_DOTTED = re.compile(r"[\w$]+(?:\s*(?:\??\.|::)\s*[\w$]+)*")


class Origin(NamedTuple):
    modules: tuple[str, ...]  # globs; none for a global
    names: tuple[str, ...]  # what the module or the global scope calls it; none for the name as it is written


def read_origins(written: Any) -> list[Origin]:
    """`global`, a mapping with `from` and `name`, or a list of those. Raises ValueError for anything else."""
    origins = []
    for entry in _listed(written) or [None]:
        values = {} if entry == "global" else entry
        if not isinstance(values, Mapping) or not values.keys() <= {"from", "name"} or entry == {}:
            raise ValueError("must be `global`, a mapping with `from` or `name`, or a list of those")
        origin = Origin(*(tuple(_listed(values.get(key, []))) for key in ("from", "name")))
        if not all(isinstance(text, str) and text for text in (*origin.modules, *origin.names)):
            raise ValueError("must have text, or a list of texts, under `from` and `name`")
        origins.append(origin)
    return origins


def names_needed(names: Mapping[str, Any]) -> Iterator[tuple[str, set[str]]]:
    """For each variable that must stand for one of some names, words of which a matching file holds one."""
    for key, written in names.items():
        origins = read_origins(written)
        if all(origin.names for origin in origins):
            yield key, {_parts(name)[-1] for origin in origins for name in origin.names}


def has_origins(source: ParsedFile, found: Found, names: Mapping[str, Any]) -> bool:
    """A name that this match lacks is no obstacle, since it may belong to another branch of the rule."""
    for key, written in names.items():
        place = found.captures.get(key)
        if place is None:
            captures = Spans((start, end) for start, end in found.captures.values() if start < end)
            spelt = (span(node) for node in source.occurrences(key, *span(found.node)))
            place = next((each for each in spelt if not captures.overlap(*each)), None)
        if place is None:
            continue
        code = source.text[slice(*place)]
        own = () if key in found.captures else (key,)
        origins = read_origins(written) if _DOTTED.fullmatch(code) else []
        if not any(_comes_from(source, source.at(place[0]), _parts(code), origin, own) for origin in origins):
            return False
    return True


def _comes_from(source: ParsedFile, head: Node, parts: list[str], origin: Origin, own: tuple[str, ...]) -> bool:
    scopes = scopes_of(source)
    bindings = scopes.resolve(parts[0], head)
    if bindings:
        return all(each.imported and _is_import(source, each.imported, parts[1:], origin, own) for each in bindings)
    if origin.modules:
        wildcards = (each._replace(member=parts[0]) for each in scopes.imports if each.name == "*")
        return any(_is_import(source, each, parts[1:], origin, own) for each in wildcards)
    scoping = source.language.scoping
    if _is_assigned(source, parts[0]):
        return False
    name = parts[1:] if parts[0] in scoping.global_owners and parts[1:] else parts
    return not origin.names or name in map(_parts, origin.names)


@lru_cache(maxsize=16)
def _is_assigned(source: ParsedFile, name: str) -> bool:
    """The file gives the global another value, with no declaration."""
    written = filter(source.language.scoping.is_written, source.occurrences(name))
    return any(not scopes_of(source).resolve(name, node) for node in written)


def _is_import(source: ParsedFile, imported: Import, members: list[str], origin: Origin, own: tuple[str, ...]) -> bool:
    """Where the module ends and the member starts is open: `from os import path` gives the module `os.path`."""
    module = imported.module
    if source.language.family == "python" and not imported.member and module.startswith(f"{imported.name}."):
        module = imported.name  # `import os.path` binds `os`
    path = [*filter(None, [imported.member]), *members]
    for length in range(len(path) + 1):
        full, name = ".".join([module, *path[:length]]).replace("::", "."), path[length:]
        spellings = (full, source.language.imports.locate(full, ""))
        if any(fnmatchcase(each, glob.replace("::", ".")) for each in spellings for glob in origin.modules):
            wanted = [*map(_parts, origin.names)] or ([[*own], []] if own else [name])
            if name in wanted:
                return True
    return False


def _parts(name: str) -> list[str]:
    return re.findall(r"[\w$]+", name) or [name]


def _listed(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]
