"""`semgrep scan --json`."""

from typing import Any

import msgspec

from healbot.detectors.linters.findings import Finding, LinterReport, Point, Region, Replacement, ReportedFix, Snapshot
from healbot.detectors.linters.tools import BYTES

# In place of the matched lines, without an account.
_WITHHELD = "requires login"


class _Position(msgspec.Struct):
    line: int
    col: int


class _Extra(msgspec.Struct):
    message: str = ""
    fix: str | None = None
    lines: str = _WITHHELD
    is_ignored: bool = False


class _Result(msgspec.Struct):
    check_id: str
    path: str
    start: _Position
    end: _Position
    extra: _Extra


class _Error(msgspec.Struct):
    level: str = "error"
    message: str = ""
    long_msg: str = ""
    path: str | None = None


class _Output(msgspec.Struct):
    results: list[_Result]
    errors: list[_Error]


def parse(document: Any, report: LinterReport) -> None:
    output = msgspec.convert(document, _Output)
    for each in (result for result in output.results if not result.extra.is_ignored):
        region = Region(Point(each.start.line, each.start.col), Point(each.end.line, each.end.col), BYTES)
        fixes = () if each.extra.fix is None else (ReportedFix((Replacement(region, each.extra.fix),)),)
        report.findings.append(Finding("semgrep", each.check_id, each.extra.message, each.path, region, fixes))
        if each.extra.lines != _WITHHELD:
            report.snapshots.append(Snapshot(each.path, snippet=each.extra.lines, line=each.start.line))
    for error in output.errors:
        if error.level == "error":
            report.failures.append(error.message or error.long_msg)
        elif error.path and error.level != "info":  # the file was not searched in full, so findings may be hidden
            report.findings.append(Finding("semgrep", "", error.message, error.path, kind="build_error"))
