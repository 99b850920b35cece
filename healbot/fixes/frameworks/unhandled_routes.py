"""Places that need a required piece too, in a form that the example does not show.

One match meets a required pattern, so such a place would stay open behind a green check.
"""

import re

from tree_sitter import Node

from healbot.fixes.frameworks.routes import is_route_name, is_router_name, receiver_of
from healbot.fixes.plan import Plan, brief
from healbot.fixes.strategies.infer.examples import decorators_with, name_of
from healbot.fixes.target import Target
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, arguments_of, walk

_ANY_VERB = re.compile(
    r"del|any|match|trace|connect|handle(func)?|method(func)?|request|ws|websocket|add_url_rule"
    r"|(add_)?(api_)?route|include_router|register_blueprint",
    re.IGNORECASE,
)


def is_exempt(source: ParsedFile, target: Target, node: Node) -> bool:
    return source.lines.number(node.start_byte) in target.ignored_lines


def unexempt_calls(source: ParsedFile, target: Target) -> list[Node]:
    calls = (node for node in walk(source.root) if node.type in source.kinds.calls)
    return [call for call in calls if not is_exempt(source, target, call)]


def decline_siblings(source: ParsedFile, target: Target, hosts: list[Node], code: str, plan: Plan) -> None:
    """`hosts` are the places that get `code`."""
    names, known = {name_of(source, host) for host in hosts}, set(hosts)
    receivers = {name.partition("(")[0].rpartition(".")[0] for name in names if is_route_name(name)} - {""}
    for node in walk(source.root):
        if node in known or node.parent in known:
            continue
        if node.type in source.kinds.decorators:
            is_sibling = _is_other_decorator(source, node, names, known)
        else:
            is_sibling = node.type in source.kinds.calls and any(serves(source, node, each) for each in receivers)
        if is_sibling and code not in source.of(node) and not is_exempt(source, target, node):
            why = f"`{brief(name_of(source, node))}` may need it too, and the rule does not show that form"
            plan.decline("unhandled-sibling", node.start_byte, why)


def serves(source: ParsedFile, call: Node, receiver: str) -> bool:
    """This call gives the receiver a route, a request or another router, and not through a plain HTTP verb."""
    callee, arguments = source.callee(call), arguments_of(call)
    if not arguments:
        return False
    if re.fullmatch(rf"{re.escape(receiver)}\[.+\]", callee):
        return len(arguments) > 1 and not re.search(r"""\[['"](use|on|once|param|set)['"]\]""", callee)
    if "(" in callee or receiver_of(source, call) != receiver:
        return False
    method, is_decorator = callee.rpartition(".")[2], call.parent and call.parent.type in source.kinds.decorators
    if method.lower() in ("use", "mount"):
        return _is_mounted(source, arguments)
    # With only a path, `route` opens a chain, whose verbs are places of their own.
    is_whole = len(arguments) > 1 or is_decorator or arguments[0].type in source.kinds.records or "_" in method
    return bool(is_whole and _ANY_VERB.fullmatch(method))


def _is_mounted(source: ParsedFile, arguments: list[Node]) -> bool:
    """`use('/admin', adminRoutes)`, as opposed to `use('/api', limiter)`."""
    last, text = arguments[-1], source.of(arguments[-1])
    if last.type in source.kinds.functions:
        return False
    if is_router_name(text.partition("(")[0]) or re.match(r"require\(.*rout", text):
        return True
    bindings = scopes_of(source).resolve(text, last)
    origins = (each.imported.module if each.imported else source.of(each.node.parent) for each in bindings)
    is_named_by_path = len(arguments) > 1 and source.of(arguments[0]).strip("'\"`").endswith(f"/{text}")
    return is_named_by_path or any(re.search(r"Router\(|\broute[rs]\b", origin) for origin in origins)


def _is_other_decorator(source: ParsedFile, node: Node, names: set[str], hosts: set[Node]) -> bool:
    name = name_of(source, node)
    if name == "RequestMapping" and any(each.endswith("Mapping") for each in names):
        declaration = node.parent.parent if node.parent else None  # on a class it is only a prefix
        is_method = declaration is not None and declaration.type in source.kinds.functions
        return is_method and hosts.isdisjoint(decorators_with(source, node))
    # A bare `@dataclass` has no brackets to take the argument.
    return name in names and "(" not in source.of(node) and next(iter(hosts)).type in source.kinds.calls
