"""Cut lines of output into parts: one for each test, and others for the text between tests."""

import re
from collections.abc import Callable

from healbot.reports.formats.body import Body, Part, PartStatus
from healbot.reports.formats.marks import Line, Mark, read_line

_LONG_PART = 20_000
_MAX_WAITING = 1_000
_RESULTS = (Mark.FAILED, Mark.PASSED, Mark.HEADING)
_SECTIONS = (Mark.PASSES, Mark.FAILURES, Mark.SUMMARY, Mark.BREAK, Mark.SCRIPT)
_BANNER = re.compile(r"(?:[=*─━-]{2,} ?|#+ )\S")
_RESULT = re.compile(r"✘ \[fail]: (.+)|(.+) \.\.\. FAILED")  # of runners that repeat the bare title further down
_BARE_VERDICT = re.compile(r"\W*FAIL(?:ED)?\W*|\(fail\).*")
_HIT = re.compile(r"[^\s:][^:]*\.[a-z]\w*(?::\d+:.*|:\d+|)")  # as grep prints it
_TAP = re.compile(r"(?:not )?ok \d|# Subtest")


class Splitter:
    """Takes the lines of one program's output in order, and hands on each part when it ends."""

    def __init__(self, emit: Callable[[Part], None], rules_in: Callable[[str], set[str]]) -> None:
        self._emit = emit
        self._rules_in = rules_in
        self._outline: list[tuple[float, str]] = []  # the lines that the next one is indented under
        self._waiting: dict[str, Body] = {}  # output by test name, until that test fails
        self._merged: list[Line] = []
        self._failed_titles: set[str] = set()
        self._section: PartStatus = "failed"
        self._above: tuple[str, ...] = ()
        self._body = Body()
        self._begin("unmarked", None)

    @property
    def in_failure(self) -> bool:
        return self._verdict == "failed"

    def feed(self, raw: str) -> None:
        line = read_line(raw)
        if not line.text or (self._head is None and raw.startswith(("+ ", "++ "))):  # a shell's trace
            return
        if self._head is not None and self._head.mark is Mark.SCRIPT and line.mark is not Mark.BREAK:
            return
        if line.mark is Mark.TEXT:
            line = self._in_context(line)
        elif line.mark is Mark.BREAK and "group" in line.text[:8] and self._rules_in(line.text):
            self._start(line)
            line = line._replace(mark=Mark.HEADING)
        if line.mark is Mark.FRAME or self._is_inside(line):
            self._body.add(line)
            if line.mark is Mark.PASSED:
                self._emit(Part("passed", line.text))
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

    def _in_context(self, line: Line) -> Line:
        """The mark of a line that has none of its own."""
        text = line.text
        if self._failed_titles and text.partition(" => ")[0] in self._failed_titles:  # the details of that failure
            return line._replace(mark=Mark.FAILED)
        if line.indent or not _BANNER.match(text) or "CONTRACT VIOLATION" in text:
            return line
        if (head := self._head) and head.text.startswith("not ok") and self._body.lines[:1] != ["---"]:
            return line  # without a YAML block, comments are the failed test's output
        follows_one = text[:2] == "# " and any(other[:2] == "# " for _, other in self._outline[:1])
        return line._replace(mark=Mark.HEADING) if follows_one or self._rules_in(text) else line

    def _is_inside(self, line: Line) -> bool:
        """Whether the line goes on with the present part. Unmarked text is noted as a possible heading too."""
        head = self._head
        if head is None or head.mark is Mark.HEADING:
            if line.mark is Mark.TEXT:
                self._note(line.level, line.text)
            return line.mark is Mark.TEXT
        deeper = line.level > head.level
        if self._verdict == "failed" and self._body.in_message and self._goes_on(head, line):
            return True
        if line.mark is not Mark.TEXT:
            return self._holds(head, line, deeper)
        if self._verdict == "passed" and head.mark is not Mark.DETAILS:
            if deeper:
                self._note(line.level, line.text)
            return deeper
        if head.mark is Mark.CONSOLE or self._verdict_last:
            return deeper
        if line.level < head.level:
            return bool(self._body.lines) and head.text[0].isdigit()  # mocha indents only a message's first line
        if head.level == 0 and deeper:
            self._note(line.level, line.text)
        return True

    def _goes_on(self, head: Line, line: Line) -> bool:
        """A message may have any indentation, and ticks and lists of its own. The next result lines up with its own."""
        if line.mark not in _RESULTS:
            return line.mark is Mark.TEXT
        if _TAP.match(line.text) or line.test:
            return False
        if line.indent == head.indent:
            return bool(_TAP.match(head.text)) or (head.text[0].isdigit() and not line.text[0].isdigit())
        if line.indent > head.indent or line.mark is not Mark.FAILED:
            return True
        # A failure further out is another test's only if it is in the runner's own style.
        return line.text[0] != head.text[0] or not self._rules_in(line.text)

    def _holds(self, head: Line, line: Line, deeper: bool) -> bool:
        """Whether a line that has a mark is just something that the present test printed."""
        if head.mark is Mark.CONSOLE:
            return deeper and line.mark is not Mark.CONSOLE
        if line.mark not in _RESULTS:
            return False
        if head.mark is Mark.DETAILS:
            return True
        if head.mark is Mark.OUTPUT:
            return line.mark is Mark.HEADING or not (line.test or line.text.startswith(("---", "✓", "×", "↓")))
        encloses = head.text[0] == "●" or (_TAP.match(head.text) is not None and not _TAP.match(line.text))
        return deeper and self._verdict == "failed" and encloses

    def _shares_error(self, line: Line) -> bool:
        """vitest lists the tests that failed alike, and then shows the error of the first alone."""
        head = self._head
        return head is not None and " > " in head.test and " > " in line.test and self._is_bare(head, line)

    def _is_bare(self, head: Line, line: Line) -> bool:
        return head.mark is line.mark is Mark.FAILED and len(self._body.lines) == self._adopted

    def _start(self, line: Line) -> None:
        self._drop_headings(line)
        earlier = self._output_before(line)
        self.close()
        mark = line.mark
        if mark in _SECTIONS:
            self._emit(Part("break" if mark in (Mark.BREAK, Mark.SCRIPT) else "summary"))
            self._outline.clear()
            self._section = "passed" if mark is Mark.PASSES else "failed"
            self._begin("passed" if mark is Mark.SCRIPT else "unmarked", line if mark is Mark.SCRIPT else None)
        elif mark is Mark.TEXT:
            self._note(line.level, line.text)
            self._body.add(line)
        else:
            # A heading such as "Checking RULE..." stands over the lines at its own level too.
            over = mark is Mark.HEADING and not line.text.startswith(("▶", "# Subtest"))
            self._outline = [entry for entry in self._outline if self._may_head(*entry, line)]
            self._note(line.level - 0.5 if over else line.level, line.text)
            numbered = mark is Mark.FAILED and line.text[0].isdigit()  # pending tests are listed so too
            self._begin(self._section if numbered else _VERDICTS.get(mark, self._section), line)
            self._above = tuple(text for _, text in self._outline[:-1])
            self._body.lines += earlier
            if mark is Mark.FAILED and (result := _RESULT.match(line.text[:500])):
                self._failed_titles.add(result[1] or result[2])
            self._verdict_last = bool(earlier or _BARE_VERDICT.fullmatch(line.text))

    def _output_before(self, line: Line) -> list[str]:
        """Take the lines that a check printed ahead of its verdict, as `grep ... && echo FAIL` does."""
        if line.mark is not Mark.FAILED or line.indent or self._head is not None:
            return []
        lines = self._body.lines
        start = len(lines)
        while start and (line.text[0] == "(" or _HIT.fullmatch(lines[start - 1])):
            if self._rules_in(lines[start - 1]):
                break
            start -= 1
        taken, lines[start:] = lines[start:], []
        return taken

    def _may_head(self, level: float, text: str, line: Line) -> bool:
        """What tests print can look like a heading, until a result shows that it is none."""
        if level == line.level - 0.5 and _TAP.match(line.text) and (text[0] != "#" or line.text[0] == "#"):
            return False
        theirs = self._rules_in(text)
        return not theirs or not (own := self._rules_in(line.text)) or bool(own & theirs) or line.mark is Mark.HEADING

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

    def _begin(self, verdict: PartStatus, head: Line | None) -> None:
        self._verdict = verdict
        self._head = head
        self._verdict_last = False  # what follows belongs to the next check
        self._above = ()
        self._body = self._waiting.pop(head.test) if head and head.test in self._waiting else Body()
        self._adopted = len(self._body.lines)

    def _spill(self) -> None:
        """Hand on a very long part in pieces, which overlap so that none loses the rule above its first file."""
        self._emit(self._body.part(self._verdict, self._head.text if self._head else "", self._above))
        del self._body.lines[:-20]


_VERDICTS: dict[Mark, PartStatus] = {
    Mark.FAILED: "failed",
    Mark.PASSED: "passed",
    Mark.CONSOLE: "console",
    Mark.OUTPUT: "console",
    Mark.HEADING: "unmarked",
}
