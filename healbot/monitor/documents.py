"""JSON documents and times as the monitor's files hold them."""

import json
import math
from datetime import UTC, datetime
from typing import Any

Document = dict[str, Any]


def parse_document(content: bytes) -> Document:
    """The JSON object in a file, or ValueError with the cause."""
    try:
        document = json.loads(content, parse_constant=_finite, parse_float=_finite)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(document, dict):
        raise ValueError("it does not hold a JSON object")
    return document


def dump_document(document: Document, indent: int | None = 2) -> bytes:
    # A file name that is not UTF-8 holds lone surrogates, and their backslash form is valid JSON.
    return (json.dumps(document, indent=indent, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError(f"{text} is not a JSON number")
    return number


def stamp(time: datetime) -> str:
    return time.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def parse_time(text: Any) -> datetime | None:
    """An ISO 8601 time, taken as UTC when it names no zone. None for anything else."""
    try:
        time = datetime.fromisoformat(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (TypeError, ValueError, OverflowError):
        return None
