"""Parts from JUnit XML. Parsing starts at the first suite, so no DTD is read and no entity is ever defined."""

import codecs
import re
from collections.abc import Callable
from xml.parsers import expat

from healbot.reports.formats.body import Part, whole_part
from healbot.reports.input.skim import CHUNK, without_colours

_START = re.compile(rb"(?:^|\?>|\]>|-->|\xef\xbb\xbf)[ \t\r]*(<testsuites?[\s>])", re.MULTILINE)
# Runners copy control characters from messages, though XML forbids them. Joined files repeat the declaration.
_NOT_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:27|x1[bB]);(?:\[[\d;]*m)?|<\?xml[^>]*>")
_ESCAPED_COLOUR = re.compile(r"#x1B\[[\d;]*m|\[\d+m")
_PROBLEMS = ("failure", "error")
_OUTPUT = ("system-out", "system-err")


def junit_span(data: bytes) -> tuple[int, int] | None:
    """Where the XML lies, if the report starts with it or with a few lines before it."""
    found = _START.search(data, 0, CHUNK)
    if not found:
        return None
    closer = b"</testsuites>" if found[1].startswith(b"<testsuites") else b"</testsuite>"
    end = data.rfind(closer)
    return found.start(1), len(data) if end < 0 else end + len(closer)


def read_junit(data: memoryview, emit: Callable[[Part], None]) -> str | None:
    """Hand on each test case. Returns what is wrong with the XML, if it could not be read to its end."""
    cases = _Cases(emit)
    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler = cases.start
    parser.EndElementHandler = cases.end
    parser.CharacterDataHandler = cases.text
    chunks = (without_colours(bytes(data[at : at + CHUNK])) for at in range(0, len(data), CHUNK))
    try:
        parser.Parse("<report>")
        for text in codecs.iterdecode(chunks, "utf-8", errors="replace"):
            parser.Parse(_NOT_XML.sub("", text))
        parser.Parse("</report>", True)
    except expat.ExpatError as error:
        return f"XML ({expat.ErrorString(error.code)})"
    return None


class _Cases:
    def __init__(self, emit: Callable[[Part], None]) -> None:
        self._emit = emit
        self._suites: list[str] = []
        self._case: dict[str, str] = {}
        self._texts: list[str] = []
        self._element_start = 0  # into `_texts`
        self._failed = self._skipped = self._reading = False

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "testsuite":
            self._suites.append(attributes.get("name", ""))
        elif tag == "testcase":
            self._case, self._texts, self._failed, self._skipped = attributes, [], False, False
        self._failed |= tag in _PROBLEMS
        self._skipped |= tag == "skipped"
        self._reading = tag in _PROBLEMS or tag in _OUTPUT
        if self._reading:
            self._element_start = len(self._texts)
            self._texts.append("\n")
            self._case[tag] = attributes.get("message", "")

    def text(self, text: str) -> None:
        if self._reading:
            self._texts.append(text)

    def end(self, tag: str) -> None:
        self._reading = False
        if tag in _PROBLEMS:
            # The message mostly repeats the text, and Node runs its lines together.
            text = "".join(self._texts[self._element_start :])
            if "".join(self._case[tag].split()) not in "".join(text.split()):
                self._texts.append(f"\n{self._case[tag]}\n")
        elif tag == "testsuite":
            self._suites.pop()
        elif tag == "testcase" and self._failed and not self._skipped:
            above = filter(None, (*self._suites, self._case.get("classname")))
            text = _ESCAPED_COLOUR.sub("", "".join(self._texts))
            self._emit(whole_part("failed", self._case.get("name", ""), above, text))
        elif tag == "testcase":
            self._emit(Part("passed", self._case.get("name", "")))
