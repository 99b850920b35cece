"""The resolution log: one JSON record on each line, only ever appended to."""

import codecs
from collections import Counter
from collections.abc import Iterable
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
    resolved_at: str = ""
    heal_task_id: Any = None
    reverted_at: str = ""  # in place of `resolved_at`: this line takes back the condition's last resolution


def read_log(log: bytes) -> list[Resolution]:
    """The resolutions that still stand, skipping damaged lines."""
    return parse_log(log)[0]


def parse_log(log: bytes) -> tuple[list[Resolution], int]:
    """Also gives the number of damaged lines."""
    decode, damaged = msgspec.json.Decoder(_Record).decode, 0
    resolutions: list[Resolution | None] = []
    last: dict[str, int] = {}
    for line in filter(bytes.strip, _lines(log)):
        try:
            record = decode(line)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            damaged += 1
            continue
        if at := parse_time(record.resolved_at):
            last[record.condition] = len(resolutions)
            resolutions.append(Resolution(record.condition, at, bool(record.heal_task_id)))
        elif not record.reverted_at:
            damaged += 1
        elif record.condition in last:
            resolutions[last.pop(record.condition)] = None
    return [each for each in resolutions if each is not None], damaged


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
