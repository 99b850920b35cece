"""Why a structural rewrite may not mean what the old code meant."""

import re

from tree_sitter import Node

from healbot.syntax.effects import has_effects
from healbot.syntax.pattern import Found
from healbot.syntax.tree import ParsedFile, ancestors, parse_snippet, span, walk
from healbot.syntax.variables import VARIABLE


def evaluation_change(source: ParsedFile, found: Found, match: str, rewrite: str) -> str | None:
    """Why the rewrite might not do what the old code did, with these captures."""
    old, new = VARIABLE.findall(match), VARIABLE.findall(rewrite)
    nodes = {name: _nodes(source, *found.captures[name]) for name in old if name in found.captures}
    for name in nodes:
        if any(_is_optional(source, node) for node in nodes[name]) and _chain(match, name) != _chain(rewrite, name):
            return "an optional chain would skip a different part of the expression"
    active = {name for name in nodes if any(has_effects(source, node) for node in nodes[name])}
    if any(old.count(name) != new.count(name) for name in active):
        return "code that may have effects would run a different number of times"
    if [name for name in old if name in active] != [name for name in new if name in active]:
        return "code that may have effects would run in another order"
    writes = any(
        each.type in source.language.effects.kinds for name in active for node in nodes[name] for each in walk(node)
    )
    if writes and [name for name in old if name in new] != list(dict.fromkeys(new)):
        return "code that may have effects would run in another order"
    if any(_is_lazy(source, match, name) != _is_lazy(source, rewrite, name) for name in active):
        return "code that may have effects would run under another condition"
    return None


def _nodes(source: ParsedFile, start: int, end: int) -> list[Node]:
    holder = source.covering(start, end)
    if start == end or span(holder) == (start, end):
        return [holder] * (start < end)
    return [child for child in holder.children if start <= child.start_byte < end]


def _is_optional(source: ParsedFile, node: Node) -> bool:
    links = walk(node, lambda each: each.start_byte == node.start_byte and each.type != "parenthesized_expression")
    return any(each.type in source.language.effects.optional_links for each in links)


def _chain(template: str, name: str) -> str:
    """What a variable's `?.` would skip: nothing, the whole template, or a part of it."""
    if not re.search(re.escape(name) + r"[.(\[]", template):
        return "nothing"
    outline = re.sub(r"\([^()]*\)|\[[^][]*\]", "", template)
    return "all" if re.fullmatch(re.escape(name) + r"[\w.$]*", outline) else template


def _is_lazy(source: ParsedFile, template: str, name: str) -> bool:
    """The variable stands where it may be skipped: behind `&&`, in a branch or in a function."""
    parsed = parse_snippet(source.language, template.replace("$", "V"))
    if parsed is None:
        return False
    snippet, offset = parsed[0], parsed[1] + template.find(name)
    for node in ancestors(snippet.at(offset)):
        if node.start_byte < parsed[1]:
            break
        kinds = {node.type, *(child.type for child in node.children if not child.is_named)}
        branches = kinds & source.language.effects.lazy and node.named_children[0].end_byte <= offset
        if branches or node.type in source.kinds.functions:
            return True
    return False
