"""`shellcheck --format json1`. Its plain `json` widens tabs, so its columns are no places in the file."""

from typing import Any

import msgspec

from healbot.detectors.linters.findings import Finding, LinterReport, Point, Region, Replacement, ReportedFix
from healbot.detectors.linters.tools import CODE_POINTS


class _Located(msgspec.Struct, rename="camel"):
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def region(self) -> Region:
        return Region(Point(self.line, self.column), Point(self.end_line, self.end_column), CODE_POINTS)


class _Replacement(_Located):
    replacement: str


class _Fix(msgspec.Struct):
    replacements: list[_Replacement]


class _Comment(_Located):
    file: str
    code: int
    message: str
    fix: _Fix | None = None


def parse(document: Any, report: LinterReport) -> None:
    for each in msgspec.convert(document["comments"], list[_Comment]):
        parts = tuple(Replacement(part.region, part.replacement) for part in each.fix.replacements) if each.fix else ()
        fixes = (ReportedFix(parts),) if parts else ()
        report.findings.append(Finding("shellcheck", f"SC{each.code}", each.message, each.file, each.region, fixes))
