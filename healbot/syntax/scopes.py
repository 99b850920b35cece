"""What a name means at a place in a file: which import or declaration binds it there."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Spans
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile, ancestors, span


class Binding(NamedTuple):
    node: Node
    imported: Import | None = None


class Scopes:
    def __init__(self, source: ParsedFile) -> None:
        self.source, self.language = source, source.language
        self._tables: dict[str, dict[int, list[Binding]]] = {}

    @cached_property
    def imports(self) -> list[Import]:
        """Every import of the file, at any depth."""
        statements: dict[Node, None] = {}
        for keyword in self.language.imports.words:
            for offset in self.source.words.get(keyword, ()):
                holders = (
                    node for node in ancestors(self.source.at(offset)) if node.type in self.language.imports.kinds
                )
                if statement := next(holders, None):
                    statements[statement] = None
        ordered = sorted(statements, key=span)
        return [found for node in ordered for found in self.language.imports.read(node, self.source.of)]

    @cached_property
    def in_imports(self) -> Spans:
        return Spans(span(found.statement) for found in self.imports)

    def uses(self, name: str) -> list[Node]:
        """Where the name is read, as opposed to imported or declared."""
        nodes = self.source.occurrences(name)
        return [node for node in nodes if not self.in_imports.overlap(*span(node)) and not self.binder(node)]

    def resolve(self, name: str, place: Node) -> list[Binding]:
        """The bindings of the nearest scope that has any."""
        table = self._table(name)
        in_function = False
        for node in ancestors(place) if table else ():
            if node.id in table and not (in_function and node.type in self.language.scoping.closed_scopes):
                return table[node.id]
            if node.type in self.language.imports.scopes and not self._sees_parent(node):
                break
            in_function |= node.type in self.language.kinds.functions
        return []

    def is_shared(self, name: str) -> bool:
        """The name is a global, or one that the file imports."""
        return name in self.language.scoping.global_names or bool(self._imported.get(name))

    def binder(self, name: Node) -> Node | None:
        """The declaration, if this identifier is what it declares."""
        child = name
        while parent := child.parent:
            for kinds in (self.language.scoping.binders, self.language.scoping.patterns):
                field = kinds.get(parent.type)
                if field == "" or (field and child in parent.children_by_field_name(field)):
                    if kinds is self.language.scoping.binders:
                        return parent
                    break
            else:
                return None
            child = parent
        return None

    @cached_property
    def _imported(self) -> dict[str, list[Import]]:
        by_name = defaultdict(list)
        for found in self.imports:
            by_name[found.name].append(found)
        return by_name

    def _sees_parent(self, module: Node) -> bool:
        wildcards = self._imported.get("*", ())
        return any(found.module == "super" and self.scope(found.statement).parent == module for found in wildcards)

    def _table(self, name: str) -> dict[int, list[Binding]]:
        if name not in self._tables:
            table = self._tables[name] = defaultdict(list)
            for found in self._imported.get(name, ()):
                table[self.scope(found.statement).id].append(Binding(found.node, found))
            for node in self.source.occurrences(name):
                if not self.in_imports.overlap(*span(node)) and (binder := self.binder(node)):
                    table[self.scope_of(node, binder).id].append(Binding(node))
        return self._tables[name]

    def scope_of(self, name: Node, binder: Node) -> Node:
        if binder.type in self.language.scoping.file_binders:
            return self.source.root
        if self.language.scoping.hoists(binder):
            return next(
                node for node in ancestors(binder) if node.type in self.language.kinds.functions or not node.parent
            )
        # The name of a function or class belongs to the scope around it.
        outside = binder.child_by_field_name("name") == name and binder.child_by_field_name("body")
        return self.scope(binder.parent if outside and binder.parent else binder)

    def scope(self, node: Node) -> Node:
        scopes, functions = self.language.scoping.scopes, self.language.kinds.functions
        return next(
            each for each in ancestors(node) if each.type in scopes or each.type in functions or not each.parent
        )


@lru_cache(maxsize=8)
def scopes_of(source: ParsedFile) -> Scopes:
    return Scopes(source)
