"""Edits as data, and the arithmetic of lines that they need."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from itertools import accumulate
from typing import NamedTuple

Span = tuple[int, int]

_INDENT = re.compile(r"[ \t]*")
_LINE_END = re.compile(r"\r?\n|\Z")


class Edit(NamedTuple):
    """Put `text` in place of the characters from `start` up to `end`."""

    start: int
    end: int
    text: str


def in_order(edits: Iterable[Edit]) -> list[Edit]:
    """By position. Insertions at one place keep their order."""
    return sorted(edits, key=lambda edit: (edit.start, edit.end))


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    pieces, position = [], 0
    for edit in in_order(edits):
        if edit.start < position:
            raise ValueError(f"edits overlap at offset {edit.start}")
        pieces += [text[position : edit.start], edit.text]
        position = edit.end
    return "".join(pieces) + text[position:]


def edits_between(before: str, after: str) -> list[Edit]:
    """The edits that turn one text into the other: one for each run of changed lines, cut down to what differs."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    head, tail = same_ends(old, new)
    starts = list(accumulate(map(len, old), initial=0))[head:]
    old, new = old[head : len(old) - tail], new[head : len(new) - tail]
    hunks = (hunk for tag, *hunk in SequenceMatcher(None, old, new).get_opcodes() if tag != "equal")
    parts = (part for hunk in hunks for part in _without_leading_lines(old, new, *hunk))
    return [narrowed(before, Edit(starts[a], starts[b], "".join(new[c:d]))) for a, b, c, d in parts]


def _without_leading_lines(old: list[str], new: list[str], a: int, b: int, c: int, d: int) -> list[tuple[int, ...]]:
    """Lines that are added just above a changed one, such as an import, are an edit of their own."""
    if a == b or d - c <= b - a:
        return [(a, b, c, d)]
    first = max(range(c, d - (b - a) + 1), key=lambda index: _shared(old[a], new[index]))
    is_alike = 2 * _shared(old[a].strip(), new[first].strip()) > len(old[a].strip())
    return [(a, a, c, first), (a, b, first, d)] if first > c and is_alike else [(a, b, c, d)]


def narrowed(text: str, edit: Edit) -> Edit:
    """The same edit without the whole words and signs at either end that it would leave as they are."""
    old, new = (re.findall(r"[\w$]+|.", part, re.DOTALL) for part in (text[edit.start : edit.end], edit.text))
    head, tail = same_ends(old, new)
    start, end = edit.start + len("".join(old[:head])), edit.end - len("".join(old[len(old) - tail :]))
    return Edit(start, end, "".join(new[head : len(new) - tail]))


def same_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items the two share at the start, and how many of the rest at the end."""
    head = _shared(old, new)
    return head, _shared(old[head:][::-1], new[head:][::-1])


def _shared(first: Sequence[object], second: Sequence[object]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


class OffsetMap:
    """Where a place in a text is once edits are applied to it, and where a place in the result was before."""

    def __init__(self, edits: Iterable[Edit]) -> None:
        self.edits = in_order(edits)
        self._growth = [0, *accumulate(len(edit.text) - (edit.end - edit.start) for edit in self.edits)]
        self._old_ends = [edit.end for edit in self.edits]
        self._new_ends = [end + growth for end, growth in zip(self._old_ends, self._growth[1:], strict=True)]

    def forward(self, offset: int) -> int:
        """A place inside replaced text goes to the start of its replacement."""
        passed = bisect_right(self._old_ends, offset)
        return min([offset, *(edit.start for edit in self.edits[passed : passed + 1])]) + self._growth[passed]

    def backward(self, offset: int) -> int:
        """A place inside new text goes to the start of what it replaced."""
        passed = bisect_right(self._new_ends, offset)
        return min([offset - self._growth[passed], *(edit.start for edit in self.edits[passed : passed + 1])])


def compose(first: Iterable[Edit], between: str, second: Iterable[Edit]) -> list[Edit]:
    """The edits that do what `first` and then `second` do. `between` is the text that `first` leaves."""
    # Each edit by its span in `between`, with what `first` added to the length there, and `second`'s new text.
    marks: list[tuple[int, int, int, str | None]] = [(edit.start, edit.end, 0, edit.text) for edit in in_order(second)]
    shift = 0
    for edit in in_order(first):
        growth = len(edit.text) - (edit.end - edit.start)
        marks.append((edit.start + shift, edit.end + shift + growth, growth, None))
        shift += growth
    runs: list[list[tuple[int, int, int, str | None]]] = []
    reach = -1
    for mark in sorted(marks, key=lambda mark: mark[:2]):
        if mark[0] > reach:
            runs.append([])
        runs[-1].append(mark)
        reach = max(reach, mark[1])
    composed, shift = [], 0
    for run in runs:
        start, end, growth = run[0][0], max(mark[1] for mark in run), sum(mark[2] for mark in run)
        inner = (Edit(a - start, b - start, text) for a, b, _, text in run if text is not None)
        composed.append(Edit(start - shift, end - shift - growth, apply_edits(between[start:end], inner)))
        shift += growth
    return composed


class Spans:
    """Tells quickly whether a place touches any of many spans."""

    def __init__(self, spans: Iterable[Span]) -> None:
        ordered = sorted(spans)
        self._starts = [start for start, _ in ordered]
        self._reach = list(accumulate((max(end, start + 1) for start, end in ordered), max))

    def overlap(self, start: int, end: int) -> bool:
        count = bisect_right(self._starts, max(start, end - 1))
        return count > 0 and self._reach[count - 1] > start


class Lines:
    """A text's lines, by character offset."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._starts = [0, *(found.end() for found in re.finditer("\n", text))]

    def number(self, offset: int) -> int:
        return bisect_right(self._starts, offset)

    def start(self, offset: int) -> int:
        return self._starts[self.number(offset) - 1]

    def after(self, offset: int) -> int:
        """Where the next line starts, or the end of the text."""
        number = self.number(offset)
        return self._starts[number] if number < len(self._starts) else len(self.text)

    def end(self, offset: int) -> int:
        """Where the line's content stops."""
        found = _LINE_END.search(self.text, max(self.after(offset) - 2, self.start(offset)))
        return found.start() if found else len(self.text)

    def indent(self, offset: int) -> str:
        found = _INDENT.match(self.text, self.start(offset))
        return found[0] if found else ""

    def opens(self, offset: int) -> bool:
        """Only indentation comes before this offset on its line."""
        return offset <= self.start(offset) + len(self.indent(offset))

    def newline(self, offset: int) -> str:
        """The line end in use at this place."""
        end = self._starts[min(self.number(offset), len(self._starts) - 1)]
        return "\r\n" if self.text[max(end - 2, 0) : end] == "\r\n" else "\n"
