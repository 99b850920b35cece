"""The part of an edit that a template needs: a header, one argument, or an expression and what came around it."""

import re
from collections.abc import Iterator

from tree_sitter import Node

from healbot.fixes.context_keys import STATEMENT
from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.learn.generalize.layout import lay_out
from healbot.learn.generalize.lists import Patterns
from healbot.syntax.edits import Span, same_ends
from healbot.syntax.parts.fragments import Fragment, frame_for
from healbot.syntax.parts.headers import header_of
from healbot.syntax.parts.roles import is_block, is_parenthesized, starts_chain
from healbot.syntax.parts.tokens import Tokens, children, cover, overlaps, parts, tokens, tokens_of
from healbot.syntax.tree import ancestors


def header_only(edit: EditPattern) -> EditPattern | None:
    """For a statement, clause or function of which only the header changed."""
    sides = [Fragment(side.file, tuple(header_of(side.file, side.node))) for side in (edit.before, edit.after)]
    if edit.spans_statements or not all(side.nodes for side in sides) or edit.span[0] >= sides[0].span[1]:
        return None
    rests = [whole.tokens[len(part.tokens) :] for whole, part in zip((edit.before, edit.after), sides, strict=True)]
    return edit.narrowed(*sides) if rests[0] == rests[1] else None


def end_of_signature(header: EditPattern) -> Patterns | None:
    """For a function's header, with `$$$` for the words before the change, such as `async` and the name."""
    old, new = header.before, header.after
    if old.node.type not in old.file.kinds.functions:
        return None
    same = same_ends(*([tokens(side.file, node) for node in side.nodes] for side in (old, new)))[0]
    start = min(same, sum(node.end_byte <= header.span[0] for node in old.nodes))
    start -= start > 0 and not old.nodes[start - 1].is_named  # the `->` of a result
    if not start:
        return None
    match, rewrite = header.narrowed(*(Fragment(side.file, side.nodes[start:]) for side in (old, new))).patterns()
    gap = " " * old.file.text[old.nodes[start].start_byte - 1].isspace()
    return f"$$${gap}{match}", f"$$${gap}{rewrite}"


def one_argument(edit: EditPattern) -> EditPattern | None:
    """For a call in which the violation is one argument, which became several, and all else stayed."""
    found = spread_argument(edit)
    return edit.narrowed(*found) if found and found[0].span[0] <= edit.span[0] else None


def spread_argument(edit: EditPattern) -> tuple[Fragment, Fragment] | None:
    """The argument that became several, and those, if that is all that changed in a call."""
    old, new = edit.before, edit.after
    gone, come = (side.node.child_by_field_name("arguments") for side in (old, new))
    if gone is None or come is None:
        return None
    if old.tokens[: -len(tokens(old.file, gone))] != new.tokens[: -len(tokens(new.file, come))]:
        return None
    was, now = parts(old.file, gone), parts(new.file, come)
    head, tail = same_ends([tokens(old.file, node) for node in was], [tokens(new.file, node) for node in now])
    if head + tail + 1 != len(was) or len(now) <= len(was) or not overlaps(was[head], edit.span):
        return None
    place = now[head].start_byte, now[-1 - tail].end_byte
    run = tuple(node for node in children(new.file, come) if overlaps(node, place))
    return Fragment(old.file, (was[head],)), Fragment(new.file, run)


def removed_item(edit: EditPattern) -> Iterator[tuple[str, str]]:
    """`match` and `selector` for a keyword argument or pair that the fix only removed: with its value, then any."""
    old, file = edit.before, edit.before.file
    item = next((node for node in old.walk() if node.type in file.kinds.pairs and _holds(node, edit.span)), None)
    if item is None or len(parts(file, item)) != 2:
        return
    rest, alone = [leaf for leaf in old.leaves if not overlaps(leaf, item.byte_range)], Fragment(file, (item,))
    patterns = [lay_out(alone, alone, fills)[0].text for fills in ({}, {parts(file, item)[1]: "$A"})]
    is_all = _without_commas(tokens_of(file, rest)) == _without_commas(edit.after.tokens)
    if is_all and (frame := frame_for(alone, patterns[0])):
        yield from ((frame[0] + pattern + frame[1], item.type) for pattern in patterns)


def _holds(node: Node, span: Span) -> bool:
    """Whether the span is about this node's key."""
    return node.start_byte <= span[0] < node.children[0].end_byte and span[1] <= node.end_byte


def _without_commas(run: Tokens) -> list[str]:
    return [token for token in run if token != ","]


def hoisted(edit: EditPattern) -> dict[str, str] | None:
    """`match`, `rewrite` and `around`, for a statement that stayed but for one expression, with new code around it."""
    before, after = edit.before, edit.after
    if len(before.nodes) > 1 or any(map(is_block, before.walk())):
        return None
    inner = [node for node in after.walk() if node.parent and is_block(node.parent) and node.is_named]
    inner += after.nodes if len(after.nodes) > 1 else ()
    for statement in reversed(inner):
        if Fragment(after.file, (statement,)).tokens != after.tokens and (pair := _changed_expression(edit, statement)):
            return _hoisting_patterns(edit, statement, *pair)
    return None


def _changed_expression(edit: EditPattern, statement: Node) -> tuple[Node, Node] | None:
    """The smallest expression that holds both the violation and the change, with the calls that are chained to it."""
    before, new = edit.before, edit.after.file
    root = before.node
    violation = max(edit.span[0], before.span[0]), min(edit.span[1], before.span[1])
    for node in ancestors(cover(before.file, root, violation)):
        is_linked = node != root and starts_chain(node) and not _is_assigned(node)
        if before.file.kinds.is_expression(node) and not is_linked and not is_parenthesized(node):
            head = tokens_of(before.file, [leaf for leaf in before.leaves if leaf.end_byte <= node.start_byte])
            tail = tokens_of(before.file, [leaf for leaf in before.leaves if leaf.start_byte >= node.end_byte])
            whole = Fragment(new, (statement,))
            for other in whole.walk() if head or tail else ():
                first = tokens_of(new, [leaf for leaf in whole.leaves if leaf.end_byte <= other.start_byte])
                if first == head and whole.tokens == head + tokens(new, other) + tail:
                    return node, other
        if node == root:
            break
    return None


def _is_assigned(node: Node) -> bool:
    return node.next_sibling is None


def _hoisting_patterns(edit: EditPattern, statement: Node, old: Node, new: Node) -> dict[str, str] | None:
    file = edit.after.file
    outside = [node for node in edit.after.walk() if not overlaps(node, (statement.start_byte, statement.end_byte))]
    tops = [node for node in outside if node.parent not in outside]
    inner = edit.narrowed(Fragment(edit.before.file, (old,)), Fragment(file, (*tops, new)))
    fills = inner.fills()
    match, rewrite = (side.text for side in lay_out(inner.before, Fragment(file, (new,)), fills))
    around = lay_out(edit.after, edit.after, fills | {statement: STATEMENT})[0].text
    return {"match": match, "rewrite": rewrite, "around": around} if re.search(r"\$|\w", match) else None
