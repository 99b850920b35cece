"""Edits as data, and the arithmetic of lines that they need."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Sequence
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


def narrowed(text: str, edit: Edit) -> Edit:
    """The same edit without the whole words and signs at either end that it would leave as they are."""
    old, new = (re.findall(r"[\w$]+|.", part, re.DOTALL) for part in (text[edit.start : edit.end], edit.text))
    head = _shared(old, new)
    tail = _shared(old[head:][::-1], new[head:][::-1])
    start, end = edit.start + len("".join(old[:head])), edit.end - len("".join(old[len(old) - tail :]))
    return Edit(start, end, "".join(new[head : len(new) - tail]))


def _shared(first: Sequence[str], second: Sequence[str]) -> int:
    pairs = enumerate(zip(first, second, strict=False))
    return next((index for index, (a, b) in pairs if a != b), min(len(first), len(second)))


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
