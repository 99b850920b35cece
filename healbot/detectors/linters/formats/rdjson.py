"""Reviewdog's diagnostic format, as one document (rdjson) or one diagnostic a line (rdjsonl)."""

from typing import Any

import msgspec

from healbot.detectors.linters.findings import (
    Counting,
    Finding,
    LinterReport,
    Point,
    Region,
    Replacement,
    between,
    fixes_of,
)
from healbot.detectors.linters.tools import BYTES, counting_of, tool_name


class _Position(msgspec.Struct):
    line: int = 0
    column: int = 0


class _Range(msgspec.Struct):
    start: _Position
    end: _Position | None = None


class _Location(msgspec.Struct):
    path: str | None = None
    range: _Range | None = None


class _Suggestion(msgspec.Struct):
    range: _Range
    text: str = ""


class _Source(msgspec.Struct):
    name: str = ""


class _Code(msgspec.Struct):
    value: str | None = None


class _Diagnostic(msgspec.Struct):
    message: str
    severity: str | int = ""
    location: _Location | None = None
    source: _Source | None = None
    code: _Code | None = None
    suggestions: list[_Suggestion] | None = None


class _Result(msgspec.Struct):
    diagnostics: list[_Diagnostic] | None = None
    source: _Source | None = None


def parse(document: Any, report: LinterReport) -> None:
    result = msgspec.convert(document, _Result)
    for each in result.diagnostics or ():
        tool = tool_name((each.source or result.source or _Source()).name)
        counting, location = counting_of(tool, BYTES), each.location or _Location()
        region = _region(location.range, counting) if location.range and location.range.start.line else None
        replacements = (Replacement(_region(one.range, counting), one.text) for one in each.suggestions or ())
        rule = (each.code and each.code.value) or ""
        if location.path or each.severity != "ERROR":
            fixes = fixes_of(replacements, False, "")
            report.findings.append(Finding(tool, rule, each.message, location.path, region, fixes))
        else:  # about the run itself, such as a file that could not be read
            report.failures.append(each.message)


def parse_line(document: Any, report: LinterReport) -> None:
    parse({"diagnostics": [document]}, report)


def _region(where: _Range, counting: Counting) -> Region:
    """Without columns, a range is whole lines."""
    start, end = where.start, where.end or _Position(0 if where.start.column else where.start.line)
    return between(Point(start.line, start.column or 1), end.line, end.column or None, counting)
