"""What a strategy is asked to fix, and what it answers."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from healbot.model import Rule, Violation
from healbot.repo.tree import Tree
from healbot.syntax.edits import Edit, Spans


@dataclass(frozen=True)
class Target:
    """Violations of one rule and one kind, in one file."""

    path: str
    text: str
    rule: Rule
    violations: Sequence[Violation]
    tree: Tree
    scope_paths: Callable[[], Sequence[str]]

    @cached_property
    def rule_words(self) -> frozenset[str]:
        return frozenset(word for pattern in self.rule.forbidden for word in pattern.words)

    @cached_property
    def matched(self) -> Spans:
        return Spans((violation.start, violation.end) for violation in self.violations)

    @cached_property
    def lacks_pattern(self) -> bool:
        return any(violation.kind == "required" for violation in self.violations)


def words_of(regex: str) -> frozenset[str]:
    """The words that a regex spells out, as opposed to what its wildcards run into."""
    return frozenset(re.findall(r"\w+", re.sub(r"\\.", " ", regex)))


@dataclass(frozen=True)
class Proposal:
    edits: tuple[Edit, ...] = ()
    summary: str = ""
    review: str | None = None  # why this is only a suggestion
    declined: tuple[str, ...] = ()  # why some or all matches were left, a sentence each
    broken: tuple[Edit, ...] = ()  # declined edits that would not parse, which count against their pattern
