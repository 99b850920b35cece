"""Tests a query's `names`: that a name in a match is a global, or is imported from a given module."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import Any, NamedTuple

from tree_sitter import Node

from healbot.syntax.languages.language import Import
from healbot.syntax.queries.references import CALL, Reference, resolver_of
from healbot.syntax.queries.spellings import Word
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile

Path = tuple[str, ...]


class Origin(NamedTuple):
    modules: tuple[str, ...]  # globs; none for a global
    paths: tuple[Path, ...]  # globs for the steps from the module or the global scope; none for the name as written


class Origins(NamedTuple):
    allowed: list[Origin]  # none where only `not` is given
    excluded: list[Origin]


def read_origins(written: Any) -> Origins:
    """`global`, a mapping with `from` and `name`, one with `not`, or a list of those. Raises ValueError otherwise."""
    origins = Origins([], [])
    for entry in _listed(written):
        if isinstance(entry, Mapping) and entry.keys() == {"not"}:
            origins.excluded.extend(map(_origin, _listed(entry["not"])))
        else:
            origins.allowed.append(_origin(entry))
    return origins


def words_needed(origins: Origins) -> Iterator[frozenset[Word]]:
    """Sets of words. A file in which a name has one of these origins holds a word of each."""
    ends = [_last_words(".".join(path) for path in origin.paths) for origin in origins.allowed]
    starts = [_last_words(origin.modules or (path[0] for path in origin.paths)) for origin in origins.allowed]
    for choices in (ends, starts):
        if choices and all(choices):
            yield frozenset().union(*choices)


def has_origin(source: ParsedFile, node: Node, origins: Origins, spelt: str = "") -> bool:
    """Every value of the code is allowed, and none excluded. `spelt` is the name, if the pattern spells it out."""

    def is_among(reference: Reference | None, listed: list[Origin]) -> bool:
        return reference is not None and any(_comes_from(source, reference, origin, spelt) for origin in listed)

    return all(
        (not origins.allowed or is_among(each, origins.allowed)) and not is_among(each, origins.excluded)
        for each in resolver_of(source).of(node)
    )


def _origin(entry: Any) -> Origin:
    values = {} if entry == "global" else entry
    if not isinstance(values, Mapping) or not values.keys() <= {"from", "name"} or entry == {}:
        raise ValueError("must be `global`, a mapping with `from` or `name`, one with `not`, or a list of those")
    modules, names = (_listed(values[key]) if key in values else [] for key in ("from", "name"))
    if not all(isinstance(text, str) and text for text in (*modules, *names)):
        raise ValueError("must have text, or a list of texts, under `from` and `name`")
    return Origin(tuple(modules), tuple(tuple(re.findall(r"\(\)|[^\s.:()]+", name) or [name]) for name in names))


def _comes_from(source: ParsedFile, reference: Reference, origin: Origin, spelt: str) -> bool:
    imported, path, is_direct = reference
    if not origin.paths and not is_direct:
        return False
    if imported:
        return _is_import(source, imported, path, origin, spelt)
    if origin.modules:
        wildcards = (each._replace(member=path[0]) for each in scopes_of(source).imports_of("*"))
        return any(_is_import(source, each, path[1:], origin, spelt) for each in wildcards)
    is_owned = path[0] in source.language.scoping.global_owners and len(path) > 1
    return not origin.paths or _fits(path[1:] if is_owned else path, origin.paths)


def _is_import(source: ParsedFile, imported: Import, members: Path, origin: Origin, spelt: str) -> bool:
    """Where the module ends and the member starts is open: `from os import path` gives the module `os.path`."""
    module, is_python = imported.module, source.language.family == "python"
    if is_python and not imported.member and module.startswith(f"{imported.name}."):
        module = imported.name  # `import os.path` binds `os`
    path = (*filter(None, [imported.member]), *members)
    wanted = origin.paths or ([(spelt,), ()] if spelt else None)
    for length in range((*path, CALL).index(CALL) + 1):
        full = ".".join([module, *path[:length]]).replace("::", ".")
        # `node:fs` is `fs`, but Python's `from . import logging` is not the standard module.
        spellings = [full] if is_python else [full, source.language.imports.locate(full, "")]
        is_module = any(fnmatchcase(each, glob.replace("::", ".")) for each in spellings for glob in origin.modules)
        if is_module and (wanted is None or _fits(path[length:], wanted)):
            return True
    return False


def _fits(path: Path, globs: Sequence[Path]) -> bool:
    """A wildcard stands for a name or a part of one, and never for a call."""
    return any(
        len(glob) == len(path)
        and all(
            step == each if step == CALL else fnmatchcase(step, each) for step, each in zip(path, glob, strict=True)
        )
        for glob in globs
    )


def _last_words(globs: Iterable[str]) -> frozenset[Word]:
    """One word of each glob. None at all if some glob spells out no word."""
    words = set()
    for glob in globs:
        found = re.findall(r"\w+", re.sub(r"\[.*?\]", "*", glob))
        if not found:
            return frozenset()
        words.add(Word(found[-1], is_whole=not re.search(r"[*?[]", glob)))
    return frozenset(words)


def _listed(value: Any) -> list[Any]:
    """An empty list gives one entry that is not valid."""
    if not isinstance(value, list):
        return [value]
    return [inner for item in value for inner in _listed(item)] or [None]
