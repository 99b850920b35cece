"""`ruff check --output-format json`."""

from typing import Any

import msgspec

from healbot.detectors.linters.findings import Finding, LinterReport, Point, Region, Replacement, ReportedFix
from healbot.detectors.linters.tools import counting_of


class _Location(msgspec.Struct):
    row: int
    column: int


class _Located(msgspec.Struct, kw_only=True):
    location: _Location | None = None
    end_location: _Location | None = None

    @property
    def region(self) -> Region | None:
        start, end = self.location, self.end_location or self.location
        if start is None or end is None:
            return None
        return Region(Point(start.row, start.column), Point(end.row, end.column), counting_of("ruff"))


class _Edit(_Located):
    content: str


class _Fix(msgspec.Struct):
    edits: list[_Edit]
    applicability: str = ""
    message: str | None = None


class _Diagnostic(_Located):
    filename: str | None
    code: str | None
    message: str
    name: str | None = None
    fix: _Fix | None = None
    cell: int | None = None


def parse(document: Any, report: LinterReport) -> None:
    for each in msgspec.convert(document, list[_Diagnostic]):
        finding = Finding("ruff", each.code or each.name or "", each.message, each.filename)
        if each.cell is None:
            report.findings.append(finding._replace(region=each.region, fixes=_fixes(each.fix)))
        else:  # in a notebook, rows count from the top of the cell, which is no place in the file
            report.findings.append(finding._replace(message=f"{each.message} (cell {each.cell})"))


def _fixes(fix: _Fix | None) -> tuple[ReportedFix, ...]:
    # ruff shows a display-only fix as an illustration, and expects it to be wrong.
    if fix is None or fix.applicability.lower().startswith("display") or not all(edit.region for edit in fix.edits):
        return ()
    replacements = tuple(Replacement(region, edit.content) for edit in fix.edits if (region := edit.region))
    return (ReportedFix(replacements, fix.applicability == "safe", fix.message or ""),)
