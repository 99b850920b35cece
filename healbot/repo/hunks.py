"""An edit as whole-line replacements inside the hunks of a pull request's diff."""

import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from healbot.repo.diff import unified_diffs

_HEADER = re.compile(r"@@ -(\d+)(?:,\d+)? \+(\d+)(?:,(\d+))? @@")
_LONGEST = 60  # lines; past that nobody can see what a suggestion changes


class Replacement(NamedTuple):
    first: int
    last: int
    text: str  # with \n after each line


class Block(NamedTuple):
    """A run of changed lines in a diff, counted from 0, each end excluded."""

    old_start: int
    old_end: int
    new_start: int
    new_end: int


def replacements_within(base: bytes, head: bytes, edited: bytes) -> list[Replacement]:
    """What turns `head` into `edited`. Nothing, unless every part lies in a hunk of the diff from `base` to `head`."""
    diffs = unified_diffs({"pull": (base, head), "edit": (head, edited)})
    hunks = list(_hunks(diffs.get("pull", "")))
    lines = edited.decode(errors="replace").split("\n")
    placed = [
        (next((h for h in hunks if _fits(edit, h)), None), edit) for edit in changed_blocks(diffs.get("edit", ""))
    ]
    found = []
    for hunk, pairs in itertools.groupby(placed, key=lambda pair: pair[0]):
        edits = [edit for _, edit in pairs]
        if hunk is None:
            return []
        groups = [edits] if edits[-1].old_end - edits[0].old_start <= _LONGEST else [[edit] for edit in edits]
        found += [_replacement(group[0], group[-1], hunk, lines) for group in groups]
    # GitHub would drop the mark from the first line.
    marked = any(piece.text.startswith("\ufeff") for piece in found)
    return [] if marked or any(a.last >= b.first for a, b in itertools.pairwise(found)) else found


def added_lines(old: bytes, new: bytes) -> set[int]:
    """The numbers of the lines that a diff marks as new, counted from 1."""
    blocks = changed_blocks(unified_diffs({"file": (old, new)}).get("file", ""))
    return {number + 1 for block in blocks for number in range(block.new_start, block.new_end)}


def _fits(edit: Block, hunk: range) -> bool:
    return bool(hunk) and hunk.start <= edit.old_start and edit.old_end <= hunk.stop


def _replacement(first: Block, last: Block, hunk: range, lines: list[str]) -> Replacement:
    # An insertion has no line of its own, so it takes a neighbour.
    inserts = first.old_start == last.old_end
    above = int(inserts and first.old_start > hunk.start)
    below = int(inserts and not above)
    text = "".join(line.removesuffix("\r") + "\n" for line in lines[first.new_start - above : last.new_end + below])
    return Replacement(first.old_start - above + 1, last.old_end + below, text)


def _hunks(diff: str) -> Iterator[range]:
    for header in filter(None, map(_HEADER.match, diff.split("\n"))):
        start = int(header[2]) - 1
        yield range(start, start + int(header[3] or 1))


def changed_blocks(diff: str) -> Iterator[Block]:
    old = new = 0
    rows = [row for row in diff.split("\n")[2:] if row[:1] in (" ", "+", "-", "@")]
    for changed, group in itertools.groupby(rows, key=lambda row: row[0] in "+-"):
        start = old, new
        for row in group:
            if header := _HEADER.match(row):
                old, new = max(int(header[1]) - 1, 0), max(int(header[2]) - 1, 0)
            else:
                old, new = old + (row[0] != "+"), new + (row[0] != "-")
        if changed:
            yield Block(start[0], old, start[1], new)
