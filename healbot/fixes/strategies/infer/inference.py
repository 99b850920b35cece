"""Inference: add an example's required piece at every place of the same shape that lacks it."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.fixes.frameworks.middleware import own_argument
from healbot.fixes.frameworks.routes import check_other_routers, is_route_name, same_callee
from healbot.fixes.frameworks.unhandled_routes import decline_siblings, is_exempt, unexempt_calls
from healbot.fixes.imports.resolve import borrowed_import, hinted_import
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit, brief
from healbot.fixes.strategies.infer.examples import RequiredPart, name_of, pieces_of
from healbot.fixes.strategies.infer.grafts import graft
from healbot.fixes.target import Target
from healbot.syntax.languages import jsx
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, walk

_OWN_WORDS = ("alt", "aria-label", "title", "placeholder", "id", "key", "name", "href", "src", "data-testid", "htmlFor")


def infer_pieces(source: ParsedFile, target: Target, plan: Plan) -> None:
    used: set[tuple[int, int]] = set()  # matches whose smallest fitting piece is found
    seen: set[tuple[Node, str]] = set()
    for piece in pieces_of(source, target):
        code, match = piece.source.of(piece.node), (id(piece.source), piece.matched[0])
        hosts = [] if match in used else list(_hosts(source, target, piece))
        if hosts:
            used.add(match)
            decline_siblings(source, target, hosts, code, plan)
        if hosts and is_route_name(piece.host_name) and "." in piece.host_name:
            with plan.attempt(hosts[0].start_byte):
                check_other_routers(source, unexempt_calls(source, target), piece.host_name.rpartition(".")[0])
        needed = piece.source.text[slice(*piece.matched)]
        for host in hosts:
            if (host, needed) not in seen:
                seen.add((host, needed))
                with plan.attempt(host.start_byte):
                    _add(source, target, piece, host, plan)
                    plan.summary = plan.summary or f"add {brief(code)}"
    if plan.declined:  # a file that is half protected would pass the check
        plan.changes.clear()
    elif not plan.changes:
        plan.decline("no-match", None, "no place in the file has the shape of the rule's compliant example")


def _hosts(source: ParsedFile, target: Target, piece: RequiredPart) -> Iterator[Node]:
    kinds = jsx.TAGS if piece.host.type in jsx.TAGS else (piece.host.type,)
    is_decorator = piece.host.type in source.kinds.decorators

    def family(name: str) -> str:
        return re.sub(r"\.route$", ".get", name) if is_decorator else name

    wanted = family(piece.host_name)
    for node in walk(source.root):
        if node.type in kinds or (is_decorator and node.type in source.kinds.decorators):
            name = family(name_of(source, node))
            alike = name == wanted if node.type in jsx.TAGS else same_callee(name, wanted, chained=True)
            if alike and wanted and not is_exempt(source, target, node) and _lists_same(source, node, piece):
                yield node


def _lists_same(source: ParsedFile, host: Node, piece: RequiredPart) -> bool:
    """`#[derive(Debug)]` is not of the shape of `#[derive(Deserialize)]`."""
    shown, given = (set(re.findall(r"\w+", text)) for text in (piece.source.of(piece.host), source.of(host)))
    return piece.host_name not in source.kinds.listing_decorators or bool(shown & given - {piece.host_name})


def _add(source: ParsedFile, target: Target, piece: RequiredPart, host: Node, plan: Plan) -> None:
    edit = graft(source, piece, host)
    if edit is None:
        return
    _check_value(piece)
    for name in _free_names(piece):
        line = plan.imports.get(name) or hinted_import(source.language, target, name)
        if line is None and not scopes_of(source).resolve(name, host):
            line = _import_for(source, target, piece, name)
        if line:
            plan.imports[name] = line
    plan.changes.append(SiteEdit(edit, review=own_argument(source, piece, host)))


def _check_value(piece: RequiredPart) -> None:
    """An `alt` text describes the example's picture, and no other."""
    parts = piece.node.named_children
    if piece.node.type not in piece.source.kinds.pairs or len(parts) < 2:
        return
    key = piece.source.of(parts[0])
    if key in _OWN_WORDS and piece.matched[1] <= parts[-1].start_byte + 1:
        raise DeclinedError(
            "unfilled-placeholder", f"each `{key}` needs a value of its own, which the example cannot give"
        )


def _free_names(piece: RequiredPart) -> list[str]:
    example, names = piece.source, scopes_of(piece.source)
    if piece.node.type in example.kinds.unscoped:
        return []
    keys = {node.named_children[0] for node in walk(piece.node) if node.type in example.kinds.pairs}
    found = [node for node in walk(piece.node) if example.is_name(node) and node.parent not in keys]
    inner = {example.of(node) for node in found if names.binder(node)}
    return [
        name
        for name in dict.fromkeys(map(example.of, found))
        if name not in inner | example.language.scoping.global_names
    ]


def _import_for(source: ParsedFile, target: Target, piece: RequiredPart, name: str) -> str:
    """From another file in scope, whose relative paths are known to work, or else from the example."""
    shown = next((found for found in scopes_of(piece.source).imports if found.name == name), None)
    if shown and not shown.module.startswith("."):
        together = {found.name for found in scopes_of(piece.source).imports if found.statement == shown.statement}
        return piece.source.of(shown.statement) if together <= set(_free_names(piece)) else shown.line
    if line := borrowed_import(source.language, target, name) or (shown and shown.line):
        return line
    raise DeclinedError(
        "import-source", f"`{name}` is not defined here, and no hint, example or file in scope shows how to import it"
    )
