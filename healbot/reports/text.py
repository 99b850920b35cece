"""Read a log: take off colours, timestamps and the prefixes of task runners, and cut it into parts."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from healbot.reports.json_report import go_event, json_parts, load_json
from healbot.reports.parts import Part, Splitter

CHUNK = 1 << 17
_COLOUR = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
_CLOCK = r"(?:\d{4}[-/]\d\d[-/]\d\d[T ])?\d\d:\d\d:\d\d(?:[.,]\d+)?(?:Z|[+-]\d\d:?\d\d)?"
_STAMP = re.compile(rf"\n(?:(?:[^\t\n]+\t[^\t\n]+\t)?{_CLOCK}|\[{_CLOCK}\]|#\d+ \d+\.\d+|\[INFO\]|\d\d[OE]\+?(?= )) ?")
_LABEL = re.compile(
    r"""
    (?P<compose>[a-z][\w.-]*)\ +\|(?:\ |$)(?:\d{4}-\S+Z\ )?
    | (?P<turbo>@?[a-z][\w/-]*|//):[a-z][\w:-]*:(?:\ |$)
    | (?P<pnpm>[a-z][\w-]*/[\w/-]+)\ [a-z][\w:-]*:(?:\ |$)
    | (?P<lerna>@[\w-]+/[\w.-]+):(?:\ |$)
    | \[(?!(?:ok|pass|skip|todo|fail|error|warn|x|chromium|firefox|webkit)\w*\])(?P<tag>[a-z\d][\w:/-]*)\](?:\ |$)
    """,
    re.VERBOSE,
)
_FOLDER = re.compile(r" ?RUN +v[\d.]+ (.+)|rootdir: ([^,]+)|> (\S+)@\d\S* \S+(?: (/.+))?$")
_PASSES = re.compile("(?:✓|✔|√|--- PASS|PASS(?:ED)? )[^\n]*".encode())
_MAX_STREAMS = 200


def without_colours(data: bytes) -> bytes:
    return _COLOUR.sub(b"", data)


class LogReader:
    """Sorts lines by the program that printed them, since parallel tasks take turns in one log."""

    def __init__(self, emit: Callable[[Part, str], None], is_rule: Callable[[str], bool]) -> None:
        self._emit = emit
        self._is_rule = is_rule
        self._streams: dict[str, Splitter] = {}
        self._folders: dict[str, str] = {}
        self._document: list[str] = []  # the lines so far of what may be indented JSON

    def read(self, data: bytes, matters: Callable[[bytes], bool]) -> None:
        """Read the chunks that hold something which `matters`, and their neighbours."""
        passed_over = b""
        linger = 1
        for chunk in _chunks(data):
            if len(data) > 2 * CHUNK and not (matters(chunk) and matters(_PASSES.sub(b"", chunk))):
                linger -= 1
                if linger < 0 and not self._document and not self._lists_files(chunk):
                    self._close()
                    passed_over = chunk
                    continue
            else:
                linger = 1
            self._read_chunk(passed_over + chunk)
            passed_over = b""
        self._end_document()
        self._close()

    def _lists_files(self, chunk: bytes) -> bool:
        return False

    def _read_chunk(self, chunk: bytes) -> None:
        text = chunk.decode(errors="replace").replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")
        for line in _STAMP.sub("\n", "\n" + text).split("\n"):
            if not line:
                continue
            if self._document and self._extend_document(line):
                continue
            if line[0] in "{[" and self._read_json(line):
                continue
            self._read_line(line)

    def _read_line(self, line: str) -> None:
        name = ""
        if line[0] != " " and (label := _LABEL.match(line)) and not self._is_rule(label[0]):
            name, line = label[label.lastgroup or 0], line[label.end() :]
        if line[:2] in (" R", "RU", "ro", "> ") and (folder := _FOLDER.match(line)):
            self._folders[name] = folder[folder.lastindex or 0].strip().replace("\\", "/")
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
        stream = self._streams[name] = Splitter(partial(self._hand_on, name))
        return stream

    def _hand_on(self, name: str, part: Part) -> None:
        self._emit(part, self._folders.get(name, name))

    def _close(self) -> None:
        for stream in self._streams.values():
            stream.close()
        self._streams.clear()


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
