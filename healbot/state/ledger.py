"""healbot's own file: what it must remember beyond the store and the monitor's public files."""

from datetime import timedelta
from typing import Any, Literal

import msgspec

from healbot.monitor.documents import Document, dump_document, parse_document
from healbot.monitor.issues import Task

VERSION = 1
RETENTION = timedelta(days=90)

Verdict = Literal["open", "merged", "refused", "withdrawn"]


class Seen(msgspec.Struct, frozen=True):
    """The default branch's store as it was last merged in. Empty when that branch had none."""

    branch: str
    store: Document


class Ledger(msgspec.Struct, frozen=True, omit_defaults=True):
    version: int
    applied: dict[str, str] = {}  # the date of each operation, by id
    tasks: dict[str, Task] = {}
    fix_prs: dict[str, Verdict] = {}  # by number
    memos: dict[str, Any] = {}
    seen: Seen | None = None
    absorbed: str | None = None  # digest of the fallback branch's files, whose updates this state includes
    unknown: Document = {}  # other keys of the file, written back where they were


def parse_ledger(content: bytes) -> Ledger:
    """ValueError with the cause for a damaged file. Of a later format, only the version is read."""
    document = parse_document(content)
    version = document.get("version")
    if isinstance(version, int) and version > VERSION:
        return Ledger(version)
    known = set(Ledger.__struct_fields__) - {"unknown"}
    unknown = {key: value for key, value in document.items() if key not in known}
    try:
        return msgspec.convert(document | {"unknown": unknown}, Ledger)
    except msgspec.ValidationError as error:
        raise ValueError(str(error)) from None


def dump_ledger(ledger: Ledger) -> bytes:
    return dump_document(msgspec.to_builtins(msgspec.structs.replace(ledger, unknown={})) | ledger.unknown)
