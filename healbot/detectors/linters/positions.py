"""From a tool's lines, columns and offsets to character offsets in a file's text."""

import codecs
import re
from bisect import bisect_left
from functools import cache

from healbot.detectors.linters.findings import Counting, Encoding, Point, Region
from healbot.syntax.edits import Span

# The characters that take more than one unit.
_WIDE = {"utf-8": r"[^\x00-\x7f]", "utf-16-le": r"[^\x00-\uffff]", "utf-32-le": r"(?!)"}
_UNIT_BYTES = {"utf-8": 1, "utf-16-le": 2, "utf-32-le": 4}


def _width(text: str, encoding: Encoding) -> int:
    return len(text.encode(encoding)) // _UNIT_BYTES[encoding]


class SourceText:
    """A file's text. Each lookup takes logarithmic time, however long its lines are."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.text = content.decode("utf-8-sig", "replace")
        self._bom = "\ufeff" if content.startswith(codecs.BOM_UTF8) else ""
        self._lines = cache(self._find_lines)
        self._wide = cache(self._find_wide)

    def span(self, region: Region) -> Span | None:
        """None if the region does not lie in this text: past an end, backwards, or inside a character."""
        start, end = self.offset(region.start, region.counting), self.offset(region.end, region.counting)
        return None if start is None or end is None or end < start else (start, end)

    def offset(self, position: Point | int, counting: Counting) -> int | None:
        bom = _width(self._bom, counting.encoding) if counting.counts_bom else 0
        if isinstance(position, int):
            return self._characters(max(position - bom, 0), counting.encoding) if position >= 0 else None
        starts, ends = self._lines(counting.line_break)
        line, column = position
        if not 1 <= line <= len(starts) or (column is not None and column < 1):
            return None
        if column is None:
            return ends[line - 1]
        into_line = max(column - 1 - (bom if line == 1 else 0), 0)
        offset = self._characters(self._units(starts[line - 1], counting.encoding) + into_line, counting.encoding)
        # A region may take in its line's break.
        return offset if offset is not None and (line == len(starts) or offset <= starts[line]) else None

    def _units(self, offset: int, encoding: Encoding) -> int:
        offsets, _, extra = self._wide(encoding)
        return offset + extra[bisect_left(offsets, offset)]

    def _characters(self, units: int, encoding: Encoding) -> int | None:
        _, starts, extra = self._wide(encoding)
        offset = units - extra[bisect_left(starts, units)]
        return offset if 0 <= offset <= len(self.text) and self._units(offset, encoding) == units else None

    def _find_lines(self, line_break: str) -> tuple[list[int], list[int]]:
        """Where each line starts, and where its content ends."""
        breaks = [found.span() for found in re.finditer(rf"\r\n|{line_break}", self.text)]
        return [0, *(end for _, end in breaks)], [*(start for start, _ in breaks), len(self.text)]

    def _find_wide(self, encoding: Encoding) -> tuple[list[int], list[int], list[int]]:
        """For each wide character: its offset, its offset in units, and the extra units of those before it."""
        offsets, starts, extra = [], [], [0]
        for found in re.finditer(_WIDE[encoding], self.text):
            offsets.append(found.start())
            starts.append(found.start() + extra[-1])
            extra.append(extra[-1] + _width(found[0], encoding) - 1)
        return offsets, starts, extra
