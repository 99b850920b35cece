"""What running a piece of code may change, in which order, and under which conditions."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from tree_sitter import Node

from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, items, walk

_JUMP = re.compile(r"(return|throw|raise|break|continue|goto)_(statement|expression)")
_BRANCHES = {"&&": "then", "and": "then", "consequence": "then", "||": "else", "or": "else", "alternative": "else"}
_BEFORE_LOOP = ("right", "value", "initializer", "init")  # the fields of a loop that run only once


class Effect(NamedTuple):
    """A call that is not known to be pure, an assignment, an `await`, or a jump such as `return`."""

    node: Node
    kind: str  # "call", "write", "jump", "probe" (a lookup whose failure is caught) or "other"
    name: str  # the last name of what is called, what is assigned to, or the keyword
    head: tuple[int, int]  # the span of what is called or assigned to, or of the keyword
    text: str  # without white space
    conditions: frozenset[str]  # of "then", "else", "case", "loop" and "later", from the code that was searched
    is_argument: bool


def effects_in(source: ParsedFile, roots: Sequence[Node]) -> list[Effect]:
    """The effects in a run of sibling nodes, in the order in which they finish."""
    found, none = [], frozenset[str]()
    stack = [(node, conditions, False) for node, conditions in _in_turn(source, roots, none)]
    while stack:
        node, conditions, is_argument = stack.pop()
        if described := _described(source, node) or _hidden_in_read(source, node):
            text = "".join(source.text[min(node.start_byte, described[2][0]) : node.end_byte].split())
            found.append(Effect(node, *described, text, conditions, is_argument))
        if node.child_count and not (node.type in source.language.imports.kinds and _is_import(source, node)):
            is_argument |= node.type in source.kinds.lists
            stack += ((child, inner, is_argument) for child, inner in _children(source, node, conditions))
    return sorted(found, key=lambda effect: (effect.node.end_byte, -effect.node.start_byte))


def has_effects(source: ParsedFile, node: Node) -> bool:
    """Running this code, without calling the functions that it defines, may change something."""
    return any("later" not in effect.conditions for effect in effects_in(source, [node]))


def _is_import(source: ParsedFile, statement: Node) -> bool:
    return scopes_of(source).in_imports.overlap(statement.start_byte, statement.start_byte + 1)


def _described(source: ParsedFile, node: Node) -> tuple[str, str, tuple[int, int]] | None:
    kind, effects = node.type, source.language.effects
    if kind in source.kinds.calls:
        callee, named = source.callee(node), node.child_by_field_name(source.kinds.calls[kind]) or node
        name = re.findall(r"[\w$]+", re.sub(r"<.*>$", "", callee)) or [""]
        return None if _is_pure(source, node, callee) else ("call", name[-1], (node.start_byte, named.end_byte))
    if jump := _JUMP.fullmatch(kind):
        return "jump", jump[1], (node.start_byte, node.start_byte + len(jump[1]))
    if kind in effects.writes:
        return "write", "".join(source.of(items(node)[0]).split()), items(node)[0].byte_range
    if kind in effects.kinds and (node.is_named or kind != (node.parent or node).type):
        sign = next((child for child in reversed(node.children) if not child.is_named), node)
        return "other", source.of(sign), sign.byte_range
    if effects.unparsed(node, source.of):
        name_token = node.prev_named_sibling if node.child_count else None
        return ("call" if name_token else "other"), source.of(name_token or node), (name_token or node).byte_range
    return None


def _hidden_in_read(source: ParsedFile, node: Node) -> tuple[str, str, tuple[int, int]] | None:
    """What looks like a mere read, but which this file shows to be more."""
    kind, effects = node.type, source.language.effects
    if kind in source.kinds.members:
        name = source.of(node.child_by_field_name(source.kinds.members[kind]))
        return ("call", name, node.byte_range) if _has_active_getter(source, name) else None
    if kind == "identifier" and (parent := node.parent):
        is_iterated = parent.type in source.kinds.spreads or parent.type in effects.loop_heads
        return ("other", source.of(node), node.byte_range) if is_iterated and _is_iterator(source, node) else None
    return ("probe", "the lookup", node.byte_range) if effects.is_probe(node, source.of) else None


@lru_cache(maxsize=1024)
def _has_active_getter(source: ParsedFile, name: str) -> bool:
    # The word before a getter's name spares a look at the tree for each of the other mentions.
    starts = (at for at in source.words.get(name, ()) if source.text.endswith(("get ", "def "), 0, at))
    functions = (each for at in starts if (each := source.at(at).parent) and each.type in source.kinds.functions)
    getters = (each for each in functions if source.language.effects.is_getter(each, source.of))
    found = (_described(source, node) for each in getters for node in walk(each))
    return any(effect and effect[0] != "jump" for effect in found)


def _is_iterator(source: ParsedFile, name: Node) -> bool:
    """The variable is given a value whose items can be read only once."""
    names, effects = scopes_of(source), source.language.effects
    for binding in names.lookup(name) if names.is_use(name) else ():
        value = binding.declaration.child_by_field_name("value") or binding.declaration.child_by_field_name("right")
        if value is None or binding.declaration.type in effects.loops | effects.loop_heads:
            continue
        called = names.resolve(source.callee(value), value) if value.type in source.kinds.calls else []
        if re.fullmatch(effects.iterators, source.of(value)) or any(effects.is_generator(each[1]) for each in called):
            return True
    return False


def _is_pure(source: ParsedFile, call: Node, callee: str) -> bool:
    pure, owner = source.language.effects.pure_calls, callee.partition(".")[0]
    callee = re.sub(r"""^(['"]).*\1""", '""', callee)
    if callee in pure:
        return all(each.imported and each.imported.module == owner for each in scopes_of(source).resolve(owner, call))
    return "." in callee and "." + callee.rpartition(".")[2] in pure


def _children(source: ParsedFile, node: Node, conditions: frozenset[str]) -> Iterator[tuple[Node, frozenset[str]]]:
    """Each child, with the conditions under which it runs."""
    kind, language, children = node.type, source.language, node.children
    if kind in source.kinds.blocks and kind not in language.effects.lazy:
        yield from _in_turn(source, children, conditions)
        return
    operator = node.child_by_field_name("operator")
    is_lazy = kind in language.effects.lazy or (operator is not None and operator.type in language.effects.lazy)
    for index, child in enumerate(children):
        condition = None
        if kind in source.kinds.functions:
            condition = None if language.scoping.is_outside(node, child) else "later"
        elif kind in language.effects.loops:
            runs_once = node.field_name_for_child(index) in _BEFORE_LOOP or child.type in language.effects.loop_heads
            condition = None if runs_once else "loop"
        elif is_lazy:
            condition = _branch(node, index, operator)
        elif kind in source.kinds.calls and index and optional_chain(source, node):
            condition = "then"
        yield child, conditions | {condition} if condition else conditions


def _branch(node: Node, index: int, operator: Node | None) -> str | None:
    if operator:
        return _BRANCHES.get(operator.type, operator.type) if index else None
    if node.type == "conditional_expression":  # `a if b else c` has no fields
        return {0: "then", node.child_count - 1: "else"}.get(index)
    field = node.field_name_for_child(index) or ""
    return None if field in ("condition", *_BEFORE_LOOP) else _BRANCHES.get(field, "case")


def _in_turn(
    source: ParsedFile, run: Sequence[Node], conditions: frozenset[str]
) -> Iterator[tuple[Node, frozenset[str]]]:
    """What follows `if (a) return` is its `else`."""
    for node in run:
        yield node, conditions
        branch = node.child_by_field_name("consequence") if len(run) > 1 else None
        last = (items(branch) or [branch])[-1] if branch and branch.type in source.kinds.blocks else branch
        if last and _JUMP.fullmatch(last.type):
            conditions |= {"else"}


def optional_chain(source: ParsedFile, node: Node) -> bool:
    """This chain of members and calls has a `?.`, which may skip the rest of it."""
    links = source.language.effects.optional_links
    if not links:
        return False
    chain = walk(node, lambda each: each.start_byte == node.start_byte and is_link(source, each))
    return any(each.type in links for each in chain)


def is_link(source: ParsedFile, node: Node) -> bool:
    """A member, call or subscript, which continues the chain that it starts with."""
    kind = node.type
    return kind in source.kinds.members or kind in source.kinds.calls or kind.startswith(("subscript", "non_null"))


def never_returns(source: ParsedFile, effect: Effect) -> bool:
    """A jump, or a call such as `sys.exit`."""
    is_call = effect.node.type in source.kinds.calls
    return effect.kind == "jump" or bool(
        is_call and re.fullmatch(source.language.effects.exits, source.callee(effect.node))
    )
