"""The files as the fixes so far have left them, kept in memory."""

import codecs
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from healbot.diagnostics import Diagnostic
from healbot.syntax.edits import Edit, Lines, OffsetMap, compose


@dataclass(frozen=True)
class Draft:
    content: bytes  # the file as the run found it
    original: str  # that content as text
    text: str
    edits: tuple[Edit, ...] = ()  # from `original` to `text`

    @classmethod
    def of(cls, content: bytes) -> "Draft":
        """Raises UnicodeDecodeError for a file that is not UTF-8."""
        text = content.decode("utf-8-sig")
        return cls(content, text, text)

    def edited(self, edits: Sequence[Edit], text: str) -> "Draft":
        return Draft(self.content, self.original, text, tuple(compose(self.edits, self.text, edits)))

    def encode(self, text: str) -> bytes:
        return text.encode("utf-8-sig" if self.content.startswith(codecs.BOM_UTF8) else "utf-8")

    def original_line(self, offset: int) -> int:
        """The line of the real file that a place in the draft came from."""
        return self._lines.number(self._offsets.backward(offset))

    def locate(self, diagnostic: Diagnostic) -> Diagnostic:
        """A diagnostic about the draft, with its span and line in the real file."""
        if diagnostic.span is None:
            return diagnostic
        start, end = map(self._offsets.backward, diagnostic.span)
        return diagnostic._replace(span=(start, end), line=self._lines.number(start))

    @cached_property
    def _offsets(self) -> OffsetMap:
        return OffsetMap(self.edits)

    @cached_property
    def _lines(self) -> Lines:
        return Lines(self.original)
