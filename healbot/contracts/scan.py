"""Finds the violations in a checkout, or in one text."""

from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from healbot.contracts.checks import Check, checks_of, locate, violations_of
from healbot.contracts.scope import in_scope
from healbot.model import Contracts, Rule, Unit, Violation
from healbot.repo.tree import Tree
from healbot.settings import Settings


class Scan(NamedTuple):
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...] = ()
    timeouts: tuple[Unit, ...] = ()  # where a regex was stopped
    skipped: tuple[str, ...] = ()  # files past the size limit, or unreadable


class Scanner:
    def __init__(self, contracts: Contracts, settings: Settings) -> None:
        self._settings = settings
        self._by_line = settings.matching == "line"
        self._checks = checks_of(
            (index, rule) for index, rule in enumerate(contracts.rules) if settings.rules.get(rule.id) != "disabled"
        )
        self._checks_by_path: dict[str, list[Check]] = {}

    def scan(
        self, tree: Tree, paths: Sequence[str] | None = None, progress: Callable[[int, int], None] | None = None
    ) -> Scan:
        violations = []
        texts = {}
        for path in tree.paths:
            if self._checks_for(path) and (data := tree.read(path)) is not None and b"\0" not in data:
                texts[path] = data.decode("utf-8-sig", "replace")
                if paths is None or path in paths:
                    violations += self.scan_text(path, texts[path])
        for check in self._checks:
            if check.kind == "required":
                files = [path for path in texts if check in self._checks_for(path)]
                lacking = [path for path in files if not check.is_met(texts[path], self._by_line)]
                if self._settings.required == "every":
                    violations += map(check.absence, lacking)
                elif files and files == lacking:
                    violations.append(check.absence(files[0] if len(files) == 1 else None))
        return Scan(tuple(violations))

    def scan_text(self, path: str, text: str, skip: Collection[str] = ()) -> list[Violation]:
        """The forbidden matches and URLs in this text, but for the rules in `skip`. It runs here, with no timeout."""
        findings = [
            finding
            for check in self._checks_for(path)
            if check.kind != "required" and check.rule.id not in skip
            for finding in check.find(text, self._by_line)
        ]
        return list(violations_of(locate(findings, text, self._checks), path, self._checks))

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

    def _exemptions(self, rule_id: str) -> tuple[tuple[str, ...], ...]:
        """An entry with no paths exempts everything, dotfiles included."""
        globs = (entry.globs for entry in self._settings.ignore if entry.rule in (rule_id, "*"))
        return tuple((".",) if each == ("**",) else each for each in globs)

    def _checks_for(self, path: str) -> list[Check]:
        if path not in self._checks_by_path:
            scopes = {scope for scope in {check.scope for check in self._checks} if in_scope(scope, path)}
            self._checks_by_path[path] = [
                check for check in self._checks if check.scope in scopes and not self.exempt(check.rule.id, path)
            ]
        return self._checks_by_path[path]
