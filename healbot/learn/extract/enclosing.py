"""A name that a fix brought and the code around it binds, such as the `exc` of `raise X from exc`."""

import re

import msgspec
from tree_sitter import Node

from healbot.learn.extract.align import Site
from healbot.learn.generalize.edit_pattern import BOUND
from healbot.learn.generalize.layout import lay_out
from healbot.syntax.edits import same_ends
from healbot.syntax.parts.fragments import Fragment
from healbot.syntax.parts.headers import header_of
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.roles import is_handler, is_optional_parameter, is_parameter, is_value
from healbot.syntax.parts.tokens import children, overlaps, parts
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, span


class Enclosing(msgspec.Struct, frozen=True, omit_defaults=True):
    """The header that binds the name, as a pattern in which `$N` is that name."""

    name: str
    header: str
    unbound: str = ""  # the same header without the name, if the fix may add it
    added: bool = False  # this fix added it


def enclosing_of(site: Site) -> Enclosing | None:
    """None unless the fix brought just one such name. A parameter counts only if the fix added it."""
    if site.after is None:
        return None
    old, new = ([s.file.of(leaf) for leaf in s.leaves if s.file.is_name(leaf)] for s in (site.before, site.after))
    brought = sorted(name for name in set(new) if new.count(name) > old.count(name))
    found = [each for name in brought if (each := _binding_header(site, site.after, name))]
    return found[0] if len(found) == 1 else None


def _binding_header(site: Site, after: Fragment, name: str) -> Enclosing | None:
    file = after.file
    bindings = [each.node for each in scopes_of(file).resolve(name, after.nodes[0])]
    for was, now in site.outer:
        header = header_of(file, now.node)
        place = (header[0].start_byte, header[-1].end_byte) if header else (0, 0)
        binding = next((node for node in bindings if overlaps(node, place)), None)
        if binding and place[1] <= after.span[0]:
            old_header = header_of(was.file, was.node)
            return _described(Fragment(file, tuple(header)), Fragment(was.file, tuple(old_header)), binding)
        if now.node.type in file.kinds.functions:
            break
    return None


def _described(header: Fragment, old: Fragment, binding: Node) -> Enclosing | None:
    file, name = header.file, header.file.of(binding)
    is_added = name not in old.tokens
    if header.node.type in file.kinds.functions:
        return _added_parameter(header, old, binding) if is_added else None
    # Any exception may be chained, but it matters what a loop runs over or a block opens.
    values = _other_values(file, header.nodes, binding) if is_handler(header.node) else []
    pattern = lay_out(header, header, dict.fromkeys(values, "$_") | {binding: BOUND})[0].text
    unbound = re.sub(idioms_of(file.language).optional_binding.replace("NAME", re.escape(BOUND)), "", pattern)
    may_add = unbound != pattern and (is_added or is_handler(header.node))
    return Enclosing(name, pattern, unbound * may_add, is_added) if may_add or not is_added else None


def _other_values(file: ParsedFile, nodes: tuple[Node, ...] | list[Node], binding: Node) -> list[Node]:
    holders, found = set(ancestors(binding)), []
    for node in nodes:
        if node in holders:
            found += _other_values(file, children(file, node), binding)
        elif is_value(file, node):
            found.append(node)
    return found


def _added_parameter(header: Fragment, old: Fragment, binding: Node) -> Enclosing | None:
    """Only a last parameter that callers may leave out, since no template changes the callers."""
    file = header.file
    listed = next((node for node in header.nodes if is_parameter(node) and overlaps(node, span(binding))), None)
    *others, last = parts(file, listed) if listed and parts(file, listed) else [None]
    head, tail = same_ends(old.tokens, header.tokens)
    if last is None or head + tail < len(old.tokens) or not overlaps(last, span(binding)):
        return None
    if not is_optional_parameter(last):
        return None
    own = Fragment(file, (last,))
    parameters = [*["$_"] * len(others), lay_out(own, own, {binding: BOUND})[0].text]
    opening = " {" if header.text.endswith("{") else ":"
    rest = "" if header.nodes[-2] == listed else " $$$"
    bound, unbound = (f"$$$({', '.join(each)}){rest}{opening}" for each in (parameters, parameters[:-1]))
    return Enclosing(file.of(binding), bound, unbound, added=True)
