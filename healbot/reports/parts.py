"""Cut lines of output into parts: one for each test, and others for the text between tests."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from healbot.reports.marks import Line, Mark, read_line

# A "console" part was printed by a test whose result is not known; "unmarked" is text outside any test.
Verdict = Literal["failed", "passed", "console", "unmarked"]
_LONG_PART = 20_000
_MAX_WAITING = 1_000


class Part(NamedTuple):
    verdict: Verdict
    title: str = ""
    body: tuple[str, ...] = ()
    above: tuple[str, ...] = ()  # the headings around it, outermost first
    quoted: tuple[str, ...] = ()  # source that the runner shows: the failing line and the docstring


def whole_part(verdict: Verdict, title: str, above: Iterable[str], text: str) -> Part:
    """A part whose bounds a structured report has given."""
    body = _Body()
    for raw in text.splitlines():
        body.add(read_line(raw))
    return body.part(verdict, title, tuple(above))


class _Body:
    """The lines of a part, without the source code that runners quote around a failure."""

    def __init__(self) -> None:
        self.lines: list[str] = []
        self._quoted: list[str] = []
        self._source_level: int | None = None

    def add(self, line: Line) -> None:
        mark, level, text, _ = line
        if not text or (self._source_level is not None and level > self._source_level and mark is not Mark.FRAME):
            return
        self._source_level = None
        if mark is Mark.FRAME:
            if text[0] == ">":
                self._quoted.append(text)
            elif text.startswith('File "'):  # a Python traceback puts the source below the frame
                self._source_level = level
        elif text[0] == "^" and not text.strip("^") and self.lines and "throw" in self.lines[-1]:
            del self.lines[-2:]  # Node shows the place and the source of an uncaught error
        else:
            self.lines.append(text)

    def part(self, verdict: Verdict, title: str, above: tuple[str, ...]) -> Part:
        lines, quoted = self.lines, self._quoted
        # pytest shows the test's source, and then the error on lines that start with E.
        if errors := [index for index, text in enumerate(lines) if text.startswith("E   ")]:
            source = lines[: errors[-1]]
            quoted = [*quoted, *(text for text in source if text.startswith((">", '"""', "'''")))]
            lines = [lines[index][1:].strip() for index in errors] + lines[errors[-1] + 1 :]
        return Part(verdict, title, tuple(lines), above, tuple(quoted))


