"""From test output to the rules and files that failed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from healbot.errors import HealbotError
from healbot.model import Contracts, Violation
from healbot.reports.input.sources import Report
from healbot.reports.input.unpack import Unpacker
from healbot.reports.reader import FailureCollector


class Failure(NamedTuple):
    rule_id: str  # perhaps one that no contract has
    file: str | None  # None: the report names no file. A labelled path that the repository lacks is as printed.
    message: str | None = None


@dataclass(frozen=True)
class Failures:
    failed: tuple[Failure, ...] = ()
    build_errors: tuple[str, ...] = ()
    journeys: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def is_green(self) -> bool:
        return not (self.failed or self.build_errors or self.journeys)


def find_failures(
    reports: Sequence[Report], contracts: Contracts, paths: Sequence[str], violations: Sequence[Violation]
) -> Failures:
    """Read the reports. `violations` is what the scan finds, and settles what they leave unclear.

    A report that cannot be read is a warning, unless none can: that is an error, and never a clean run.
    """
    reader = FailureCollector(contracts, paths, violations)
    warnings: list[str] = []
    readable = False
    for report in reports:
        unpacker = Unpacker(report)
        for name, data in unpacker.documents():
            if fault := reader.read(data):
                warnings.append(f"The report {name} is damaged {fault}, so some of its failures may be missed.")
            elif not data and name == report.name:
                warnings.append(f"The report {name} is empty. If the runner writes to standard error, add 2>&1.")
            readable |= not fault or any(reader.failed())
        warnings += unpacker.problems
    if warnings and not readable:
        raise HealbotError(" ".join(warnings[:3]))
    failed = tuple(map(Failure._make, reader.failed()))
    return Failures(failed, tuple(reader.build_errors), tuple(reader.journeys), tuple(warnings))
