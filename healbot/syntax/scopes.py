"""What a name means at a place in a file: which import or declaration binds it there."""

from bisect import bisect_right
from collections import defaultdict
from functools import cached_property, lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.edits import Spans
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile, ancestors, span


class Binding(NamedTuple):
    node: Node  # the name where it is declared, or the part of an import that gives it
    declaration: Node
    imported: Import | None = None
    visible_from: int = 0  # an offset, where a language hides a local variable from the code above it


class Scopes:
    def __init__(self, source: ParsedFile) -> None:
        self.source, self.language, self._rules = source, source.language, source.language.scoping
        self._tables: dict[tuple[str, str], dict[int, list[Binding]]] = {}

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

    @cached_property
    def wildcards(self) -> list[Import]:
        """The imports that bring in names without listing them."""
        return [each for each in self.imports_of("*") if each.statement.type not in self.language.imports.preamble]

    def imports_of(self, name: str) -> list[Import]:
        return self._imported.get(name, [])

    def uses(self, name: str) -> list[Node]:
        """Where the name is read or assigned, as opposed to imported or declared."""
        return list(filter(self.is_use, self.source.occurrences(name)))

    def is_use(self, name: Node) -> bool:
        return not (self.in_imports.overlap(*span(name)) or self._rules.is_label(name) or self.binder(name))

    def lookup(self, name: Node) -> list[Binding]:
        """The bindings that this identifier refers to. None for a global, or a name that nothing defines."""
        return self.resolve(self.source.of(name), name, self._rules.namespace(name))

    def resolve(self, name: str, place: Node, namespace: str = "", *, ahead: bool = False) -> list[Binding]:
        """The bindings of the nearest scope that has any. With `ahead`, also those that are not visible yet."""
        table, rules = self._table(name, namespace), self._rules
        is_nested = False
        for node in ancestors(place) if table else ():
            kind = node.type
            if kind in self._scope_kinds or node.id in table:
                bindings = table.get(node.id, [])
                if rules.is_outside(node, place) and all(each.node != place for each in bindings):
                    continue
                visible = bindings if ahead else _visible(bindings, place)
                if visible and not (is_nested and kind in rules.closed_scopes):
                    return visible
                is_nested = True
            if kind in self.language.imports.scopes and not self._sees_parent(node):
                break
        return []

    def is_shared(self, name: str) -> bool:
        """The name is a well-known global, or one that the file imports."""
        return name in self._rules.global_names or name in self._imported

    def is_still_built_in(self, use: Node) -> bool:
        """The file binds this built-in's name, but only after this code has run."""
        name = self.source.of(use)
        if name not in self._rules.global_names or not (bindings := self.lookup(use)):
            return False
        return all(each.node.start_byte > use.start_byte for each in bindings) and self._rules.reads_in_order(use)

    def is_declared(self, name: str) -> bool:
        """Some scope of the file binds the name."""
        return bool(self._table(name, ""))

    def is_export(self, token: Node) -> bool:
        """Other files can import the name that this token spells, because of this token."""
        name, declaration = self.source.of(token), None
        if self.source.is_name(token):
            top = self._table(name, self._rules.namespace(token)).get(self.source.root.id, ())
            own = (each for each in top if each.node.end_byte == token.end_byte or each.node == token.parent)
            declaration = next((each.declaration for each in own), None)
        return self._rules.is_export(token, declaration, self.source.of)

    def exports(self, name: str) -> bool:
        tokens = (self.source.root.descendant_for_byte_range(at, at + 1) for at in self.source.words.get(name, ()))
        return any(token and self.source.of(token) == name and self.is_export(token) for token in tokens)

    def binder(self, name: Node) -> Node | None:
        """The declaration, if this identifier is what it declares."""
        return self._rules.declares(name, self._binder(name))

    def _binder(self, child: Node) -> Node | None:
        while parent := child.parent:
            kind = parent.type
            field = self._rules.binders.get(kind, self._rules.patterns.get(kind))
            if field is None or (field and child not in parent.children_by_field_name(field)):
                return None
            if kind in self._rules.binders:
                return parent
            child = parent
        return None

    @cached_property
    def _scope_kinds(self) -> frozenset[str]:
        return self._rules.scopes | self.language.kinds.functions

    @cached_property
    def _imported(self) -> dict[str, list[Import]]:
        by_name = defaultdict(list)
        for found in self.imports:
            by_name[found.name].append(found)
        return dict(by_name)

    def _sees_parent(self, module: Node) -> bool:
        return any(found.module == "super" and self.scope(found.statement).parent == module for found in self.wildcards)

    def _table(self, name: str, namespace: str) -> dict[int, list[Binding]]:
        """The name's bindings, by the id of their scope. An import counts in every namespace."""
        if (name, namespace) in self._tables:
            return self._tables[name, namespace]
        rules, root = self._rules, self.source.root.id
        table: dict[int, list[Binding]] = defaultdict(list)
        redirected: dict[int, bool] = {}  # by scope: whether its assignments go to the file, or only further out
        for found in self.imports_of(name):
            table[self.scope(found.statement).id].append(Binding(found.node, found.statement, found))
        for node in self.source.occurrences(name):
            binder = self.binder(node)
            if binder is None or self.in_imports.overlap(*span(node)) or rules.namespace(node) != namespace:
                continue
            scope = self.scope_of(node, binder).id
            for each in (scope, *(other.id for other in rules.also_in(binder, self.source.of))):
                table[each].append(Binding(node, binder, None, rules.visible_from(binder)))
            if scope != root and binder.type in rules.file_binders | rules.outer_binders:
                redirected[scope] = binder.type in rules.file_binders
        for scope, is_global in redirected.items():
            bindings = table.pop(scope)
            if is_global:
                table[root] += (each for each in bindings if each.declaration.type not in rules.file_binders)
                table[scope] = table[root]
        self._tables[name, namespace] = dict(table)
        return self._tables[name, namespace]

    def scope_of(self, name: Node, binder: Node) -> Node:
        """The scope in which a declaration binds this name."""
        if self._rules.hoists(binder):
            return self.source.function_of(binder) or self.source.root
        # The name of a function, class or type belongs to the scope around it.
        is_outer = binder.child_by_field_name("name") == name and binder.type not in self._rules.inner_names
        return self.scope(binder.parent if is_outer and binder.parent else binder)

    def scope(self, node: Node) -> Node:
        return next((each for each in ancestors(node) if each.type in self._scope_kinds), self.source.root)


def _visible(bindings: list[Binding], place: Node) -> list[Binding]:
    """Where declarations take effect in turn, the last one above the place hides the others."""
    if not bindings or not bindings[-1].visible_from:
        return bindings
    count = bisect_right(bindings, place.start_byte, key=lambda each: each.visible_from)
    if count < len(bindings) and bindings[count].node == place:
        return bindings[count : count + 1]
    return bindings[count - 1 : count] if count and bindings[count - 1].visible_from else bindings[:count]


@lru_cache(maxsize=8)
def scopes_of(source: ParsedFile) -> Scopes:
    return Scopes(source)
