"""Follows a variable to the values that its file assigns to it."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, items

MOST_VALUES = 16  # a variable with more assignments is not followed
MOST_STEPS = 8  # from one variable to the next

# JavaScript's and Python's plain assignments, with the fields of the target and the value.
_ASSIGNMENTS = {
    "variable_declarator": ("name", "value"),
    "assignment_expression": ("left", "right"),
    "assignment": ("left", "right"),
    "named_expression": ("name", "value"),
}
_OWN_FIELD = re.compile(r"(?:self|this)\.(\w+)")


class Value(NamedTuple):
    node: Node  # where no assignment shows the value, as for a parameter, the name in its declaration
    members: tuple[str, ...] = ()  # what a destructuring takes from it
    is_known: bool = True


class Values:
    def __init__(self, source: ParsedFile) -> None:
        self._source, self._scopes = source, scopes_of(source)
        self._by_name: dict[str, dict[Node, list[Value]]] = {}
        self._by_field: dict[str, dict[Node | None, list[Value]]] = {}

    def of(self, node: Node) -> list[Value]:
        """All that a variable, or a field of `self` or `this`, is given anywhere. Nothing for other code."""
        source = self._source
        if source.is_name(node):
            bindings = self._scopes.resolve(source.of(node), node)
            return self._variables(source.of(node)).get(bindings[0].node, []) if bindings else []
        field = _OWN_FIELD.fullmatch(source.text, node.start_byte, node.end_byte)
        return self._fields(field[1]).get(self._class_of(node), []) if field else []

    def ends(self, node: Node, steps: int = MOST_STEPS) -> set[Node]:
        """The expressions that this one stands for, once variables are replaced by their values."""
        node = unwrapped(self._source, node)
        values = self.of(node)
        if not steps or not values or len(values) > MOST_VALUES or any(each.members for each in values):
            return {node}
        steps = steps - 1 if len(values) == 1 else 0  # branches are not followed further, which bounds the work
        return {end for each in values for end in (self.ends(each.node, steps) if each.is_known else [each.node])}

    def _variables(self, name: str) -> dict[Node, list[Value]]:
        """The values of each variable with this name, by its first binding."""
        if name not in self._by_name:
            found = self._by_name[name] = defaultdict(list)
            for node in self._source.occurrences(name):
                is_target = self._scopes.binder(node) or self._source.language.scoping.is_written(node)
                if is_target and (bindings := self._scopes.resolve(name, node)):
                    found[bindings[0].node] += self._assigned(node)
        return self._by_name[name]

    def _fields(self, name: str) -> dict[Node | None, list[Value]]:
        """The values of each class's field with this name."""
        if name not in self._by_field:
            found = self._by_field[name] = defaultdict(list)
            for start in self._source.words.get(name, ()):
                field = self._source.at(start).parent
                if field and _OWN_FIELD.fullmatch(self._source.text, *field.byte_range) and _is_target(field):
                    found[self._class_of(field)] += self._assigned(field)
        return self._by_field[name]

    def _class_of(self, node: Node) -> Node | None:
        return next((each for each in ancestors(node) if each.type in ("class_definition", "class_body")), None)

    def _assigned(self, name: Node) -> Iterator[Value]:
        """Nothing for a declaration that leaves the value to a later assignment."""
        target, members = name, tuple[str, ...]()
        holder = name.parent if name.parent and name.parent.type == "pair_pattern" else name
        if holder.parent and holder.parent.type == "object_pattern":
            target, members = holder.parent, (self._source.of(holder.child_by_field_name("key") or name),)
        parent = target.parent or target
        if _is_target(target):
            if value := parent.child_by_field_name(_ASSIGNMENTS[parent.type][1]):
                yield Value(value, members)
        elif parent.type == "as_pattern_target" and (clause := parent.parent) and _is_context(clause):
            yield Value(clause.children[0])
        else:
            yield Value(name, is_known=False)


@lru_cache(maxsize=8)
def values_of(source: ParsedFile) -> Values:
    return Values(source)


def unwrapped(source: ParsedFile, node: Node) -> Node:
    """Without the parentheses and `await` around it."""
    while node.type in source.kinds.wrappers and len(inner := items(node)) == 1:
        node = inner[0]
    return node


def _is_target(node: Node) -> bool:
    parent = node.parent
    return bool(
        parent and parent.type in _ASSIGNMENTS and parent.child_by_field_name(_ASSIGNMENTS[parent.type][0]) == node
    )


def _is_context(clause: Node) -> bool:
    """`with Client() as client`. Nearly every context manager gives itself."""
    return clause.parent is not None and clause.parent.type == "with_item"
