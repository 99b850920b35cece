"""A part of the output, and the lines of it that count."""

import re
from collections.abc import Iterable
from typing import Literal, NamedTuple

from healbot.reports.formats.marks import Line, Mark, read_line

# A "console" part was printed by a test whose result is not known; "unmarked" is text outside any test.
# A "summary" ends a test runner's output, and a "break" ends any other program's.
PartStatus = Literal["failed", "passed", "console", "unmarked", "summary", "break"]
_MESSAGE = re.compile(r"→|\[?[\w.]*(?:Error|Exception)\b[^:]{0,30}:|---$|Message:$")
_BARE_FRAME = re.compile(r"at (?!.*\bnode(?:_modules|:)).*:\d+$")
_WARNING = re.compile(r"(?i)\W*(?:⚠|warn)")


class Part(NamedTuple):
    verdict: PartStatus
    title: str = ""
    body: tuple[str, ...] = ()
    above: tuple[str, ...] = ()  # the headings around it, outermost first
    quoted: tuple[str, ...] = ()  # source that the runner shows: the failing line and the docstring


def whole_part(verdict: PartStatus, title: str, above: Iterable[str], text: str) -> Part:
    """A part whose bounds a structured report has given."""
    body = Body()
    for raw in text.splitlines():
        body.add(read_line(raw))
    return body.part(verdict, title, tuple(above))


class Body:
    """The lines of a part, without what it says has passed and the source that runners quote around a failure."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self.in_message = False  # an error's message has begun, and its stack has not
        self._in_yaml = False  # TAP's block, which holds the stack too
        self._quoted: list[str] = []
        self._source_level: int | None = None

    def add(self, line: Line) -> None:
        text = line.text
        if line.mark is Mark.FRAME:
            self._add_frame(line)
            return
        if not text or (self._source_level is not None and line.level > self._source_level):
            return
        self._source_level = None
        if text[0] == "^" and not text.strip("^") and self.lines and "throw" in self.lines[-1]:
            del self.lines[-2:]  # Node shows the place and the source of an uncaught error
        elif self._in_yaml and text == "...":
            self.in_message = self._in_yaml = False
        elif line.mark is not Mark.PASSED or _WARNING.match(text):
            if len(self.lines) < 8 and not self.in_message and _MESSAGE.match(text):
                self.in_message, self._in_yaml = True, text == "---"
            self.lines.append(text)

    def part(self, verdict: PartStatus, title: str, above: tuple[str, ...]) -> Part:
        lines, quoted = self.lines, self._quoted
        # pytest shows the test's source, and then the error on lines that start with E.
        if errors := [index for index, text in enumerate(lines) if text.startswith("E   ")]:
            source = lines[: errors[-1]]
            quoted = [*quoted, *(text for text in source if text.startswith((">", '"""', "'''")))]
            lines = [lines[index][1:].strip() for index in errors] + lines[errors[-1] + 1 :]
        return Part(verdict, title, tuple(lines), above, tuple(quoted))

    def _add_frame(self, line: Line) -> None:
        text, self._source_level = line.text, None
        if text[0] == ">":
            self._quoted.append(text)
        elif text.startswith('File "'):  # a Python traceback puts the source below the frame
            self._source_level = line.level
        elif _BARE_FRAME.match(text):  # messages give places in this form too
            self.lines.append(text)
        elif text.startswith(("at ", "❯")):
            self.in_message = self._in_yaml
