"""Read a log: take off timestamps and the prefixes of task runners, and cut it into parts."""

import re
from collections.abc import Callable, Iterable
from functools import partial
from urllib.parse import unquote

from healbot.reports.formats.body import Part, whole_part
from healbot.reports.formats.json_report import go_event, json_parts, load_json
from healbot.reports.formats.parts import Splitter

_CLOCK = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?"
_STAMP = re.compile(rf"\n(?:(?:[^\t\n]+\t[^\t\n]+\t)?{_CLOCK}|\[{_CLOCK}\]|#\d+ \d+\.\d+|\[INFO\]|\d\d[OE]\+?(?= )) ?")
_LABEL = re.compile(
    r"""
    (?!std(?:out|err)\ )(?P<compose>[a-z][\w.-]*)\ +\|(?:\ |$)(?:\d{4}-\S+Z\ )?
    | (?P<turbo>@?[a-z][\w/-]*|//):[a-z][\w:-]*:(?:\ |$)
    | (?P<pnpm>[a-z][\w-]*/[\w/-]+)\ [a-z][\w:-]*:(?:\ |$)
    | (?P<lerna>@[\w-]+/[\w.-]+):(?:\ |$)
    | \[(?!(?:ok|pass|skip|todo|fail|error|warn|x|chromium|firefox|webkit)\w*\])(?P<tag>[a-z\d][\w:/-]*)\](?:\ |$)
    """,
    re.VERBOSE,
)
_FOLDER = re.compile(r" ?RUN +v[\d.]+ (.+)|rootdir: ([^,]+)|> (\S+)@\d\S* \S+(?: (/.+))?$")
_ANNOTATION = re.compile(r"::error(?: (.*?))?::(.*)")
# Read as text, a cut-off report of this kind would mix its passes with its failures.
_RUNNERS_JSON = re.compile(r'\{\s*"(?:num\w+Test\w*|stats|config)":')
_MAX_STREAMS = 200


class LogReader:
    """Sorts lines by the program that printed them, since parallel tasks take turns in one log."""

    def __init__(self, emit: Callable[[Part, str], None], rules_in: Callable[[str], set[str]]) -> None:
        self._emit = emit
        self._rules_in = rules_in
        self._streams: dict[str, Splitter] = {}
        self._folders: dict[str, str] = {}
        self._document: list[str] = []  # the lines so far of what may be indented JSON
        self.damaged = False

    def read(self, stretches: Iterable[bytes | None]) -> None:
        """None stands for text that was passed over."""
        for stretch in stretches:
            if stretch is None:
                self._end_document()
                self._close()
            else:
                self._read_chunk(stretch)
        self._end_document()
        self._close()

    def in_document(self) -> bool:
        return bool(self._document)

    def _read_chunk(self, chunk: bytes) -> None:
        text = chunk.decode(errors="replace").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
        for line in _STAMP.sub("\n", "\n" + text).split("\n"):
            name = ""
            if line[:1] != " " and (label := _LABEL.match(line)) and not self._rules_in(label[0]):
                name, line = label[label.lastgroup or 0], line[label.end() :]
            if not line or (self._document and self._extend_document(line)):
                continue
            if line[0] not in "{[" or not self._read_json(line):
                self._read_line(line, name)

    def _read_line(self, line: str, name: str = "") -> None:
        if line[:2] in (" R", "RU", "ro", "> ") and (folder := _FOLDER.match(line)):
            self._folders[name] = folder[folder.lastindex or 0].strip().replace("\\", "/")
        if line[:2] == "::" and (annotation := _ANNOTATION.match(line)):
            self._hand_on(name, _annotation(annotation[1] or "", annotation[2]))
        else:
            (self._streams.get(name) or self._open(name)).feed(line)

    def _read_json(self, line: str) -> bool:
        if line.rstrip() in ("{", "["):
            self._document = [line]
            return True
        value = load_json(line) if line.rstrip()[-1] in "}]" else None
        if not (event := go_event(value)):
            return self._take_json(line, value)
        name, output = event
        for text in output.splitlines():
            (self._streams.get(name) or self._open(name)).feed(text)
        return True

    def _extend_document(self, line: str) -> bool:
        inside = line[0] in " \t}]"
        if inside:
            self._document.append(line)
        if line[0] not in " \t":
            self._end_document()
        return inside

    def _end_document(self) -> None:
        lines, self._document = self._document, []
        text = "\n".join(lines)
        if not self._take_json(text, load_json(text)):
            for line in lines:
                self._read_line(line)

    def _take_json(self, text: str, value: object) -> bool:
        """False if it is better read as text: it is not JSON, or it is plain data in a failed test's message."""
        if value is None:
            damaged = _RUNNERS_JSON.match(text) is not None
            self.damaged |= damaged
            return damaged
        parts = json_parts(value)
        if parts[0].verdict == "unmarked" and any(stream.in_failure for stream in self._streams.values()):
            return False
        for part in parts:
            self._hand_on("", part)
        return True

    def _open(self, name: str) -> Splitter:
        if len(self._streams) >= _MAX_STREAMS:
            self._close()
        stream = self._streams[name] = Splitter(partial(self._hand_on, name), self._rules_in)
        return stream

    def _hand_on(self, name: str, part: Part) -> None:
        self._emit(part, self._folders.get(name, name))

    def _close(self) -> None:
        for stream in self._streams.values():
            stream.close()
        self._streams.clear()


def _annotation(properties: str, message: str) -> Part:
    """A workflow command, `::error file=a.ts,title=Rule::message`, whose values are percent-encoded."""
    values = {key: unquote(value) for key, value in re.findall(r"(\w+)=(.*?)(?=, ?\w+=|$)", properties[:2000])}
    return whole_part("failed", values.get("title", ""), (), f"{unquote(message)}\nat {values.get('file', '')}:1")
