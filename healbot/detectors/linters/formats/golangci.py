"""`golangci-lint run --output.json.path stdout`. A finding has a start and no end, and its rule is its linter."""

import base64
from typing import Any

import msgspec

from healbot.detectors.linters.findings import Finding, LinterReport, Point, Region, Replacement, ReportedFix, Snapshot
from healbot.detectors.linters.tools import BYTES


class _Position(msgspec.Struct, rename="pascal"):
    filename: str = ""
    line: int = 0
    column: int = 0


class _TextEdit(msgspec.Struct, rename="pascal"):
    pos: int
    end: int
    new_text: str | None = None  # base64


class _Fix(msgspec.Struct, rename="pascal"):
    message: str = ""
    text_edits: list[_TextEdit] | None = None


class _Issue(msgspec.Struct, rename="pascal"):
    from_linter: str
    text: str
    pos: _Position
    source_lines: list[str] | None = None
    line_range: dict[str, int] | None = None
    suggested_fixes: list[_Fix] | None = None


class _Summary(msgspec.Struct, rename="pascal"):
    error: str = ""


class _Output(msgspec.Struct, rename="pascal"):
    issues: list[_Issue] | None
    report: _Summary | None = None


def parse(document: Any, report: LinterReport) -> None:
    output = msgspec.convert(document, _Output)
    if output.report and output.report.error:
        report.failures.append(output.report.error)
    for issue in output.issues or ():
        start, path = Point(issue.pos.line or 1, issue.pos.column or 1), issue.pos.filename
        fixes = tuple(map(_fix, issue.suggested_fixes or ()))
        region = Region(start, start, BYTES)
        report.findings.append(Finding("golangci-lint", issue.from_linter, issue.text, path, region, fixes))
        if issue.source_lines:
            first = (issue.line_range or {}).get("From") or start.line
            report.snapshots.append(Snapshot(path, snippet="\n".join(issue.source_lines), line=first))


def _fix(fix: _Fix) -> ReportedFix:
    replacements = (
        Replacement(Region(edit.pos, edit.end, BYTES), base64.b64decode(edit.new_text or "").decode())
        for edit in fix.text_edits or ()
    )
    return ReportedFix(tuple(replacements), description=fix.message)
