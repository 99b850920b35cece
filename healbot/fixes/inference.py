"""Inference: add an example's required piece at every place of the same shape that lacks it."""

import re
from collections import Counter
from collections.abc import Iterator

from tree_sitter import Node

from healbot.fixes.examples import Piece, name_of, pieces_of
from healbot.fixes.grafts import graft
from healbot.fixes.imports import complete, imports_in
from healbot.fixes.languages import jsx
from healbot.fixes.names import names_of
from healbot.fixes.plan import Change, Plan, UnsafeError, brief
from healbot.fixes.routes import check_other_routers, is_route_name, same_callee
from healbot.fixes.source import Source, parse, walk
from healbot.fixes.syntax import language_of
from healbot.fixes.target import Target, read_text

_OWN_WORDS = ("alt", "aria-label", "title", "placeholder", "id", "key", "name", "href", "src", "data-testid", "htmlFor")
_LENDERS = 20  # how many other files are asked for an import


def infer_pieces(source: Source, target: Target, plan: Plan) -> None:
    used: set[tuple[int, int]] = set()  # matches whose smallest fitting piece is found
    seen: set[tuple[Node, str]] = set()
    for piece in pieces_of(source, target):
        code, match = piece.source.of(piece.node), (id(piece.source), piece.matched[0])
        hosts = [] if match in used else list(_hosts(source, target, piece))
        if hosts:
            used.add(match)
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
        plan.declined.append("No place in the file has the shape of the rule's compliant example.")


def _hosts(source: Source, target: Target, piece: Piece) -> Iterator[Node]:
    kinds = jsx.TAGS if piece.host.type in jsx.TAGS else (piece.host.type,)
    is_decorator = piece.host.type in source.language.decorators

    def family(name: str) -> str:
        return re.sub(r"\.route$", ".get", name) if is_decorator else name

    wanted = family(piece.host_name)
    for node in walk(source.root):
        if node.type in kinds or (is_decorator and node.type in source.language.decorators):
            name = family(name_of(source, node))
            alike = name == wanted if node.type in jsx.TAGS else same_callee(name, wanted, chained=True)
            if alike and wanted and not _is_exempt(source, target, node) and _lists_same(source, node, piece):
                yield node


def _lists_same(source: Source, host: Node, piece: Piece) -> bool:
    """`#[derive(Debug)]` is not of the shape of `#[derive(Deserialize)]`."""
    shown, given = (set(re.findall(r"\w+", text)) for text in (piece.source.of(piece.host), source.of(host)))
    return piece.host_name not in source.language.listing_decorators or bool(shown & given - {piece.host_name})


def unexempt_calls(source: Source, target: Target) -> list[Node]:
    calls = (node for node in walk(source.root) if node.type in source.language.calls)
    return [call for call in calls if not _is_exempt(source, target, call)]


def _is_exempt(source: Source, target: Target, node: Node) -> bool:
    lines = source.lines
    nearby = source.text[lines.start(max(lines.start(node.start_byte) - 1, 0)) : lines.end(node.start_byte)]
    return re.search(rf"healbot:\s*ignore\b.*(?<![\w-]){re.escape(target.rule.id)}(?![\w-])", nearby) is not None


def _add(source: Source, target: Target, piece: Piece, host: Node, plan: Plan) -> None:
    edit = graft(source, piece, host)
    if edit is None:
        return
    _check_value(piece)
    for name in _free_names(piece):
        line = plan.imports.get(name) or _hinted_import(source, target, name)
        if line is None and not names_of(source).resolve(name, host):
            line = _borrowed_import(source, target, piece, name)
        if line:
            plan.imports[name] = line
    plan.changes.append(Change(edit))


def _check_value(piece: Piece) -> None:
    """An `alt` text describes the example's picture, and no other."""
    parts = piece.node.named_children
    if piece.node.type not in piece.source.language.pairs or len(parts) < 2:
        return
    key = piece.source.of(parts[0])
    if key in _OWN_WORDS and piece.matched[1] <= parts[-1].start_byte + 1:
        raise UnsafeError(f"each `{key}` needs a value of its own, which the example cannot give")


def _free_names(piece: Piece) -> list[str]:
    example, names = piece.source, names_of(piece.source)
    if piece.node.type.endswith("attribute_item"):
        return []
    keys = {node.named_children[0] for node in walk(piece.node) if node.type == "keyed_element"}
    found = [node for node in walk(piece.node) if example.is_name(node) and node.parent not in keys]
    inner = {example.of(node) for node in found if names.binder(node)}
    return [name for name in dict.fromkeys(map(example.of, found)) if name not in inner | example.language.global_names]


def _hinted_import(source: Source, target: Target, name: str) -> str | None:
    hint = target.rule.auto_fix if isinstance(target.rule.auto_fix, dict) else {}
    written = hint.get("import_line") or hint.get("add_import")
    for line in written if isinstance(written, list) else [written]:
        if isinstance(line, str) and name in line:
            for found in imports_in(source.language, complete(source.language, line.strip())):
                if found.name == name:
                    return found.line
    return None


def _borrowed_import(source: Source, target: Target, piece: Piece, name: str) -> str:
    """From another file in scope, whose relative paths are known to work, or else from the example."""
    language = source.language
    shown = next((found for found in names_of(piece.source).imports if found.name == name), None)
    if shown and not shown.module.startswith("."):
        together = {found.name for found in names_of(piece.source).imports if found.statement == shown.statement}
        return piece.source.of(shown.statement) if together <= set(_free_names(piece)) else shown.line
    lines: Counter[str] = Counter()
    origins = set()
    for path in target.scope_paths():
        other = language_of(path)
        if path == target.path or other is None or other.family != language.family or lines.total() >= _LENDERS:
            continue
        text = read_text(target.tree, path)
        for found in names_of(parse(other, text)).imports if name in text else ():
            if found.name == name and not found.types_only:
                line = language.rebase(found.line, path, target.path)
                lines[line] += 1
                origins.add(language.locate(found.module, path))
    if not all(origin.endswith(min(origins, key=len).removeprefix("@")) for origin in origins):
        raise UnsafeError(f"other files import `{name}` from different modules, so it is not clear which is meant")
    if lines:
        return lines.most_common(1)[0][0]
    if shown:
        return shown.line
    raise UnsafeError(f"`{name}` is not defined here, and no hint, example or file in scope shows how to import it")
