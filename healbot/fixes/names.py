"""What a name means at a place in a file: which import or declaration binds it there."""

from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.edits import Spans
from healbot.fixes.languages.language import Import
from healbot.fixes.plan import UnsafeError
from healbot.fixes.source import Source, lineage, span


class Binding(NamedTuple):
    node: Node
    imported: Import | None = None


class Names:
    def __init__(self, source: Source) -> None:
        self.source, self.language = source, source.language
        self._tables: dict[str, dict[int, list[Binding]]] = {}

    @cached_property
    def imports(self) -> list[Import]:
        """Every import of the file, at any depth."""
        statements: dict[Node, None] = {}
        for keyword in self.language.import_words:
            for offset in self.source.words.get(keyword, ()):
                holders = (node for node in lineage(self.source.at(offset)) if node.type in self.language.import_kinds)
                if statement := next(holders, None):
                    statements[statement] = None
        ordered = sorted(statements, key=span)
        return [found for node in ordered for found in self.language.read_imports(node, self.source.of)]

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
        for node in lineage(place) if table else ():
            if node.id in table and not (in_function and node.type in self.language.closed_scopes):
                return table[node.id]
            if node.type in self.language.import_scopes and not self._sees_parent(node):
                break
            in_function |= node.type in self.language.functions
        return []

    def check_not_shadowed(self, name: str, place: Node) -> None:
        """A template that names a global or an import does not mean a variable of the same name."""
        bindings = self.resolve(name, place)
        if not bindings:
            return
        imported = bindings[0].imported
        if imported is None and self.binder(bindings[0].node) and self._is_shared(name):
            raise UnsafeError(f"`{name}` here is the file's own, not the one that the fix means")
        if imported and name in self.language.global_names and name.lower() not in imported.module.lower():
            raise UnsafeError(f"`{name}` here is imported, and is not the built-in one that the fix means")

    def _is_shared(self, name: str) -> bool:
        return name in self.language.global_names or bool(self._imported.get(name))

    def binder(self, name: Node) -> Node | None:
        """The declaration, if this identifier is what it declares."""
        child = name
        while parent := child.parent:
            for kinds in (self.language.binders, self.language.patterns):
                field = kinds.get(parent.type)
                if field == "" or (field and child in parent.children_by_field_name(field)):
                    if kinds is self.language.binders:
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
        if binder.type in self.language.file_binders:
            return self.source.root
        if self.language.hoists(binder):
            return next(node for node in lineage(binder) if node.type in self.language.functions or not node.parent)
        # The name of a function or class belongs to the scope around it.
        outside = binder.child_by_field_name("name") == name and binder.child_by_field_name("body")
        return self.scope(binder.parent if outside and binder.parent else binder)

    def scope(self, node: Node) -> Node:
        scopes, functions = self.language.scopes, self.language.functions
        return next(each for each in lineage(node) if each.type in scopes or each.type in functions or not each.parent)


@lru_cache(maxsize=8)
def names_of(source: Source) -> Names:
    return Names(source)
