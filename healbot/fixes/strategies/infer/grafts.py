"""Where an example's piece goes in one call, element, struct or decorated declaration."""

import re
from itertools import pairwise

from tree_sitter import Node

from healbot.fixes.codegen import layout
from healbot.fixes.frameworks.middleware import slot_like_example
from healbot.fixes.frameworks.routes import is_route_name, is_verb, same_callee
from healbot.fixes.plan import DeclinedError
from healbot.fixes.strategies.infer.examples import ELIDED, RequiredPart, decorators_with, key_of, name_of
from healbot.syntax.edits import Edit
from healbot.syntax.languages import jsx
from healbot.syntax.languages.signatures import TEXT_ONLY, parameters_of
from healbot.syntax.tree import ParsedFile, arguments_of, items

_UNCLEAR = "its arguments differ from the example's, so it is not clear where the piece belongs"


def graft(source: ParsedFile, piece: RequiredPart, host: Node) -> Edit | None:
    """None if the place has the piece already, or is not of the example's shape after all."""
    if piece.node.type in source.kinds.decorators:
        return _decorate(source, piece, host)
    if host.type in jsx.TAGS:
        return _add_key(source, piece, piece.path, host)
    if host.type not in source.kinds.calls:
        return _add_key(source, piece, piece.path, host.child_by_field_name("body"))
    if not same_callee(source.callee(host), piece.host_name):
        raise DeclinedError("unhandled-sibling", "a chained call needs it too, and the example does not show that form")
    holder = host.child_by_field_name("arguments")
    if holder is None or holder.type not in source.kinds.lists:
        raise DeclinedError("unclear-place", _UNCLEAR)
    if piece.path[0].type in source.kinds.pairs:
        return _add_keyword(source, piece, host, holder)
    return _add_positional(source, piece, host, holder)


def _code(piece: RequiredPart, path: tuple[Node, ...]) -> str:
    """The piece inside as much of its surroundings as the place lacks, and nothing else of them."""
    example = piece.source
    code = example.of(piece.node).replace("\n" + example.lines.indent(piece.node.start_byte), "\n")
    for outer, inner in reversed(list(pairwise(path))):
        record = inner.parent or inner
        padding = example.language.spelling.record_padding
        code = f"{example.text[outer.start_byte : record.start_byte]}{{{padding}{code}{padding}}}"
    return code


def _same(source: ParsedFile, node: Node, piece: RequiredPart) -> bool:
    first, second = (re.sub(r"""[\s'"]""", "", text) for text in (source.of(node), piece.source.of(piece.node)))
    return first == second


def _decorate(source: ParsedFile, piece: RequiredPart, host: Node) -> Edit | None:
    name = name_of(piece.source, piece.node)
    for present in decorators_with(source, host):
        if _same(source, present, piece):
            return None
        if name_of(source, present) == name:
            raise DeclinedError("conflicting-value", f"`{name}` is there with other arguments")
    # Of several routes on one function, the one nearest to the piece takes it.
    alike = [each for each in decorators_with(source, host) if is_route_name(name_of(source, each))]
    if piece.node.start_byte > piece.host.start_byte:
        return layout.after(source, alike[-1] if host in alike else host, _code(piece, ()), "")
    return layout.before(source, alike[0] if host in alike else host, _code(piece, ()), "")


def _add_keyword(source: ParsedFile, piece: RequiredPart, call: Node, holder: Node) -> Edit | None:
    key, pairs = key_of(piece.source, piece.path[0]), source.kinds.pairs
    unnamed = [each for each in items(holder) if each.type not in (*pairs, *source.kinds.keyword_spreads)]
    by_position = dict(zip(parameters_of(source.callee(call)), unnamed, strict=False))
    by_name = {key_of(source, each): each.named_children[-1] for each in items(holder) if each.type in pairs}
    mode = source.of(by_name.get("mode") or by_position.get("mode"))
    if key in TEXT_ONLY and re.fullmatch(r"""['"][rwxa+]*b[rwxa+]*['"]""", mode):
        return None
    if key in by_position:
        raise DeclinedError("conflicting-value", f"`{key}` is already given by position")
    return _add_key(source, piece, piece.path, holder)


