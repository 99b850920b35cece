"""From offsets to places in a text, in one pass however many offsets there are."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple


class Position(NamedTuple):
    line: int
    column: int
    source_line: str  # trimmed


def char_offsets(text: str, byte_offsets: Iterable[int]) -> dict[int, int]:
    """The character offset for each of these offsets into the text's UTF-8 form."""
    data = text.encode()
    offsets = {}
    previous = characters = 0
    for offset in sorted(byte_offsets):
        characters += len(data[previous:offset].decode())
        offsets[offset] = characters
        previous = offset
    return offsets


def places(text: str, offsets: Iterable[int]) -> Iterator[Position]:
    """The place of each offset. They must not decrease. Offsets on one line share one `source_line` string."""
    line, start, end, source_line = 0, 0, -1, ""
    for offset in offsets:
        if offset > end:
            line += 1 + text.count("\n", end + 1, offset)
            start = text.rfind("\n", 0, offset) + 1
            end = text.find("\n", offset)
            end = len(text) if end < 0 else end
            source_line = text[start:end].strip()
        yield Position(line, offset - start + 1, source_line)
