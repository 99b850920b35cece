"""Reads an expression as a path from a global or an import, such as `getLogger().warn` from the module `logging`."""

import re
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.languages.language import Import
from healbot.syntax.queries.values import MOST_STEPS, MOST_VALUES, unwrapped, values_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, items

CALL = "()"  # the step from a function or class to its result

_DOTTED = re.compile(r"[\w$]+(?:\s*(?:\??\.|::)\s*[\w$]+)*")
_QUOTED_NAME = re.compile(r"""(['"`])(\w+)\1""")
_MOST_LINKS = 32


class Reference(NamedTuple):
    imported: Import | None  # None for a global, whose name opens the path
    path: tuple[str, ...]
    is_direct: bool = True  # no call or variable lies between the import or global and the code


# One for each value that the code may have. None stands for a value that leads to no global or import.
References = frozenset[Reference | None]
_UNKNOWN: References = frozenset([None])


class Resolver:
    def __init__(self, source: ParsedFile) -> None:
        self._source, self._scopes = source, scopes_of(source)
        self._known: dict[Node, References] = {}
        self._is_written: dict[str, bool] = {}

    def of(self, node: Node, steps: int = MOST_STEPS) -> References:
        if node not in self._known:
            self._known[node] = _UNKNOWN  # what an assignment finds that depends on itself
            self._known[node] = self._read(node, steps)
        return self._known[node]

    def _read(self, node: Node, steps: int) -> References:
        source, path = self._source, list[str]()
        for _ in range(_MOST_LINKS):
            node = unwrapped(source, node)
            if source.is_name(node) and self._scopes.is_still_built_in(node):
                return frozenset([Reference(None, (source.of(node), *path), CALL not in path)])
            if (values := values_of(source).of(node)) and not self._is_imported(node):
                if not steps or len(values) > MOST_VALUES:
                    return _UNKNOWN
                found = frozenset(
                    _longer(each, (*value.members, *path), is_direct=False)
                    for value in values
                    for each in (self.of(value.node, steps - 1) if value.is_known else _UNKNOWN)
                )
                return found if len(found) <= MOST_VALUES else _UNKNOWN
            if link := _last_link(source, node):
                node, path = link[0], [link[1], *path]
            elif _DOTTED.fullmatch(source.text, *node.byte_range):
                head, *members = re.findall(r"[\w$]+", source.of(node))
                roots = self._roots(head, source.at(node.start_byte))
                return frozenset(_longer(each, (*members, *path), CALL not in path) for each in roots)
            else:
                break
        return _UNKNOWN

    def _is_imported(self, name: Node) -> bool:
        return any(each.imported for each in self._scopes.resolve(self._source.of(name), name))

    def _roots(self, name: str, place: Node) -> References:
        if bindings := self._scopes.resolve(name, place):
            return frozenset(each.imported and Reference(each.imported, ()) for each in bindings)
        if name not in self._is_written:
            is_written = self._source.language.scoping.is_written
            self._is_written[name] = any(map(is_written, self._source.occurrences(name)))
        return _UNKNOWN if self._is_written[name] else frozenset([Reference(None, (name,))])


@lru_cache(maxsize=8)
def resolver_of(source: ParsedFile) -> Resolver:
    return Resolver(source)


def _longer(reference: Reference | None, path: tuple[str, ...], is_direct: bool) -> Reference | None:
    return reference and Reference(reference.imported, reference.path + path, reference.is_direct and is_direct)


def _last_link(source: ParsedFile, node: Node) -> tuple[Node, str] | None:
    """`a.b` and `a["b"]` as `a` and the step `b`, and `a(1)` as `a` and a call."""
    call, member = source.kinds.calls.get(node.type), source.kinds.members.get(node.type)
    if call and not member:
        callee = node.child_by_field_name(call)
        return (callee, CALL) if callee else None
    if member and not call:
        return node.children[0], source.of(node.child_by_field_name(member))
    if node.type == "subscript_expression" and (key := _QUOTED_NAME.fullmatch(source.of(items(node)[-1]))):
        return node.children[0], key[2]
    return None
