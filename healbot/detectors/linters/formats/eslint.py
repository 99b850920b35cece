"""`eslint --format json`. Suppressed findings are in a list of their own, which is not read."""

from typing import Any

import msgspec

from healbot.detectors.linters.findings import (
    Finding,
    LinterReport,
    Point,
    Region,
    Replacement,
    ReportedFix,
    Snapshot,
    between,
)
from healbot.detectors.linters.tools import counting_of


class _Fix(msgspec.Struct):
    range: tuple[int, int]
    text: str


class _Suggestion(msgspec.Struct):
    fix: _Fix
    desc: str = ""


class _Message(msgspec.Struct, rename="camel"):
    message: str
    rule_id: str | None = None
    fatal: bool = False
    line: int | None = None
    column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    fix: _Fix | None = None
    suggestions: list[_Suggestion] | None = None


class _File(msgspec.Struct, rename="camel"):
    file_path: str
    messages: list[_Message]
    source: str | None = None


def parse(document: Any, report: LinterReport) -> None:
    for file in msgspec.convert(document, list[_File]):
        if file.source is not None:
            report.snapshots.append(Snapshot(file.file_path, content=file.source))
        # A message with neither rule nor line only says that the file is ignored.
        messages = (each for each in file.messages if each.rule_id or each.fatal or each.line)
        report.findings += (_finding(each, file.file_path) for each in messages)


def _finding(message: _Message, path: str) -> Finding:
    start = Point(message.line or 1, message.column or 1)
    region = between(start, message.end_line, message.end_column, counting_of("eslint"))
    fixes = [_fix(message.fix, True, "")] if message.fix else []
    fixes += (_fix(each.fix, False, each.desc) for each in message.suggestions or ())
    finding = Finding("eslint", message.rule_id or "notice", message.message, path, region, tuple(fixes))
    return finding._replace(kind="build_error" if message.fatal else "finding" if message.rule_id else "notice")


def _fix(fix: _Fix, is_safe: bool, description: str) -> ReportedFix:
    return ReportedFix((Replacement(Region(*fix.range, counting_of("eslint")), fix.text),), is_safe, description)
