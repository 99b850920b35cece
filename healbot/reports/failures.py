"""From test output to the rules and files that failed."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from healbot.errors import HealbotError
from healbot.model import Contracts, Violation
from healbot.reports import others
from healbot.reports.evidence import Judge, Sighting
from healbot.reports.junit import junit_span, read_junit
from healbot.reports.names import Names, any_of
from healbot.reports.parts import Part
from healbot.reports.paths import Paths
from healbot.reports.sites import Sites
from healbot.reports.sources import Report
from healbot.reports.text import LogReader
from healbot.reports.unpack import Unpacker

_MAX_OTHERS = 50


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


def find_failures(
    reports: Sequence[Report], contracts: Contracts, paths: Sequence[str], violations: Sequence[Violation]
) -> Failures:
    """Read the reports. `violations` is what the scan finds, and settles what they leave unclear.

    A report that cannot be read is a warning, unless none can: that is an error, and never a clean run.
    """
    reader = _Reader(contracts, paths, violations)
    warnings: list[str] = []
    readable = False
    for report in reports:
        unpacker = Unpacker(report)
        for name, data in unpacker.documents():
            if fault := reader.read(data):
                warnings.append(f"The report {name} is damaged XML ({fault}), and was read only up to the fault.")
            elif not data and name == report.name:
                warnings.append(f"The report {name} is empty. If the runner writes to standard error, add 2>&1.")
            readable |= not fault or bool(reader.sightings)
        warnings += unpacker.problems
    if warnings and not readable:
        raise HealbotError(" ".join(warnings[:3]))
    return Failures(tuple(reader.failed()), tuple(reader.build_errors), tuple(reader.journeys), tuple(warnings))


class _Reader:
    """Gathers what all the parts say. Runners tell of one failure several times, each time in other detail."""

    def __init__(self, contracts: Contracts, paths: Sequence[str], violations: Sequence[Violation]) -> None:
        self._names = Names(contracts.rules)
        self._sites = Sites(contracts, violations)
        self._judge = Judge(self._names, Paths(paths), self._sites)
        self._violations = violations
        self._take_once = lru_cache(maxsize=256)(self._take)
        self.sightings: dict[str, Sighting] = {}
        self._printed: dict[str, Sighting] = {}
        self._passed: dict[str, None] = {}
        self._unexplained = False
        self.build_errors: dict[str, None] = {}
        self.journeys: dict[str, None] = {}

    def read(self, data: bytes) -> str | None:
        """Take in one text. Returns what is wrong with its XML, if anything."""
        log = LogReader(self._take_once, self._names.occur_in)
        if span := junit_span(data):
            log.read(data[: span[0]] + data[span[1] :], self._matters)
            return read_junit(memoryview(data)[span[0] : span[1]], lambda part: self._take(part, ""))
        log.read(data, self._matters)
        return None

    def failed(self) -> Iterator[Failure]:
        # What a test printed counts if that test may be one that failed.
        for rule_id, seen in self._printed.items():
            if rule_id in self.sightings or (self._unexplained and rule_id not in self._passed_rules):
                _merge(self.sightings, seen)
        for rule_id, seen in self.sightings.items():
            yield from (Failure(rule_id, file, seen.message) for file in seen.files)
            if not seen.files:
                yield Failure(rule_id, None, seen.message)
            elif seen.promised > seen.listed:  # the list was cut short
                rest = dict.fromkeys(v.file for v in self._violations if v.rule_id == rule_id)
                yield from (Failure(rule_id, file, seen.message) for file in rest if file and file not in seen.files)

    @cached_property
    def _passed_rules(self) -> set[str]:
        return {name.rule_id for title in self._passed for name in self._names.find(title)}

    @cached_property
    def _signs(self) -> Any:
        sources = (others.BUILD_ERROR, others.NOT_LOADED, others.JOURNEY_TITLE, others.JOURNEY_TEXT)
        # Lines still have their prefixes here, so nothing can be tied to a line's start or end.
        loose = (source.replace("^", "").replace("$", "") for source in sources)
        return any_of([*self._names.sources, *(f"(?-i:{source})" for source in loose), r"\n[{\[]\r?\n"])

    def _matters(self, chunk: bytes) -> bool:
        return self._signs.search(chunk) is not None

    def _take(self, part: Part, folder: str) -> None:
        if part.verdict == "passed":
            if len(self._passed) < 10_000:
                self._passed[part.title] = None
            return
        sightings = self._judge.sightings(part, folder)
        if journey := others.journey(part):
            # A journey that merely covers a rule has not found it broken.
            sightings = [seen for seen in sightings if seen.claimed or seen.confirmed]
            if not sightings:
                _keep(self.journeys, journey)
        if part.verdict != "console":
            for error in others.build_errors(part):
                if not self._names.find(error):
                    _keep(self.build_errors, error)
        self._unexplained |= part.verdict == "failed" and not sightings
        for seen in sightings:
            _merge(self._printed if part.verdict == "console" else self.sightings, seen)


def _merge(sightings: dict[str, Sighting], seen: Sighting) -> None:
    known = sightings.setdefault(seen.rule_id, seen)
    known.files |= seen.files
    known.message = known.message or seen.message
    known.listed = max(known.listed, seen.listed)
    known.promised = max(known.promised, seen.promised)


def _keep(kept: dict[str, None], text: str) -> None:
    if len(kept) < _MAX_OTHERS:
        kept[text] = None