def _add_key(source: ParsedFile, piece: RequiredPart, path: tuple[Node, ...], holder: Node | None) -> Edit | None:
    if holder is None:
        raise DeclinedError("unclear-place", _UNCLEAR)
    language, key, is_element = source.language, key_of(piece.source, path[0]), holder.type in jsx.TAGS
    present = jsx.attributes_of(holder) if is_element else items(holder)
    if not is_element and holder.type not in source.kinds.records:
        present = [
            each for each in present if each.type in language.kinds.pairs or each.type in language.kinds.keyword_spreads
        ]
    existing = next((each for each in present if key_of(source, each) == key), None)
    if existing and len(path) > 1 and (value := existing.named_children[-1:]) and value[0].type in source.kinds.records:
        return _add_key(source, piece, path[1:], value[0])
    if existing and _same(source, existing, piece):
        return None
    if existing:
        raise DeclinedError("conflicting-value", f"`{key}` is there with another value")
    if any(key_of(source, each) is None for each in present):
        raise DeclinedError("conflicting-value", f"a spread or computed key may already set `{key}`")
    code = layout.indented(source, holder.start_byte, _code(piece, path))
    return layout.after(source, items(holder)[-1], code, "") if is_element else layout.at_end(source, holder, code)


def _add_positional(source: ParsedFile, piece: RequiredPart, call: Node, holder: Node) -> Edit | None:
    language = source.language
    shown = [each for each in arguments_of(piece.host) if each.type not in language.kinds.pairs]
    given = [each for each in arguments_of(call) if each.type not in language.kinds.pairs]
    index, callee = shown.index(piece.path[0]), source.callee(call)
    if any(_same(source, each, piece) for each in given):
        return None
    if any(each.type in language.kinds.spreads for each in given):
        raise DeclinedError("unclear-place", "its arguments are spread, so it is not clear where the piece belongs")
    is_last = all(piece.source.of(each) == ELIDED for each in shown[index + 1 :]) and len(given) <= index
    is_last |= index == len(shown) - 1
    if len(piece.path) > 1:
        if is_last and _sends_body(callee) != _sends_body(piece.host_name):
            raise DeclinedError(
                "unclear-place", "this method may take its options in another position than the example's"
            )
        if index < len(given) and given[index].type in source.kinds.records:
            return _add_key(source, piece, piece.path[1:], given[index])
    elif is_verb(callee) and not is_last and index > 0:  # a route takes any number of middleware
        if len(given) < 2:
            return None
        index = slot_like_example(source, piece, call, shown, given)
        shown = [shown[0], *given[1:index], piece.node, *given[index:-1], shown[-1]]
    others = [each for each in shown if each != piece.path[0]]
    elided = any(piece.source.of(each) == ELIDED for each in others if each not in given)
    if len(given) < index or not (elided or len(given) == len(others)) or not _agree(source, others, given):
        raise DeclinedError("unclear-place", _UNCLEAR)
    code = layout.indented(source, call.start_byte, _code(piece, piece.path))
    if index < len(given):
        return layout.before(source, given[index], code)
    keywords = items(holder)[len(given) :]
    return layout.before(source, keywords[0], code) if keywords else layout.at_end(source, holder, code)


def _sends_body(callee: str) -> bool:
    return is_verb(callee) and callee.lower().endswith(("post", "put", "patch"))


def _agree(source: ParsedFile, shown: list[Node], given: list[Node]) -> bool:
    """A name stands for any argument, but a function is no string and no object."""

    def sort(node: Node) -> str | None:
        if node.type in source.kinds.functions:
            return "function"
        return "data" if node.type in source.kinds.strings or node.type in source.kinds.records else None

    return all(len({sort(first), sort(second)} - {None}) < 2 for first, second in zip(shown, given, strict=False))
