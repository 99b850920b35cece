"""What a linter's report says, in one shape for all formats, before it is compared with the files."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from healbot.errors import HealbotError

Encoding = Literal["utf-8", "utf-16-le", "utf-32-le"]  # bytes, UTF-16 code units, code points


class LinterError(HealbotError):
    """A linter is missing, failed, or gave no readable report. Nothing is then known about its rules."""


class Counting(NamedTuple):
    """How a tool counts positions in a file."""

    encoding: Encoding
    counts_bom: bool = False
    line_break: str = r"\n"  # a regex


class Point(NamedTuple):
    """A line and a column, both from 1. No column means the end of the line."""

    line: int
    column: int | None


class Region(NamedTuple):
    """Two points, or two offsets from 0. The end is the first position after the region."""

    start: Point | int
    end: Point | int
    counting: Counting


class Replacement(NamedTuple):
    region: Region
    text: str
    path: str | None = None  # None: the finding's file


class ReportedFix(NamedTuple):
    replacements: tuple[Replacement, ...]
    is_safe: bool = False
    description: str = ""


class Finding(NamedTuple):
    tool: str  # as the report names it, in lower case
    rule: str
    message: str
    path: str | None  # as the report spells it
    region: Region | None = None
    fixes: tuple[ReportedFix, ...] = ()
    # A build error is a syntax, compiler or type error. A notice has no rule, like "unused disable directive".
    kind: Literal["finding", "build_error", "notice"] = "finding"


class Snapshot(NamedTuple):
    """What a report records of a file as the tool saw it."""

    path: str
    hashes: tuple[tuple[str, str], ...] = ()  # algorithm and hex digest
    content: str | None = None
    snippet: str | None = None
    line: int = 1  # where the snippet starts


@dataclass
class LinterReport:
    findings: list[Finding] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)  # the tool's words on why it did not finish
    snapshots: list[Snapshot] = field(default_factory=list)
    revisions: list[str] = field(default_factory=list)  # the commits that were analysed


def between(start: Point, end_line: int | None, end_column: int | None, counting: Counting) -> Region:
    """A region from `start`, which is empty if the report gives no end."""
    if not end_line and not end_column:
        return Region(start, start, counting)
    return Region(start, Point(end_line or start.line, end_column), counting)


def fixes_of(replacements: Iterable[Replacement], is_safe: bool, description: str) -> tuple[ReportedFix, ...]:
    """For formats with one list for both: replacements of the same code are alternatives, others parts of one fix."""
    parts = tuple(dict.fromkeys(replacements))
    regions = {part.region for part in parts}
    if len(parts) > 1 and len(regions) == 1 and parts[0].region.start != parts[0].region.end:
        return tuple(ReportedFix((part,), False, description) for part in parts)
    return (ReportedFix(parts, is_safe, description),) if parts else ()
