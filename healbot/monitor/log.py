"""The resolution log: one JSON record on each line, only ever appended to."""

import codecs
from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import datetime
from typing import Any

import msgspec

from healbot.monitor.documents import Document, dump_document, parse_time


class Resolution(msgspec.Struct, frozen=True, gc=False):
    condition: str
    at: datetime
    healed: bool


class _Record(msgspec.Struct, gc=False):
    condition: str
    resolved_at: str
    heal_task_id: Any = None


def read_log(log: bytes) -> Iterator[Resolution]:
    """Every record, skipping damaged lines."""
    decode = msgspec.json.Decoder(_Record).decode
    for line in _lines(log):
        try:
            record = decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            continue
        if at := parse_time(record.resolved_at):
            yield Resolution(record.condition, at, bool(record.heal_task_id))


def count_lines(log: bytes) -> int:
    return sum(map(bool, map(bytes.strip, _lines(log))))


def append_records(log: bytes, records: Iterable[Document]) -> bytes:
    return _append(log, b"".join(dump_document(record, indent=None) for record in records))


def join_logs(log: bytes, other: bytes) -> bytes:
    """`log`, then the lines of `other` that it lacks. One may have begun as a copy of the other."""
    if not other:
        return log
    extra = Counter(_lines(other)) - Counter(_lines(log))
    return _append(log, b"".join(line + b"\n" for line in extra.elements()))


def _lines(log: bytes) -> list[bytes]:
    return log.removeprefix(codecs.BOM_UTF8).splitlines()


def _append(log: bytes, lines: bytes) -> bytes:
    unfinished = lines and log and not log.endswith(b"\n")
    return log + b"\n" + lines if unfinished else log + lines
