"""Reading a compliant example: the piece that meets a required pattern, and the code that holds it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from healbot.contracts.regex import find_spans
from healbot.fixes.edits import Span
from healbot.fixes.languages.language import Language
from healbot.fixes.source import Source, items, lineage, neighbour, parse_snippet
from healbot.fixes.target import Target

ELEMENTS = ("jsx_opening_element", "jsx_self_closing_element")
RECORDS = ("object", "dictionary", "literal_value", "field_initializer_list")
ELIDED = "___"

_ELISION = re.compile(r"""(?<![\w)\]'"])\.\.\.(?![\w$(\[{'"])""")
_VERB = re.compile(r"(.*\.|)(?:get|post|put|patch|delete|head|options|all)(Mapping|)", re.IGNORECASE)


class Piece(NamedTuple):
    """An argument, property, attribute or decorator of an example."""

    source: Source
    node: Node
    matched: Span
    host: Node  # the call, element, struct or neighbouring decorator that gives the place its shape
    path: tuple[Node, ...]  # from the host's own argument or attribute down to the piece

    @property
    def host_name(self) -> str:
        return name_of(self.source, self.host)


def pieces_of(source: Source, target: Target) -> Iterator[Piece]:
    """For each match in the rule's examples and in the file itself, the smallest piece first."""
    examples = [*(_parse_example(source.language, code) for code in target.rule.compliant_examples), source]
    for pattern in dict.fromkeys(violation.pattern for violation in target.violations if violation.pattern):
        for example in examples:
            for start, end in find_spans(pattern.regex, example.text)[:20]:
                yield from _pieces_around(example, start, end)


def _parse_example(language: Language, code: str) -> Source:
    readings = [_ELISION.sub(ELIDED, code.strip()), _ELISION.sub("   ", code.strip())]
    parsed = next(filter(None, (parse_snippet(language, reading) for reading in readings)), None)
    return parsed[0] if parsed else Source(language, readings[0])


def _pieces_around(example: Source, start: int, end: int) -> Iterator[Piece]:
    language, text = example.language, example.text[start:end]
    start, end = start + len(text) - len(text.lstrip(" \t\r\n,(")), start + len(text.rstrip(" \t\r\n,"))
    if start >= end:
        return
    nodes = [example.covering(start, end)]
    if nodes[0].type in language.calls or nodes[0].type in ELEMENTS:  # the pattern spells out the host too
        nodes.append(example.at(start + len(example.text[start:end].rstrip(" )]}/>")) - 1))
    for first in nodes:
        for node in takewhile(lambda each: each.type not in language.functions, lineage(first)):
            if node.has_error or ELIDED in example.of(node) or "comment" in node.type:
                break
            if found := _host_of(example, node):
                yield Piece(example, node, (start, end), *found)


def _host_of(example: Source, node: Node) -> tuple[Node, tuple[Node, ...]] | None:
    language, parent = example.language, node.parent
    if node.type in language.decorators:
        others = [each for each in decorators_with(example, node) if each != node]
        routes = [each for each in others if "route" in name_of(example, each) or is_verb(name_of(example, each))]
        return ((routes or others)[0], (node,)) if others else None
    if parent is None:
        return None
    if parent.type in ELEMENTS:
        return (parent, (node,)) if node.type == "jsx_attribute" else None
    holder = parent.parent
    if holder and holder.type in language.calls and holder.child_by_field_name("arguments") == parent:
        return holder, (node,)
    if holder is None or parent.type not in RECORDS:
        return None
    if holder.child_by_field_name("body") == parent and not holder.type.endswith("function"):
        return holder, (node,)
    outer = _host_of(example, holder if holder.type in language.pairs else parent)
    return (outer[0], (*outer[1], node)) if outer else None


def name_of(source: Source, host: Node) -> str:
    """The callee, tag, struct or decorator, without arguments."""
    if host.type in source.language.calls:
        return source.callee(host)
    if host.type in source.language.decorators:
        return re.split(r"[(\]]", source.of(host).lstrip("@#["))[0].strip()
    return source.of(host.child_by_field_name("name") or host.child_by_field_name("type"))


def is_verb(name: str) -> bool:
    return _VERB.fullmatch(name) is not None


def same_callee(found: str, example: str, chained: bool = False) -> bool:
    """The same name, or HTTP verbs of one receiver. With `chained`, also `router.route('/a').get` for `router.get`."""
    first, second = (_VERB.fullmatch(name.replace("?.", ".")) for name in (found, example))
    if first is None or second is None:
        return found == example
    if chained and second[1] and first[1].startswith(second[1]) and "(" in first[1]:
        return True
    return first.groups() == second.groups()


def is_route(source: Source, call: Node) -> bool:
    """`router.get('/path', handler)`, as opposed to `client.get('/path', options)` and `cache.get('key', make)`."""
    arguments, callee = arguments_of(call), source.callee(call)
    is_router = re.search(r"(?i)(router?|routes|app|server|mux|\br)\.\w+$", callee)
    return bool(is_router) and is_verb(callee) and len(arguments) > 1 and arguments[-1].type not in RECORDS


def arguments_of(call: Node) -> list[Node]:
    arguments = call.child_by_field_name("arguments")
    return items(arguments) if arguments else []


def attributes_of(element: Node) -> list[Node]:
    return [each for each in items(element) if each.type in ("jsx_attribute", "jsx_expression")]


def key_of(source: Source, item: Node) -> str | None:
    """None for a spread or a computed key, which could be anything."""
    if item.type in source.language.spreads or item.type == "jsx_expression":
        return None
    key = item.child_by_field_name("name") or (item.named_children[0] if item.named_children else item)
    return None if key.type == "computed_property_name" else source.of(key).strip("'\"")


def decorators_with(source: Source, decorator: Node) -> list[Node]:
    """All the decorators of the declaration that has this one."""
    while (above := neighbour(decorator, -1)) and above.type in source.language.decorators:
        decorator = above
    found = [decorator]
    while (below := neighbour(found[-1], 1)) and below.type in source.language.decorators:
        found.append(below)
    return found
