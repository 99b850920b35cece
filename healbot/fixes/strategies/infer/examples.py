"""Reading a compliant example: the piece that meets a required pattern, and the code that holds it."""

import re
from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tree_sitter import Node

from healbot.contracts.matching import spans_in
from healbot.fixes.frameworks.routes import for_any_verb, is_route_name
from healbot.fixes.target import Target
from healbot.model import RulePattern
from healbot.syntax.edits import Span
from healbot.syntax.languages import jsx
from healbot.syntax.languages.language import Language
from healbot.syntax.tree import ParsedFile, ancestors, neighbour, parse_snippet

ELIDED = "___"

_ELISION = re.compile(r"""(?<![\w)\]'"])\.\.\.(?![\w$(\[{'"])""")


class RequiredPart(NamedTuple):
    """An argument, property, attribute or decorator of an example."""

    source: ParsedFile
    node: Node
    matched: Span
    host: Node  # the call, element, struct or neighbouring decorator that gives the place its shape
    path: tuple[Node, ...]  # from the host's own argument or attribute down to the piece

    @property
    def host_name(self) -> str:
        return name_of(self.source, self.host)


def pieces_of(source: ParsedFile, target: Target) -> Iterator[RequiredPart]:
    """For each match in the rule's examples and in the file itself, the smallest piece first."""
    examples = [*(_parse_example(source.language, code) for code in target.rule.compliant_examples), source]
    for pattern in dict.fromkeys(violation.pattern for violation in target.violations if violation.pattern):
        wanted = RulePattern(for_any_verb(pattern.regex), "") if pattern.regex else pattern
        for example in examples:
            for start, end in spans_in(wanted, example)[:20]:
                yield from _pieces_around(example, start, end)


def _parse_example(language: Language, code: str) -> ParsedFile:
    readings = [_ELISION.sub(ELIDED, code.strip()), _ELISION.sub("   ", code.strip())]
    parsed = next(filter(None, (parse_snippet(language, reading) for reading in readings)), None)
    return parsed[0] if parsed else ParsedFile(language, readings[0])


def _pieces_around(example: ParsedFile, start: int, end: int) -> Iterator[RequiredPart]:
    language, text = example.language, example.text[start:end]
    start, end = start + len(text) - len(text.lstrip(" \t\r\n,(")), start + len(text.rstrip(" \t\r\n,"))
    if start >= end:
        return
    nodes = [example.covering(start, end)]
    if nodes[0].type in language.kinds.calls or nodes[0].type in jsx.TAGS:  # the pattern spells out the host too
        nodes.append(example.at(start + len(example.text[start:end].rstrip(" )]}/>")) - 1))
    for first in nodes:
        for node in takewhile(lambda each: each.type not in language.kinds.functions, ancestors(first)):
            if node.has_error or ELIDED in example.of(node) or "comment" in node.type:
                break
            if found := _host_of(example, node):
                yield RequiredPart(example, node, (start, end), *found)


def _host_of(example: ParsedFile, node: Node) -> tuple[Node, tuple[Node, ...]] | None:
    language, parent = example.language, node.parent
    if node.type in language.kinds.decorators:
        others = [each for each in decorators_with(example, node) if each != node]
        routes = [each for each in others if is_route_name(name_of(example, each))]
        return ((routes or others)[0], (node,)) if others else None
    if parent is None:
        return None
    if parent.type in jsx.TAGS:
        return (parent, (node,)) if node.type == jsx.ATTRIBUTE else None
    holder = parent.parent
    if holder and holder.type in language.kinds.calls and holder.child_by_field_name("arguments") == parent:
        return holder, (node,)
    if holder is None or parent.type not in language.kinds.records:
        return None
    if holder.child_by_field_name("body") == parent and not holder.type.endswith("function"):
        return holder, (node,)
    outer = _host_of(example, holder if holder.type in language.kinds.pairs else parent)
    return (outer[0], (*outer[1], node)) if outer else None


def name_of(source: ParsedFile, host: Node) -> str:
    """The callee, tag, struct or decorator, without arguments."""
    if host.type in source.kinds.calls:
        return source.callee(host)
    if host.type in source.kinds.decorators:
        return re.split(r"[(\]]", source.of(host).lstrip("@#["))[0].strip()
    return source.of(host.child_by_field_name("name") or host.child_by_field_name("type"))


def key_of(source: ParsedFile, item: Node) -> str | None:
    """None for a spread or a computed key, which could be anything."""
    if item.type in source.kinds.spreads or item.type == jsx.BRACES:
        return None
    key = item.child_by_field_name("name") or (item.named_children[0] if item.named_children else item)
    return None if key.type == "computed_property_name" else source.of(key).strip("'\"")


def decorators_with(source: ParsedFile, decorator: Node) -> list[Node]:
    """All the decorators of the declaration that has this one."""
    while (above := neighbour(decorator, -1)) and above.type in source.kinds.decorators:
        decorator = above
    found = [decorator]
    while (below := neighbour(found[-1], 1)) and below.type in source.kinds.decorators:
        found.append(below)
    return found
