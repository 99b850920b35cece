"""One line of `cargo clippy --message-format json`."""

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
    fixes_of,
)
from healbot.detectors.linters.tools import counting_of


class _Line(msgspec.Struct):
    text: str


class _Expansion(msgspec.Struct):
    span: "_Span"


class _Span(msgspec.Struct):
    file_name: str
    line_start: int
    column_start: int
    line_end: int
    column_end: int
    is_primary: bool = False
    text: tuple[_Line, ...] = ()
    suggested_replacement: str | None = None
    suggestion_applicability: str | None = None
    expansion: _Expansion | None = None

    @property
    def region(self) -> Region:
        start, end = Point(self.line_start, self.column_start), Point(self.line_end, self.column_end)
        return Region(start, end, counting_of("clippy"))


class _Code(msgspec.Struct):
    code: str


class _Diagnostic(msgspec.Struct):
    message: str
    level: str = ""
    code: _Code | None = None
    spans: tuple[_Span, ...] = ()
    children: "tuple[_Diagnostic, ...]" = ()


def parse(document: Any, report: LinterReport) -> None:
    if document["reason"] != "compiler-message":
        return
    diagnostic = msgspec.convert(document.get("message"), _Diagnostic)
    span = next((each for each in diagnostic.spans if each.is_primary), None)
    is_error = diagnostic.level.startswith("error")
    if span is None or not (diagnostic.code or is_error):  # a summary, such as "2 warnings emitted"
        return
    # Cargo gives the workspace's files relative paths. Inside another crate's macro, the call is what to change.
    while span.expansion and span.file_name.startswith(("/", "<")):
        span = span.expansion.span
    fixes = tuple(fix for child in diagnostic.children for fix in _fixes(child))
    rule = diagnostic.code.code if diagnostic.code else ""
    finding = Finding("clippy", rule, diagnostic.message, span.file_name, span.region, fixes)
    report.findings.append(finding if rule else finding._replace(kind="build_error"))
    if span.text:
        report.snapshots.append(Snapshot(span.file_name, snippet=span.text[0].text, line=span.line_start))


def _fixes(child: _Diagnostic) -> tuple[ReportedFix, ...]:
    spans = [span for span in child.spans if span.suggested_replacement is not None]
    marks = {span.suggestion_applicability for span in spans}
    if "HasPlaceholders" in marks:  # its text has gaps for a person to fill
        return ()
    replacements = (Replacement(span.region, span.suggested_replacement or "", span.file_name) for span in spans)
    return fixes_of(replacements, marks == {"MachineApplicable"}, child.message)