class Splitter:
    """Takes the lines of one program's output in order, and hands on each part when it ends."""

    def __init__(self, emit: Callable[[Part], None]) -> None:
        self._emit = emit
        self._outline: list[tuple[float, str]] = []  # the lines that the next one is indented under
        self._waiting: dict[str, _Body] = {}  # output by test name, until that test fails
        self._merged: list[Line] = []
        self._section: Verdict = "failed"
        self._begin("unmarked", None)

    def feed(self, raw: str) -> None:
        line = read_line(raw)
        if not line.text:
            return
        if self._head is not None and self._head.mark is Mark.SCRIPT and line.mark is not Mark.BREAK:
            return
        if line.mark is Mark.FRAME or self._is_inside(line):
            self._body.add(line)
            if len(self._body.lines) > _LONG_PART:
                self._spill()
        elif self._shares_error(line):
            self._merged.append(line)
        else:
            self._start(line)

    def close(self) -> None:
        head = self._head
        if head is not None and head.mark is Mark.OUTPUT:
            self._waiting[head.test] = self._body
            if len(self._waiting) > _MAX_WAITING:
                del self._waiting[next(iter(self._waiting))]
        elif head is not None or self._body.lines:
            self._emit(self._body.part(self._verdict, head.text if head else "", self._above))
        for line in self._merged:
            self._emit(Part("failed", line.text))
        self._merged = []
        self._begin("unmarked", None)

    def _is_inside(self, line: Line) -> bool:
        """Whether the line goes on with the present part. Unmarked text is noted as a possible heading too."""
        head = self._head
        if head is None or head.mark is Mark.HEADING:
            if line.mark is Mark.TEXT:
                self._note(line.level, line.text)
            return line.mark is Mark.TEXT
        deeper = line.level > head.level
        if line.mark is not Mark.TEXT:
            return self._holds(head, line, deeper)
        if self._verdict == "passed" and head.mark is not Mark.DETAILS:
            if deeper:
                self._note(line.level, line.text)
            return deeper
        if head.mark is Mark.CONSOLE:
            return deeper
        if line.level < head.level:
            # vitest and mocha indent only the first line of a message.
            return bool(self._body.lines) and (head.text[0].isdigit() or self._body.lines[0][0] == "→")
        if head.level == 0 and deeper:
            self._note(line.level, line.text)
        return True

    def _holds(self, head: Line, line: Line, deeper: bool) -> bool:
        """Whether a line that has a mark is just something that the present test printed."""
        if head.mark is Mark.CONSOLE:
            return deeper and line.mark is not Mark.CONSOLE
        if line.mark not in (Mark.FAILED, Mark.PASSED, Mark.HEADING):
            return False
        if head.mark is Mark.DETAILS:
            return True
        if head.mark is Mark.OUTPUT:
            return line.mark is Mark.HEADING or not (line.test or line.text.startswith(("---", "✓", "×", "↓")))
        return deeper and self._verdict == "failed" and head.text[0] == "●"

    def _shares_error(self, line: Line) -> bool:
        """vitest lists the tests that failed alike, and then shows the error of the first alone."""
        head = self._head
        return head is not None and " > " in head.test and " > " in line.test and self._is_bare(head, line)

    def _is_bare(self, head: Line, line: Line) -> bool:
        return head.mark is line.mark is Mark.FAILED and len(self._body.lines) == self._adopted

    def _start(self, line: Line) -> None:
        self._drop_headings(line)
        self.close()
        mark = line.mark
        if mark in (Mark.PASSES, Mark.FAILURES, Mark.BREAK, Mark.SCRIPT):
            self._outline.clear()
            self._section = "passed" if mark is Mark.PASSES else "failed"
            self._begin("passed" if mark is Mark.SCRIPT else "unmarked", line if mark is Mark.SCRIPT else None)
        elif mark is Mark.TEXT:
            self._note(line.level, line.text)
            self._body.add(line)
        else:
            # A heading such as "Checking RULE..." stands over the lines at its own level too.
            self._note(line.level - 0.5 if mark is Mark.HEADING else line.level, line.text)
            self._begin(_VERDICTS.get(mark, self._section), line)
            self._above = tuple(text for _, text in self._outline[:-1])

    def _drop_headings(self, line: Line) -> None:
        """The last lines before an indented result name its group, and are not part of what came before."""
        if line.mark in (Mark.FAILED, Mark.PASSED) and self._head is not None and self._head.mark is not Mark.HEADING:
            for level, text in reversed(self._outline):
                if level < line.level and self._body.lines and self._body.lines[-1] is text:
                    self._body.lines.pop()

    def _note(self, level: float, text: str) -> None:
        outline = self._outline
        while outline and outline[-1][0] >= level:
            outline.pop()
        outline.append((level, text))

    def _begin(self, verdict: Verdict, head: Line | None) -> None:
        self._verdict = verdict
        self._head = head
        self._above: tuple[str, ...] = ()
        self._body = (self._waiting.pop(head.test, None) if head else None) or _Body()
        self._adopted = len(self._body.lines)

    def _spill(self) -> None:
        """Hand on a very long part in pieces, which overlap so that none loses the rule above its first file."""
        self._emit(self._body.part(self._verdict, self._head.text if self._head else "", self._above))
        del self._body.lines[:-20]


_VERDICTS: dict[Mark, Verdict] = {
    Mark.FAILED: "failed",
    Mark.PASSED: "passed",
    Mark.CONSOLE: "console",
    Mark.OUTPUT: "console",
    Mark.HEADING: "unmarked",
}
