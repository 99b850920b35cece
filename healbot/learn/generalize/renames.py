"""Fixes that only change a name, an operator or a part of a string. Plain text finds those in any syntax."""

import itertools
import re
from collections.abc import Sequence
from typing import NamedTuple

from healbot.learn.extract.nodes import CLOSERS, WORD, Node
from healbot.learn.generalize.outline import EditPattern, is_name

_JOINS = (".", "::")
_BRACKETS = frozenset("()[]{},")


class Rename(NamedTuple):
    find: str  # a regex
    replace: str
    member: "Rename | None" = None  # for a new qualifier, the same change with the member that follows it


def rename_of(outline: EditPattern) -> Rename | None:
    old, new = outline.before.leaves, outline.after.leaves
    head, tail = _same_ends([leaf.tokens for leaf in old], [leaf.tokens for leaf in new])
    gone, come = old[head : len(old) - tail], new[head : len(new) - tail]
    if len(gone) == len(come) == 1 and gone[0].is_string and come[0].is_string:
        return _within_string(gone[0], come[0], outline.span)
    values = {leaf for node in (*outline.holes, *outline.dropped) for leaf in node.leaves}
    # Empty brackets may come or go, as when a field becomes a method, but arguments may not move.
    brackets = [leaf.text for leaf in (*gone, *come) if leaf.text in _BRACKETS]
    empty = len(brackets) == 2 and any(_text(side).endswith(("()", "{}")) for side in (gone, come))
    if (brackets and not empty) or any(leaf in values or leaf.is_string for leaf in (*gone, *come)):
        return None
    return _of_tokens(outline, head, len(old) - tail, values)


def _of_tokens(outline: EditPattern, first: int, last: int, values: set[Node]) -> Rename | None:
    """`first` and `last` bound the old leaves that changed."""
    old, new = outline.before.leaves, outline.after.leaves

    def belongs(leaf: Node) -> bool:
        return leaf.overlaps(*outline.span) and leaf not in values

    changed = last
    while first > 0 and belongs(old[first - 1]):
        first -= 1
    while last < len(old) and belongs(old[last]) and old[last].text not in (*CLOSERS, ",", ";"):
        last += 1
    if not any(belongs(leaf) for leaf in old[first:last]):
        return None
    # A member means something only with the class or module that it is a member of.
    first -= first > 0 and old[first - 1].text in _JOINS
    first -= first > 0 and old[first].text in _JOINS and old[first - 1] not in values and is_name(old[first - 1])

    def up_to(end: int) -> Rename:
        return Rename(escape(_text(old[first:end])), _text(new[first : end + len(new) - len(old)]))

    member = changed + (changed < len(old) and old[changed].text in _JOINS)
    if 0 < member < len(old) and old[member - 1].text in _JOINS and last <= member:
        return up_to(member)._replace(member=up_to(member + 1))
    return up_to(last)


def _within_string(old: Node, new: Node, span: tuple[int, int]) -> Rename | None:
    words, new_words = (re.findall(r"\w+|\W", node.text.replace("'", '"')) for node in (old, new))
    first, last = _same_ends(words, new_words)
    head, tail = len("".join(words[:first])), len("".join(words[len(words) - last :]))
    start, end = span[0] - old.start, span[1] - old.start
    # The rule must be about the very words that changed.
    if not 0 < start < len(old.text) - 1 or end >= len(old.text) or head < start - 1 or len(old.text) - tail > end + 1:
        return None
    head, tail = min(head, start), min(tail, len(old.text) - end)
    return Rename(escape(old.text[head : len(old.text) - tail]), new.text[head : len(new.text) - tail])


def escape(text: str) -> str:
    """A regex, with JavaScript's meaning, for this code as whole words."""
    body = re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text)
    body = re.sub(r"(?<=\w)\s+(?=\w)|(\s+)", lambda gap: r"\s*" if gap[1] else r"\s+", body)
    starts, ends = (r"\b" if edge.isascii() and WORD.match(edge) else "" for edge in (text[:1], text[-1:]))
    return starts + body + ends


def _same_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items the two share at the start, and how many of the rest at the end."""

    def shared(left: Sequence[object], right: Sequence[object]) -> int:
        return sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(left, right, strict=False)))

    head = shared(old, new)
    return head, shared(old[head:][::-1], new[head:][::-1])


def _text(leaves: list[Node]) -> str:
    return leaves[0].source[leaves[0].start : leaves[-1].end] if leaves else ""
