"""Looks at a unit's text: what is still broken in it, and whether an edit passes gates 2 to 4.

It runs users' regexes with no deadline, so it is called only inside a worker process.
"""

import functools
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from healbot.detectors.ignores import count_ignores
from healbot.detectors.scan import Scanner
from healbot.fixes.checks.dependencies import undeclared_packages
from healbot.fixes.checks.vacuous import is_hollow
from healbot.heal.baseline import Baseline
from healbot.heal.job import Job
from healbot.model import Violation
from healbot.syntax.registry import syntax_verdict

UNPARSED = "the edited file does not parse"


@dataclass(frozen=True)
class Focus:
    """Tells a unit's violations from the others, in any version of its file."""

    rule_id: str
    path: str
    required: tuple[Violation, ...] = ()
    standing: Baseline = field(default_factory=Baseline)
    slow_rules: frozenset[str] = frozenset()  # their regexes ran out of time on this file


@dataclass(frozen=True)
class Verdict:
    error: str | None = None
    review: str | None = None
    syntax_checked: bool = True


class Inspector:
    def __init__(self, job: Job, scanner: Scanner, violating: Collection[str]) -> None:
        self.job = job
        self._scanner = scanner
        self._violating = violating
        self.matches = functools.lru_cache(maxsize=8)(scanner.scan_text)
        self.missing = functools.lru_cache(maxsize=64)(scanner.missing)
        self.scope_paths = functools.cache(self._scope_paths)

    def remaining(self, focus: Focus, text: str) -> list[Violation]:
        """The unit's violations in this text. Gate 4 is here: a hollow match leaves a required pattern missing."""
        matches = [v for v in self.matches(focus.path, text, focus.slow_rules) if v.rule_id == focus.rule_id]
        missing = {v.pattern for v in self.missing(focus.path, text, focus.slow_rules)} if focus.required else set()
        return focus.standing.only_new(matches, text) + [
            v for v in focus.required if v.pattern and (v.pattern in missing or is_hollow(focus.path, text, v.pattern))
        ]

    def is_cleared(self, focus: Focus, text: str) -> bool:
        """Whether the unit's violations are gone, and not merely moved under an ignore comment."""
        original = self.job.tree.text(focus.path)
        ignored = functools.partial(self._scanner.count_ignored, focus.path, rule_id=focus.rule_id)
        return not self.remaining(focus, text) and ignored(text) <= ignored(original)

    def judge(self, focus: Focus, before: str, after: str) -> Verdict:
        syntax = syntax_verdict(focus.path, before, after)
        if syntax == "broken":
            return Verdict(UNPARSED)
        if count_ignores(after) > count_ignores(before):
            return Verdict("the edit silences the rule with an ignore comment")
        if broken := self._new_match(focus, before, after) or self._lost_requirement(focus, before, after):
            return Verdict(f"the edit breaks {broken.rule_id} ({broken.message})")
        packages = ", ".join(undeclared_packages(self.job.tree, focus.path, before, after))
        review = f"it imports {packages}, which the project does not declare: install {packages} first"
        return Verdict(review=review if packages else None, syntax_checked=syntax == "ok")

    def _new_match(self, focus: Focus, before: str, after: str) -> Violation | None:
        allowed = Counter((v.rule_index, v.pattern) for v in self.matches(focus.path, before, focus.slow_rules))
        for violation in self.matches(focus.path, after, focus.slow_rules):
            allowed[violation.rule_index, violation.pattern] -= 1
            if allowed[violation.rule_index, violation.pattern] < 0:
                return violation
        return None

    def _lost_requirement(self, focus: Focus, before: str, after: str) -> Violation | None:
        lacked = {v.pattern for v in self.missing(focus.path, before, focus.slow_rules)}
        lost = (v for v in self.missing(focus.path, after, focus.slow_rules) if v.pattern not in lacked)
        return next((v for v in lost if self.job.settings.required == "every" or not self._met_elsewhere(v)), None)

    def _met_elsewhere(self, lost: Violation) -> bool:
        """Only a file that this run will not edit counts, since that edit could remove the pattern too."""
        untouched = (path for path in self.scope_paths(lost.rule_index) if path not in self._violating)
        return any(self.meets(lost, path, self.job.tree.read(path)) for path in untouched)

    def meets(self, required: Violation, path: str, content: bytes | None) -> bool:
        """Whether this content, at this path, has a required pattern."""

        def lacks(text: str) -> bool:
            return any(v.pattern == required.pattern for v in self.missing(path, text))

        # Only within the pattern's own scope does an empty file lack it.
        return content is not None and lacks("") and not lacks(as_text(content))

    def _scope_paths(self, rule_index: int) -> list[str]:
        rule = self.job.contracts.rules[rule_index]
        covered = (path for path in self.job.tree.paths if self._scanner.covers(rule, path))
        return [path for path in covered if not self._scanner.exempt(rule.id, path)]


def as_text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")
