"""Whether a name has its value by the time that some code reads it.

A function's body counts as running after its file has loaded, unless code outside any function calls it earlier.
"""

from functools import lru_cache
from math import inf

from tree_sitter import Node

from healbot.syntax.languages.language import is_within
from healbot.syntax.scopes import Binding, scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

_CALLS_FOLLOWED = 40  # the longest chain of one function calling the next


class Timing:
    def __init__(self, source: ParsedFile) -> None:
        self._source, self._names, self._rules = source, scopes_of(source), source.language.scoping
        self._first_calls: dict[tuple[Node, Node | None], float] = {}

    def is_early(self, use: Node, bindings: list[Binding]) -> bool:
        """The use may run before any of these declarations has."""
        for binding in bindings:
            ready = self._ready_at(binding)
            if not ready or self._runs_at(use, self._deferring(binding.declaration), 0) >= ready:
                return False
        return bool(bindings) and not self._rules.is_never_run(use, self._source.of)

    def _ready_at(self, binding: Binding) -> int:
        if binding.imported:
            return binding.node.end_byte if self._source.language.imports.runs_in_order(binding.declaration) else 0
        return self._rules.ready_at(binding.declaration)

    def _deferring(self, place: Node) -> Node | None:
        """The nearest function or instance field that puts off the running of this place."""
        functions, rules = self._source.kinds.functions, self._rules
        for node in ancestors(place.parent):
            if (node.type in functions and not rules.is_outside(node, place)) or rules.runs_on_construction(node):
                return node
        return None

    def _runs_at(self, place: Node, frame: Node | None, depth: int) -> float:
        """The offset in `frame` (a function, or None for the file) at which the place first runs."""
        function = self._deferring(place)
        if function == frame:
            return place.start_byte
        if function is None or depth > _CALLS_FOLLOWED:
            return inf
        if frame and self._rules.runs_on_construction(frame) and frame.parent == function.parent:
            return place.start_byte if self._rules.runs_on_construction(function) else inf
        if (function, frame) not in self._first_calls:
            self._first_calls[function, frame] = inf  # for a function that calls itself
            times = (self._runs_at(call, frame, depth + 1) for call in self._calls_of(function))
            self._first_calls[function, frame] = min(times, default=inf)
        return self._first_calls[function, frame]

    def _calls_of(self, function: Node) -> list[Node]:
        """The places in this file that run the function."""
        source, holder = self._source, function.parent or function
        label = function.child_by_field_name("name")
        constructs = self._rules.runs_on_construction(function) or source.of(label) in self._rules.constructors
        if constructs:
            owners = (
                each.child_by_field_name("name") for each in ancestors(holder) if each.child_by_field_name("body")
            )
            label = next(owners, None)
        elif self._is_called(function):
            return [function]
        label = label or next(filter(None, map(holder.child_by_field_name, ("name", "left", "key", "property"))), None)
        if label is None:
            return []
        name, own = source.of(label), self._names.lookup(label)
        mentions = (source.at(start) for start in source.words.get(name, ()))
        is_method = not source.is_name(label) or self._names.scope(holder).type in self._rules.closed_scopes
        if is_method and not constructs:
            members = (each.parent for each in mentions if source.is_member(each))
            return [each for each in members if each and self._is_called(each)]
        named = (each for each in mentions if source.is_name(each) and each != label)
        return [each for each in named if self._is_called(each) and self._names.lookup(each) == own]

    def _is_called(self, value: Node) -> bool:
        """It is called on the spot, used as a decorator, or handed to something such as `map` that calls it at once."""
        source, parent = self._source, value.parent
        while parent and parent.type in ("parenthesized_expression", *source.kinds.labelled):
            parent = parent.parent
        if parent is None or parent.type in source.kinds.decorators:
            return parent is not None
        if parent.type in source.kinds.calls:
            return is_within(value, parent.child_by_field_name(source.kinds.calls[parent.type]))
        if parent.type in source.kinds.members and source.of(parent.children[-1]) in source.language.effects.invokers:
            return self._is_called(parent)
        call = parent.parent
        is_argument = call is not None and call.type in source.kinds.calls and parent.type in source.kinds.lists
        return bool(call and is_argument and source.callee(call).split(".")[-1] in source.language.effects.calls_back)


@lru_cache(maxsize=4)
def timing_of(source: ParsedFile) -> Timing:
    return Timing(source)
