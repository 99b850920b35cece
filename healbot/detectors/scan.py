"""Finds the violations in a checkout, or in one text."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence, Set
from functools import cache, cached_property
from typing import NamedTuple

from healbot.contracts.scope import Selector, in_scope
from healbot.detectors.ignores import count_ignores
from healbot.detectors.matcher import Matcher, locate, matchers_of, violations_of
from healbot.detectors.parallel.pool import Stop, run_search
from healbot.detectors.parallel.prefilter import Prefilter
from healbot.detectors.parallel.search import FileResult, Search
from healbot.detectors.structural import search_together
from healbot.model import Contracts, Rule, Unit, Violation
from healbot.repo.tree import Tree
from healbot.settings import Settings
from healbot.syntax.generated import is_generated

Globs = tuple[str, ...]
PathsByMatcher = Mapping[int, Set[str]]

_FEWEST_FILTERED = 8  # running so few regexes costs less than compiling the prefilter


class Scan(NamedTuple):
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...] = ()
    timeouts: tuple[Unit, ...] = ()  # where a pattern was stopped
    skipped: tuple[str, ...] = ()  # files past the size limit, unreadable, or outside a sparse checkout
    has_files: bool = True  # false when no scope holds a file


class Scanner:
    def __init__(self, contracts: Contracts, settings: Settings) -> None:
        self._settings = settings
        self._by_line = settings.matching == "line"
        self._matchers = matchers_of(
            (index, rule) for index, rule in enumerate(contracts.rules) if settings.rules.get(rule.id) != "disabled"
        )
        self._scopes = {matcher.scope for matcher in self._matchers}
        self._matchers_for = cache(self._select_matchers)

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

        blamed = {
            matcher.number: _readable(matcher, answerable(matcher.scope, self._exemptions(matcher.rule.id)))
            for matcher in self._matchers
        }
        wanted = blamed | {
            matcher.number: _readable(matcher, selector.select(matcher.scope))
            for matcher in self._matchers
            if matcher.kind == "required" and self._settings.required == "any" and blamed[matcher.number]
        }
        results, stops = run_search(Search(tree.root, self._matchers, wanted, self._settings), progress)
        violations = [each for result in results for each in violations_of(result.located, result.path, self._matchers)]
        outside = {path for paths in wanted.values() for path in tree.outside_checkout & paths}
        violations += self._absences(tree, wanted, blamed, results, stops, outside)
        skipped = {result.path: result.problem for result in results if result.problem}
        warnings = [*(f"{path}: not scanned: {why}" for path, why in skipped.items()), *map(self._stop_warning, stops)]
        if outside:
            warnings.append(f"A sparse checkout leaves out {len(outside):,} file(s) in scope, such as {min(outside)}.")
        timeouts = dict.fromkeys(Unit(self._matchers[stop.matcher].rule.id, stop.path) for stop in stops)
        has_files = any(map(selector.select, self._scopes))
        return Scan(tuple(violations), tuple(warnings), tuple(timeouts), (*skipped, *sorted(outside)), has_files)

    def scan_text(self, path: str, text: str, skip: Collection[str] = (), only: str | None = None) -> list[Violation]:
        """The forbidden matches and URLs in this text, of one rule or all but those in `skip`. It has no timeout."""
        matchers = [
            each
            for each in self._matchers_for(path)
            if each.kind != "required" and each.rule.id not in skip and only in (None, each.rule.id)
        ]
        if sum(not matcher.query for matcher in matchers) > _FEWEST_FILTERED:
            possible = self._possible(text)
            matchers = [matcher for matcher in matchers if matcher.number in possible]
        if queries := [matcher.query for matcher in matchers if matcher.query]:
            search_together(queries, path, text)
        hits = [hit for matcher in matchers for hit in matcher.find(path, text, self._by_line)]
        return list(violations_of(locate(hits, path, text, self._matchers), path, self._matchers))

    def unaffected(self, path: str, before: str, after: str) -> frozenset[str]:
        """The ids of rules that surely have no more matches after an edit than before it."""
        matchers = [each for each in self._matchers_for(path) if each.kind != "required"]
        if len(matchers) <= _FEWEST_FILTERED or count_ignores(before):
            return frozenset()
        added = "\n".join(Counter(after.split("\n")) - Counter(before.split("\n")))
        possible = self._possible(added)
        affected = {each.rule.id for each in matchers if each.number in possible or not each.is_line_bound}
        return frozenset(each.rule.id for each in matchers) - affected

    def count_ignored(self, path: str, text: str, rule_id: str) -> int:
        """How many of the rule's matches in this text a comment exempts."""
        matchers = (
            matcher for matcher in self._matchers_for(path) if matcher.kind != "required" and matcher.rule.id == rule_id
        )
        hits = [hit for matcher in matchers for hit in matcher.find(path, text, self._by_line)]
        return len(hits) - len(locate(hits, path, text, self._matchers))

    def missing(self, path: str, text: str, skip: Collection[str] = ()) -> list[Violation]:
        """The required patterns whose scope holds this path and that this text lacks, whatever `required` is."""
        return [
            matcher.absence(path)
            for matcher in self._matchers_for(path)
            if matcher.kind == "required" and matcher.rule.id not in skip
            if not (matcher.rule.skip_generated and is_generated(text))
            if not matcher.is_met(path, text, self._by_line)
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

    def _possible(self, text: str) -> set[int]:
        """The numbers of the matchers that may match in this text."""
        return {matcher.number for matcher in self._prefilter.candidates(text.encode(errors="surrogatepass"))}

    @cached_property
    def _prefilter(self) -> Prefilter:
        return Prefilter(self._matchers)

    def _absences(
        self,
        tree: Tree,
        wanted: PathsByMatcher,
        blamed: PathsByMatcher,
        results: list[FileResult],
        stops: list[Stop],
        outside: Set[str],
    ) -> Iterator[Violation]:
        """Missing required patterns. A file that could not be searched gets the benefit of the doubt."""
        not_text = {result.path for result in results if not result.is_text}
        skipped = outside | {result.path for result in results if result.problem}
        cleared = defaultdict(set)
        for stop in stops:
            cleared[stop.matcher].add(stop.path)
        for result in results:
            for number in result.met:
                cleared[number].add(result.path)
        for matcher in (matcher for matcher in self._matchers if matcher.kind == "required"):
            lacking = blamed[matcher.number] - not_text - skipped - cleared[matcher.number]
            if matcher.rule.skip_generated:
                lacking = {path for path in lacking if not is_generated(tree.text(path))}
            if self._settings.required == "every":
                yield from map(matcher.absence, sorted(lacking))
            elif lacking and not cleared[matcher.number] and skipped.isdisjoint(wanted[matcher.number]):
                yield matcher.absence(min(lacking) if len(wanted[matcher.number] - not_text) == 1 else None)

    def _stop_warning(self, stop: Stop) -> str:
        matcher = self._matchers[stop.matcher]
        what, cause = (
            ("structural pattern", "crashed the parser") if matcher.query else ("regex", "crashed the regex engine")
        )
        if stop.timed_out:
            cause = f"was stopped at the discovery-timeout of {self._settings.discovery_timeout:g} s"
        place = f"{matcher.rule.contract}:{(matcher.pattern or matcher.rule).line}"
        return f"{place}: {matcher.rule.id}: a {what} {cause} on {stop.path}. Simplify it, or narrow its scope."

    def _exemptions(self, rule_id: str) -> tuple[Globs, ...]:
        """An entry with no paths exempts everything, dotfiles included."""
        globs = (entry.globs for entry in self._settings.ignore if entry.rule in (rule_id, "*"))
        return tuple((".",) if each == ("**",) else each for each in globs)

    def _select_matchers(self, path: str) -> list[Matcher]:
        scopes = {scope for scope in self._scopes if in_scope(scope, path)}
        inside = (matcher for matcher in self._matchers if matcher.scope in scopes)
        return [matcher for matcher in inside if not self.exempt(matcher.rule.id, path) and matcher.can_read(path)]


def _readable(matcher: Matcher, paths: Set[str]) -> Set[str]:
    """A file cannot lack a required pattern that is for another language."""
    return set(filter(matcher.can_read, paths)) if matcher.query and matcher.kind == "required" else paths
