"""Compares what a template made of an example with what the person made of it."""

import re
from typing import Literal

from tree_sitter import Node

from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.syntax.parts.roles import (
    has_field,
    is_argument_list,
    is_binary,
    is_label,
    is_parenthesized,
    is_target_list,
)
from healbot.syntax.parts.tokens import Tokens, children, cover, overlaps, parts, subtree, tokens
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors

# `similar`: the same fix, and the person edited other code besides. None: the template says nothing about this code.
Agreement = Literal["same", "similar", "different"] | None


def compare(edit: EditPattern, ours: ParsedFile) -> Agreement:
    """`ours` is the example's old code after the template."""
    old, theirs = edit.before.file, edit.after.file
    if tokens(ours, ours.root) == tokens(theirs, theirs.root) or _bare(ours, ours.root) == _bare(theirs, theirs.root):
        return "same"
    if _differ_in_own_names(edit, ours):
        return "same"
    beside = (node for node in edit.before.walk() if node.is_named and not overlaps(node, edit.span))
    operands = {tokens(old, node) for node in beside if not (is_target_list(node) or is_label(old, node))}
    # A violation may span a whole statement, and is not about a message that the template leaves as it is.
    operands |= {tokens(old, node) for node in edit.before.walk() if _is_message(old, node, edit)}
    similar = _differ_in_operands(ours, ours.root, theirs, theirs.root, operands) or _is_nested(edit, ours)
    return "similar" if similar else "different"


def _is_message(file: ParsedFile, node: Node, edit: EditPattern) -> bool:
    is_argument = node.parent is not None and is_argument_list(node.parent) and node.start_byte > edit.span[0]
    return is_argument and any(each.type in file.kinds.strings for each in subtree(file, node))


def _bare(file: ParsedFile, node: Node) -> object:
    """The tree without its parentheses, which people add around a long line, or an `f` that changes nothing."""
    if is_parenthesized(node) and len(inner := parts(file, node)) == 1:
        return _bare(file, inner[0])
    return [_bare(file, child) for child in _without_separators(file, node)] or [
        re.sub(r"""^f(?=["'][^{}]*$)""", "", token) for token in tokens(file, node)
    ]


def _differ_in_own_names(edit: EditPattern, ours: ParsedFile) -> bool:
    """Whether they only chose other names for what the new code itself declares, as `f` or `file` in a `with`."""
    theirs, old = edit.after.file, set(edit.before.tokens)
    mine, other = tokens(ours, ours.root), tokens(theirs, theirs.root)
    pairs = set(zip(mine, other, strict=False))
    changed = [pair for pair in pairs if pair[0] != pair[1]]
    if len(mine) != len(other) or not len(pairs) == len(set(mine)) == len(set(other)):
        return False
    return all(
        name not in old and any(map(scopes_of(file).binder, file.occurrences(name)))
        for pair in changed
        for file, name in zip((ours, theirs), pair, strict=True)
    )


def _is_nested(edit: EditPattern, ours: ParsedFile) -> bool:
    """Whether the person made the same fix in a call's arguments, and another to the code around that call."""
    before, old, theirs, start = edit.before, edit.before.file, edit.after.file, edit.span[0]
    place = cover(old, before.node, (start, start + 1))
    holders = (node.parent for node in ancestors(place.parent) if has_field(node, "arguments"))
    calls = [call for call in holders if call and call.start_byte >= before.span[0] and call != before.node]

    def head(file: ParsedFile, call: Node) -> object:
        return call.type, call.start_byte, [tokens(file, part) for part in parts(file, call)[:1]]

    heads = [head(old, call) for call in calls]
    fixed = {tokens(ours, node) for node in subtree(ours, ours.root) if head(ours, node) in heads}
    fixed -= {tokens(old, call) for call in calls}
    return bool(fixed) and any(tokens(theirs, node) in fixed for node in subtree(theirs, theirs.root))


def _differ_in_operands(ours: ParsedFile, mine: Node, theirs: ParsedFile, other: Node, operands: set[Tokens]) -> bool:
    """Whether the two trees are the same, but for operands of the old code that the person also edited."""
    written = tokens(ours, mine)
    if written == tokens(theirs, other):
        return True
    if ours.of(mine).isdigit() or (theirs.of(other).lstrip("-").isdigit() and is_binary(mine)):
        return False  # `substr(2, 3)` to `slice(2, 5)` is no slip, nor is `n - 3` to `-3`
    if written in operands and not is_label(ours, mine) and written[0] != "(":
        # Wrapping an operand, or putting another in its place, is a different fix.
        wrapped = any(tokens(theirs, node) == written for node in subtree(theirs, other))
        return not wrapped and tokens(theirs, other) not in operands
    left, right = _without_separators(ours, mine), _without_separators(theirs, other)
    if mine.type != other.type or not 0 < len(left) == len(right):
        return False
    return all(_differ_in_operands(ours, a, theirs, b, operands) for a, b in zip(left, right, strict=True))


def _without_separators(file: ParsedFile, node: Node) -> list[Node]:
    return [child for child in children(file, node) if child.type not in (",", ";")]
