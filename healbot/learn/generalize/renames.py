"""Fixes that only change a name, an operator or a part of a string. Plain text finds those in any syntax."""

import itertools
import re
from typing import NamedTuple

from tree_sitter import Node

from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.syntax.edits import same_ends
from healbot.syntax.parts.roles import is_label, is_statement
from healbot.syntax.parts.tokens import CLOSERS, WORD, is_plain_string, leaves, one_quote_style, overlaps, tokens
from healbot.syntax.tree import ParsedFile

_DOTS = (".", "::")
_BRACKETS = frozenset("()[]{},")


class Rename(NamedTuple):
    find: str  # a regex
    replace: str
    member: "Rename | None" = None  # for a new qualifier, the same change with the member that follows it


def rename_of(edit: EditPattern) -> Rename | None:
    """None for a fix that moves, adds or drops an operand."""
    before, after = edit.before, edit.after
    if edit.bound or edit.spans_statements:
        return None
    head, tail = same_ends(*([tokens(side.file, leaf) for leaf in side.leaves] for side in (before, after)))
    gone, come = (side.leaves[head : len(side.leaves) - tail] for side in (before, after))
    changed = [*((before.file, leaf) for leaf in gone), *((after.file, leaf) for leaf in come)]
    if len(gone) == len(come) == 1 and all(itertools.starmap(is_plain_string, changed)):
        return _within_string(edit, gone[0], come[0])
    values = edit.carried_leaves() | {leaf for node in edit.dropped for leaf in leaves(before.file, node)}
    # Empty brackets may come or go, as when a field becomes a method, but arguments may not move.
    brackets = sum(file.of(leaf) in _BRACKETS for file, leaf in changed)
    texts = _text(before.file, gone), _text(after.file, come)
    if brackets and not (brackets == 2 and any(text.endswith(("()", "{}")) for text in texts)):
        return None
    if "\n" in texts[0] and is_statement(before.node):
        return None  # the lines of a block would keep their indentation
    if not come and any(leaf.parent and leaf.parent.type in before.file.kinds.pairs for leaf in gone[:1]):
        return None  # a keyword argument went, which another function may need
    if any(leaf in values or is_plain_string(file, leaf) for file, leaf in changed):
        return None
    return _of_tokens(edit, head, len(before.leaves) - tail, values)


def _of_tokens(edit: EditPattern, first: int, last: int, values: set[Node]) -> Rename | None:
    """`first` and `last` bound the old leaves that changed."""
    file, old, new = edit.before.file, edit.before.leaves, edit.after.leaves
    texts = [file.of(leaf) for leaf in old]

    def belongs(leaf: Node) -> bool:
        return overlaps(leaf, edit.span) and leaf not in values

    changed = last
    while first > 0 and belongs(old[first - 1]):
        first -= 1
    while last < len(old) and belongs(old[last]) and texts[last] not in (*CLOSERS, ",", ";"):
        last += 1
    if not any(belongs(leaf) for leaf in old[first:last]):
        return None
    # A member means something only with the class or module that it is a member of.
    first -= first > 0 and texts[first - 1] in _DOTS
    first -= first > 0 and texts[first] in _DOTS and old[first - 1] not in values and is_label(file, old[first - 1])

    def up_to(end: int) -> Rename:
        replacement = _text(edit.after.file, new[first : end + len(new) - len(old)])
        return Rename(escape(_text(file, old[first:end])), replacement)

    member = changed + (changed < len(old) and texts[changed] in _DOTS)
    if 0 < member < len(old) and texts[member - 1] in _DOTS and last <= member:
        return up_to(member)._replace(member=up_to(member + 1))
    return up_to(last)


def _within_string(edit: EditPattern, before: Node, after: Node) -> Rename | None:
    old, new = edit.before.file.of(before), edit.after.file.of(after)
    words, new_words = (re.findall(r"\w+|\W", one_quote_style(edit.before.file, text)) for text in (old, new))
    first, last = same_ends(words, new_words)
    head, tail = len("".join(words[:first])), len("".join(words[len(words) - last :]))
    start, end = (offset - before.start_byte for offset in edit.span)
    # The rule must be about the very words that changed.
    if not 0 < start < len(old) - 1 or end >= len(old) or head < start - 1 or len(old) - tail > end + 1:
        return None
    head, tail = min(head, start), min(tail, len(old) - end)
    return Rename(escape(old[head : len(old) - tail]), new[head : len(new) - tail])


def escape(text: str) -> str:
    """A regex, with JavaScript's meaning, for this code as whole words."""
    body = re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", text)
    body = re.sub(r"(?<=\w)\s+(?=\w)|(\s+)", lambda gap: r"\s*" if gap[1] else r"\s+", body)
    starts, ends = (r"\b" if edge.isascii() and WORD.match(edge) else "" for edge in (text[:1], text[-1:]))
    return starts + body + ends


def _text(file: ParsedFile, run: list[Node]) -> str:
    return file.text[run[0].start_byte : run[-1].end_byte] if run else ""
