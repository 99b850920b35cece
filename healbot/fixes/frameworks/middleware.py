"""The arguments of a route: its paths, then middleware in order, the handler, and perhaps error handlers."""

import re

from tree_sitter import Node

from healbot.fixes.frameworks.routes import is_route_name, receiver_of
from healbot.fixes.placeholders import words_in
from healbot.fixes.plan import DeclinedError
from healbot.fixes.strategies.infer.examples import RequiredPart
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, arguments_of, items, walk

_HANDLES_ERRORS = re.compile(r"(\w+\.)*(\w*err(or)?s?_?(handler|middleware)|(on|handle)\w*errors?)(\(\))?", re.I)
_MAKES_CLIENT = re.compile(r"=\s*(axios|ky|got|superagent|supertest)\b")
_READS_ONLY = {"viewer", "view", "read", "reader", "readonly", "guest"}
_WRITES = re.compile(r"(post|put|patch|delete|all)(Mapping)?$", re.IGNORECASE)
_SHAPES_OF_DATA = {"schema", "dto", "validator", "serializer"}


def first_slot(source: ParsedFile, arguments: list[Node]) -> int:
    """Where middleware may begin. Koa takes a route's name before its path."""
    return 2 if len(arguments) > 2 and arguments[1].type in source.kinds.strings else 1


def handler_slot(source: ParsedFile, arguments: list[Node], first: int) -> int:
    """The last argument that is no error handler. Middleware behind it would never run."""
    last = len(arguments) - 1
    while last > first and _handles_errors(source, arguments[last]):
        last -= 1
    return last


def _handles_errors(source: ParsedFile, node: Node) -> bool:
    """Express tells an error handler by its four parameters."""
    declarations = [each.node.parent for each in scopes_of(source).resolve(source.of(node), node) if each.node.parent]
    for declared in (node, *declarations):
        function = declared.child_by_field_name("value") or declared
        if parameters := function.child_by_field_name("parameters"):
            return len(items(parameters)) == 4
    return _HANDLES_ERRORS.fullmatch(source.of(node)) is not None


def slot_like_example(source: ParsedFile, piece: RequiredPart, call: Node, shown: list[Node], given: list[Node]) -> int:
    """The example's position, moved so that the middleware which both routes have keeps the example's order."""
    bindings = scopes_of(source).resolve(receiver_of(source, call), call)
    is_client = any(_MAKES_CLIENT.search(source.of(each.node.parent)) for each in bindings)
    if is_client or given[-1].type in source.kinds.records | source.kinds.strings:
        raise DeclinedError(
            "unclear-place", "the call sends data and has no handler, so it is not clear that it takes middleware"
        )
    index, first = shown.index(piece.node), first_slot(source, given)
    last = handler_slot(source, given, first)
    wanted = index - first_slot(piece.source, shown) + first
    order = [piece.source.of(each).partition("(")[0] for each in shown]
    for slot in range(first, last):
        name = source.of(given[slot]).partition("(")[0]
        if name and name in order[1:index]:
            first = wanted = slot + 1
        elif name and name in order[index + 1 : -1]:
            last = min(last, slot)
    if first > last:
        raise DeclinedError("unclear-place", "its middleware is in another order than the example's")
    return min(max(wanted, first), last)


def own_argument(source: ParsedFile, piece: RequiredPart, host: Node) -> str | None:
    """Why an argument inside the piece, which the pattern does not ask for, suits only the example's route."""
    example = piece.source
    if not is_route_name(piece.host_name):
        return None
    there, here = _path_words(example, piece.host), _path_words(source, host)
    head = source.of(host).partition("(")[0]
    writes = _WRITES.search(head) and not _WRITES.search(piece.host_name)
    for node in walk(piece.node, lambda each: each.type not in example.kinds.strings):
        if node.start_byte < piece.matched[1] or "(" not in example.text[piece.node.start_byte : node.start_byte]:
            continue
        words = _stems(example.of(node))
        if node.type in example.kinds.strings:
            is_own = bool((words & there) - here or (writes and words & _READS_ONLY))
        else:
            subject = words - _SHAPES_OF_DATA if example.is_name(node) and words & _SHAPES_OF_DATA else set()
            is_own = bool(subject) and subject.isdisjoint(here)
        if is_own:
            return f"`{example.of(node)}` was chosen for the example's route, and this one may need another"
    return None


def _path_words(source: ParsedFile, host: Node) -> set[str]:
    parts = arguments_of(host)[:1] if host.type in source.kinds.calls else [host]
    strings = (node for part in parts for node in walk(part) if node.type in source.kinds.strings)
    return _stems(source.of(next(strings, None)))


def _stems(text: str) -> set[str]:
    return {word.lower().removesuffix("s") for word in words_in(text)}
