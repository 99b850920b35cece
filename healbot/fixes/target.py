"""What a provider is asked to fix."""

import re
from bisect import bisect_left
from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from functools import cached_property

from healbot.detectors.ignores import ignored_lines
from healbot.model import Origin, Rule, Violation
from healbot.repo.tree import Tree
from healbot.syntax.edits import Spans


@dataclass(frozen=True)
class Target:
    """Violations of one rule and one kind, in one file."""

    path: str
    text: str
    rule: Rule
    violations: Sequence[Violation]
    tree: Tree
    scope_paths: Callable[[], Sequence[str]]
    origin: Origin = "hint"  # where the edits come from, which decides the policy of some checks
    is_verified: bool = False  # a `verify-command` that passes now will judge the fix

    @cached_property
    def rule_words(self) -> frozenset[str]:
        return frozenset(word for pattern in self.rule.forbidden for word in pattern.words)

    @cached_property
    def matched(self) -> Spans:
        return Spans((violation.start, violation.end) for violation in self.violations)

    @cached_property
    def ignored_lines(self) -> Container[int]:
        """The lines that a `healbot: ignore` comment exempts from this rule."""
        return ignored_lines(self.text).get(self.rule.id.casefold(), ())

    def starts_between(self, start: int, end: int) -> list[int]:
        """Where violations start within this span."""
        return self._starts[bisect_left(self._starts, start) : bisect_left(self._starts, end)]

    @cached_property
    def _starts(self) -> list[int]:
        return sorted(violation.start for violation in self.violations)

    @cached_property
    def lacks_pattern(self) -> bool:
        return any(violation.kind == "required" for violation in self.violations)


def words_of(regex: str) -> frozenset[str]:
    """The words that a regex spells out, as opposed to what its wildcards run into."""
    return frozenset(re.findall(r"\w+", re.sub(r"\\.", " ", regex)))
