"""Gathers what all the parts say. Runners tell of one failure several times, each time in other detail."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from healbot.model import Contracts, Violation
from healbot.reports.attribute import others
from healbot.reports.attribute.evidence import Judge, Sighting
from healbot.reports.attribute.names import Names, any_of
from healbot.reports.attribute.paths import Paths
from healbot.reports.attribute.sites import Sites
from healbot.reports.formats.body import Part
from healbot.reports.formats.junit import junit_span, read_junit
from healbot.reports.formats.text import LogReader
from healbot.reports.input.repeats import without_repeats
from healbot.reports.input.skim import skim

_MAX_OTHERS = 50
_Sightings = dict[str, Sighting]


class _Reading(NamedTuple):
    sightings: list[Sighting]
    journey: str | None
    build_errors: list[str]


class FailureCollector:
    def __init__(self, contracts: Contracts, paths: Sequence[str], violations: Sequence[Violation]) -> None:
        self._names = Names(contracts.rules)
        self._paths = Paths(paths)
        self._judge = Judge(self._names, self._paths, Sites(contracts, violations))
        self._violations = violations
        self._read_part = lru_cache(maxsize=256)(self._weigh)
        self._rules_in = lru_cache(maxsize=8192)(self._names.ids_in)
        self._sure: _Sightings = {}
        self._shared: _Sightings = {}  # named only among other rules
        self._printed: _Sightings = {}  # by some test, which may have passed
        self._loose: _Sightings = {}  # outside any test, by the program that is now running
        self._passed: set[str] = set()
        self._passed_now: set[str] = set()
        self._unexplained = False  # a test failed without naming a rule
        self.build_errors: dict[str, None] = {}
        self.journeys: dict[str, None] = {}

    def read(self, data: bytes) -> str | None:
        """Take in one text. Returns what is wrong with its XML or JSON, if anything."""
        log = LogReader(self._take, self._rules_in)
        start, end = junit_span(data) or (0, 0)
        text = without_repeats(data[:start] + data[end:])
        log.read(skim(text, self._matters, self._paths.occur_in, log.in_document))
        fault = read_junit(memoryview(data)[start:end], lambda part: self._take(part, "")) if end else None
        self._end_program(was_runner=bool(end))
        return fault or ("JSON" if log.damaged else None)

    def failed(self) -> Iterator[tuple[str, str | None, str | None]]:
        """Each failed rule with a file, or with None if no file is named, and the report's message."""
        sightings: _Sightings = {}
        _merge(sightings, self._sure.values())
        _merge(sightings, (seen for seen in self._shared.values() if seen.rule_id not in self._passed))
        # What a test printed counts if that test may be one that failed.
        possible = sightings.keys() | (self._printed.keys() - self._passed if self._unexplained else ())
        _merge(sightings, (seen for seen in self._printed.values() if seen.rule_id in possible))
        for rule_id, seen in sightings.items():
            files = seen.files
            if files and seen.promised > seen.listed:  # the list was cut short
                files = files | {v.file: None for v in self._violations if v.rule_id == rule_id and v.file}
            yield from ((rule_id, file, seen.message) for file in files or [None])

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
            if len(rules := self._rules_in(part.title)) == 1:  # several are a group's name, of which a part may fail
                self._passed_now |= rules
        elif part.verdict in ("summary", "break"):
            self._end_program(was_runner=part.verdict == "summary")
        else:
            sightings, journey, build_errors = self._read_part(part, folder)
            _keep(self.journeys, [journey] if journey else [])
            _keep(self.build_errors, build_errors)
            self._unexplained |= part.verdict == "failed" and not sightings
            for seen in sightings:
                failed = self._shared if seen.shared else self._sure
                _merge({"console": self._printed, "unmarked": self._loose}.get(part.verdict, failed), [seen])

    def _weigh(self, part: Part, folder: str) -> _Reading:
        sightings = self._judge.sightings(part, folder)
        if journey := others.journey(part):
            # A journey that merely covers a rule has not found it broken.
            sightings = [seen for seen in sightings if seen.claimed or seen.confirmed]
        errors = others.build_errors(part) if part.verdict != "console" else []
        return _Reading(sightings, None if sightings else journey, [e for e in errors if not self._rules_in(e)])

    def _end_program(self, was_runner: bool) -> None:
        """Loose text in a test runner's output may come from a test of that rule which passed."""
        for rule_id, seen in self._loose.items():
            _merge(self._printed if was_runner and rule_id in self._passed_now else self._sure, [seen])
        self._passed |= self._passed_now
        self._loose, self._passed_now = {}, set()


def _merge(sightings: _Sightings, more: Iterable[Sighting]) -> None:
    for seen in more:
        known = sightings.get(seen.rule_id) or sightings.setdefault(seen.rule_id, replace(seen, files={}))
        known.files |= seen.files
        known.message = known.message or seen.message
        known.listed = max(known.listed, seen.listed)
        known.promised = max(known.promised, seen.promised)


def _keep(kept: dict[str, None], texts: Sequence[str]) -> None:
    kept.update(dict.fromkeys(texts[: _MAX_OTHERS - len(kept)]))
