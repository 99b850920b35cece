"""HTTP routes, whose verbs stand for each other."""

import re

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.model import Regex
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, arguments_of

_VERBS = "(?:get|post|put|patch|delete|head|options|all)"
_VERB = re.compile(rf"(.*\.|){_VERBS}(Mapping|)", re.IGNORECASE)
_MAKES_ROUTER = re.compile(r"(Router|Blueprint)\(")
_MAY_SERVE = re.compile(r"(route|routes|app|server|mux|\br)$", re.IGNORECASE)


def is_verb(name: str) -> bool:
    return _VERB.fullmatch(name) is not None


def for_any_verb(regex: Regex) -> Regex:
    """So that a compliant `router.get` is an example for a pattern about `router.post`."""
    return regex._replace(source=re.sub(rf"(?<=\\\.){_VERBS}\b", _VERBS, regex.source))


def is_route_name(name: str) -> bool:
    return is_verb(name) or name.endswith(".route")


def is_router_name(name: str) -> bool:
    return re.search(r"(router|routes)$", name, re.IGNORECASE) is not None


def same_callee(found: str, example: str, chained: bool = False) -> bool:
    """The same name, or HTTP verbs of one receiver. With `chained`, also `res.status(1).cookie` for `res.cookie`."""
    found, example = found.replace("?.", "."), example.replace("?.", ".")
    receiver = example.rpartition(".")[0]
    if chained and receiver and re.fullmatch(rf"{re.escape(receiver)}\.\w+\(.*\)\.\w+", found):
        found = f"{receiver}.{found.rpartition('.')[2]}"
    first, second = _VERB.fullmatch(found), _VERB.fullmatch(example)
    return first.groups() == second.groups() if first and second else found == example


def receiver_of(source: ParsedFile, call: Node) -> str:
    """`router` for `router.get(...)`, and for `router.route('/a').get(...)` too."""
    return source.callee(call).partition("(")[0].rpartition(".")[0].rstrip("?")


def is_route(source: ParsedFile, call: Node) -> bool:
    """`router.get('/path', handler)`, as opposed to `client.get('/path', options)` and `cache.get('key', make)`."""
    arguments, callee = arguments_of(call), source.callee(call)
    if not is_verb(callee) or len(arguments) < (1 if "(" in callee else 2):
        return False
    serves = _MAY_SERVE.search(receiver_of(source, call)) or _is_router(source, call)
    return bool(serves) and arguments[-1].type not in source.kinds.records


def check_other_routers(source: ParsedFile, calls: list[Node], receiver: str) -> None:
    """A required pattern is met by one match, so a second router would stay open behind a green check."""
    for call in calls:
        callee = source.callee(call)
        is_other = is_route_name(callee) and (other := receiver_of(source, call)) != receiver
        if is_other and (_is_router(source, call) or callee == f"{other}.route"):
            raise DeclinedError(
                "unhandled-sibling", f"the routes of `{other}` may need it too, and the rule shows only `{receiver}`"
            )


def _is_router(source: ParsedFile, call: Node) -> bool:
    receiver = receiver_of(source, call)
    bindings = scopes_of(source).resolve(receiver, call)
    return receiver.lower().endswith("router") or any(
        _MAKES_ROUTER.search(source.of(each.node.parent)) for each in bindings
    )
