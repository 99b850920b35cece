"""Read a log: take off colours, timestamps and the prefixes of task runners, and cut it into parts."""

import re
from collections.abc import Callable, Iterator
from functools import partial
from urllib.parse import unquote

from healbot.reports.body import Part, whole_part
from healbot.reports.json_report import go_event, json_parts, load_json
from healbot.reports.marks import Mark, read_line
from healbot.reports.parts import Splitter

CHUNK = 1 << 17
_COLOUR = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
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
_PASSES = re.compile(
    r"(?:✓|✔|√|--- PASS|PASS(?:ED)? |# Subtest: |=== (?:RUN|PAUSE|CONT) |ok (?<!not ok )\d)[^\n]*".encode()
)
_ANNOTATION = re.compile(r"::error(?: (.*?))?::(.*)")
_MAX_STREAMS = 200


def without_colours(data: bytes) -> bytes:
    return _COLOUR.sub(b"", data)


class LogReader:
    """Sorts lines by the program that printed them, since parallel tasks take turns in one log."""

    def __init__(self, emit: Callable[[Part, str], None], rules_in: Callable[[str], set[str]]) -> None:
        self._emit = emit
        self._rules_in = rules_in
        self._streams: dict[str, Splitter] = {}
        self._folders: dict[str, str] = {}
        self._document: list[str] = []  # the lines so far of what may be indented JSON

    def read(self, data: bytes, matters: Callable[[bytes], bool], has_path: Callable[[str], bool]) -> None:
        """Read the chunks that hold something which `matters`, their neighbours, and lists of files that go on."""
        passed_over = b""
        linger = 1
        for chunk in _chunks(data):
            if len(data) > 2 * CHUNK and not (matters(chunk) and matters(_PASSES.sub(b"", chunk))):
                linger -= 1
                if linger < 0 and not self._document and (passed_over or not _lists_files(chunk, has_path)):
                    self._close()
                    passed_over = chunk
                    continue
            else:
                linger = 1
            self._read_chunk(passed_over + chunk)
            passed_over = b""
        self._end_document()
        self._close()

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
        if event := go_event(value):
            name, output = event
            for text in output.splitlines():
                (self._streams.get(name) or self._open(name)).feed(text)
        elif value is not None:
            self._emit_json(value)
        return value is not None

    def _extend_document(self, line: str) -> bool:
        inside = line[0] in " \t}]"
        if inside:
            self._document.append(line)
        if line[0] not in " \t":
            self._end_document()
        return inside

    def _end_document(self) -> None:
        lines, self._document = self._document, []
        if (value := load_json("\n".join(lines))) is not None:
            self._emit_json(value)
        else:
            for line in lines:
                self._read_line(line)

    def _emit_json(self, value: object) -> None:
        for part in json_parts(value):
            self._hand_on("", part)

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


def _lists_files(chunk: bytes, has_path: Callable[[str], bool]) -> bool:
    """Whether the chunk starts amid a list of files, and not amid other tests' results."""
    lines = _STAMP.sub("\n", "\n" + chunk[:4000].decode(errors="replace")).splitlines()[:40]
    return any(map(has_path, lines)) and all(read_line(line).mark is not Mark.PASSED for line in lines)


def _chunks(data: bytes) -> Iterator[bytes]:
    """Whole lines. Only a line of JSON may be longer than a chunk."""
    start = 0
    while start < len(data):
        end = data.rfind(b"\n", start, start + CHUNK) + 1
        if start + CHUNK >= len(data):
            end = len(data)
        elif not end:
            is_json = data[start : start + 5].removeprefix(b"\xef\xbb\xbf").startswith((b'{"', b"[{"))
            end = (data.find(b"\n", start) + 1 or len(data)) if is_json else start + CHUNK
        yield without_colours(data[start:end])
        start = end
