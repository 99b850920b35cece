"""Choose the stretches of a long log that are worth reading line by line, and take off its colours."""

import re
from collections.abc import Callable, Iterator
from itertools import filterfalse

CHUNK = 1 << 17
# What is read on each side of something that matters: a chunk, or less in a very long log.
_VERY_LONG, _NARROW = 16 << 20, 1 << 11
_COLOUR = re.compile(rb"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|\(B)")
# Passes and progress, which name rules all through a log.
_QUIET = re.compile(
    r"✓|✔|√|PASS[ :E]|# Subtest: |=== (?:RUN|PAUSE|CONT) |ok (?<!not ok )\d|\. ok\r?$|hecking |canning ".encode()
)


def without_colours(data: bytes) -> bytes:
    return _COLOUR.sub(b"", data)


def skim(
    data: bytes, matters: Callable[[bytes], bool], has_path: Callable[[str], bool], must_go_on: Callable[[], bool]
) -> Iterator[bytes | None]:
    """The chunks that hold something which `matters`, their neighbours and lists of files. None marks each gap."""
    passed_over = b""
    linger = 1
    for chunk in _chunks(data, _NARROW if len(data) > _VERY_LONG else CHUNK):
        if len(data) <= 2 * CHUNK or (matters(chunk) and matters(_without_quiet_lines(chunk))):
            linger = 1
        elif (linger := linger - 1) < 0 and (passed_over or not (must_go_on() or _lists_files(chunk, has_path))):
            if not passed_over:
                yield None
            passed_over = chunk
            continue
        yield passed_over + chunk
        passed_over = b""


def _without_quiet_lines(chunk: bytes) -> bytes:
    if b"FAIL" in chunk or b"VIOLAT" in chunk or not _QUIET.search(chunk):
        return chunk
    return b"\n".join((b"", *filterfalse(_QUIET.search, chunk.split(b"\n"))))


def _lists_files(chunk: bytes, has_path: Callable[[str], bool]) -> bool:
    start = chunk[:_NARROW]
    return not _QUIET.search(start) and any(map(has_path, start.decode(errors="replace").splitlines()[:8]))


def _chunks(data: bytes, size: int) -> Iterator[bytes]:
    """Whole lines. A line that is longer than a chunk is cut, unless it is JSON."""
    start = 0
    while start < len(data):
        end = data.find(b"\n", start + size, start + size + CHUNK) + 1 or data.rfind(b"\n", start, start + size) + 1
        if start + size >= len(data):
            end = len(data)
        elif not end:
            is_json = data[start : start + 5].removeprefix(b"\xef\xbb\xbf").startswith((b'{"', b"[{"))
            end = (data.find(b"\n", start) + 1 or len(data)) if is_json else start + size + CHUNK
        yield without_colours(data[start:end])
        start = end
