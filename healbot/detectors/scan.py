"""Finds the violations in a checkout, or in one text."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import cache
from typing import NamedTuple

from healbot.contracts.scope import Selector, in_scope
from healbot.detectors.pool import Stop, run_search
from healbot.detectors.regex import Matcher, locate, matchers_of, violations_of
from healbot.detectors.search import FileResult, Search
from healbot.model import Contracts, Rule, Unit, Violation
from healbot.repo.tree import Tree
from healbot.settings import Settings

Globs = tuple[str, ...]
PathsByCheck = Mapping[int, Set[str]]


class Scan(NamedTuple):
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...] = ()
    timeouts: tuple[Unit, ...] = ()  # where a regex was stopped
    skipped: tuple[str, ...] = ()  # files past the size limit, unreadable, or outside a sparse checkout
    has_files: bool = True  # false when no scope holds a file


class Scanner:
    def __init__(self, contracts: Contracts, settings: Settings) -> None:
        self._settings = settings
        self._by_line = settings.matching == "line"
        self._checks = matchers_of(
            (index, rule) for index, rule in enumerate(contracts.rules) if settings.rules.get(rule.id) != "disabled"
        )
        self._scopes = {check.scope for check in self._checks}
        self._checks_for = cache(self._select_checks)

    def scan(
        self, tree: Tree, paths: Sequence[str] | None = None, progress: Callable[[int, int], None] | None = None
    ) -> Scan:
        """The violations in the tree, or only in `paths`. A required pattern may still be met by any other file."""
        selector = Selector(tree.paths)
        asked = None if paths is None else frozenset(paths)

        @cache
        def answerable(scope: Globs, exemptions: tuple[Globs, ...]) -> Set[str]:
            selected = selector.select(scope) if asked is None else selector.select(scope) & asked
            return selected.difference(*map(selector.select, exemptions)) if exemptions else selected

        blamed = {check.number: answerable(check.scope, self._exemptions(check.rule.id)) for check in self._checks}
        wanted = blamed | {
            check.number: selector.select(check.scope)
            for check in self._checks
            if check.kind == "required" and self._settings.required == "any" and blamed[check.number]
        }
        results, stops = run_search(Search(tree.root, self._checks, wanted, self._settings), progress)
        violations = [each for result in results for each in violations_of(result.located, result.path, self._checks)]
        outside = {path for paths in wanted.values() for path in tree.outside_checkout & paths}
        violations += self._absences(wanted, blamed, results, stops, outside)
        skipped = {result.path: result.problem for result in results if result.problem}
        warnings = [*(f"{path}: not scanned: {why}" for path, why in skipped.items()), *map(self._stop_warning, stops)]
        if outside:
            warnings.append(f"A sparse checkout leaves out {len(outside):,} file(s) in scope, such as {min(outside)}.")
        timeouts = dict.fromkeys(Unit(self._checks[stop.check].rule.id, stop.path) for stop in stops)
        has_files = any(map(selector.select, self._scopes))
        return Scan(tuple(violations), tuple(warnings), tuple(timeouts), (*skipped, *sorted(outside)), has_files)

    def scan_text(self, path: str, text: str, skip: Collection[str] = ()) -> list[Violation]:
        """The forbidden matches and URLs in this text, but for the rules in `skip`. It runs here, with no timeout."""
        findings = [
            finding
            for check in self._checks_for(path)
            if check.kind != "required" and check.rule.id not in skip
            for finding in check.find(text, self._by_line)
        ]
        return list(violations_of(locate(findings, text, self._checks), path, self._checks))

    def count_ignored(self, path: str, text: str, rule_id: str) -> int:
        """How many of the rule's matches in this text an ignore comment exempts."""
        checks = (check for check in self._checks_for(path) if check.kind != "required" and check.rule.id == rule_id)
        findings = [finding for check in checks for finding in check.find(text, self._by_line)]
        return len(findings) - len(locate(findings, text, self._checks))

    def missing(self, path: str, text: str, skip: Collection[str] = ()) -> list[Violation]:
        """The required patterns whose scope holds this path and that this text lacks, whatever `required` is."""
        return [
            check.absence(path)
            for check in self._checks_for(path)
            if check.kind == "required" and check.rule.id not in skip and not check.is_met(text, self._by_line)
        ]

    def covers(self, rule: Rule, path: str) -> bool:
        """Whether the path is in the rule's scope, or in that of one of its patterns."""
        scopes = {rule.scope, *(pattern.scope or () for pattern in (*rule.forbidden, *rule.required))}
        return any(in_scope(scope, path) for scope in scopes)

    def exempt(self, rule_id: str, path: str | None) -> bool:
        """Whether the settings switch the rule off, everywhere or for this path."""
        return self._settings.rules.get(rule_id) == "disabled" or (
            path is not None and any(in_scope(globs, path) for globs in self._exemptions(rule_id))
        )

    def _absences(
        self,
        wanted: PathsByCheck,
        blamed: PathsByCheck,
        results: list[FileResult],
        stops: list[Stop],
        outside: Set[str],
    ) -> Iterator[Violation]:
        """Missing required patterns. A file that could not be searched gets the benefit of the doubt."""
        not_text = {result.path for result in results if not result.is_text}
        skipped = outside | {result.path for result in results if result.problem}
        cleared = defaultdict(set)
        for stop in stops:
            cleared[stop.check].add(stop.path)
        for result in results:
            for number in result.met:
                cleared[number].add(result.path)
        for check in (check for check in self._checks if check.kind == "required"):
            lacking = blamed[check.number] - not_text - skipped - cleared[check.number]
            if self._settings.required == "every":
                yield from map(check.absence, sorted(lacking))
            elif lacking and not cleared[check.number] and skipped.isdisjoint(wanted[check.number]):
                yield check.absence(min(lacking) if len(wanted[check.number] - not_text) == 1 else None)

    def _stop_warning(self, stop: Stop) -> str:
        check = self._checks[stop.check]
        cause = "crashed the regex engine"
        if stop.timed_out:
            cause = f"was stopped at the discovery-timeout of {self._settings.discovery_timeout:g} s"
        place = f"{check.rule.contract}:{(check.pattern or check.rule).line}"
        return f"{place}: {check.rule.id}: a regex {cause} on {stop.path}. Simplify it, or narrow its scope."

    def _exemptions(self, rule_id: str) -> tuple[Globs, ...]:
        """An entry with no paths exempts everything, dotfiles included."""
        globs = (entry.globs for entry in self._settings.ignore if entry.rule in (rule_id, "*"))
        return tuple((".",) if each == ("**",) else each for each in globs)

    def _select_checks(self, path: str) -> list[Matcher]:
        scopes = {scope for scope in self._scopes if in_scope(scope, path)}
        return [check for check in self._checks if check.scope in scopes and not self.exempt(check.rule.id, path)]
