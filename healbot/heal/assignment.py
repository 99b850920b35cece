"""What a run has to fix in one unit, and one attempt at it. Both are plain values, which pass to and from a worker."""

from dataclasses import dataclass, field

from healbot.diagnostics import Diagnostic
from healbot.fixes.fix import Fix
from healbot.fixes.template import Template
from healbot.model import Origin, Unit, Violation
from healbot.patterns.identity import HINT_KEY
from healbot.patterns.store import Pattern


@dataclass(frozen=True)
class Assignment:
    """The violations of one rule in one file that this run answers for."""

    unit: Unit
    violations: tuple[Violation, ...]
    excluded: tuple[Violation, ...] = ()  # its other violations: older than this change, or refused by a reviewer
    reported: tuple[str, ...] = ()  # the report's own messages about the unit
    slow_rules: frozenset[str] = frozenset()  # rules whose search ran out of time on this file
    text: str = ""  # the version of the file that the offsets refer to
    is_rest: bool = False  # the unit's findings with no safe fix, where those with one are an assignment of their own

    @property
    def path(self) -> str:
        return self.unit.file or ""

    @property
    def is_finding(self) -> bool:
        """A linter found these violations, so only running it again can tell whether they are gone."""
        return any(violation.kind == "linter" for violation in self.violations[:1])


@dataclass(frozen=True)
class Guidance:
    """A hint, a stored pattern or the rule's compliant example, as one way to fix the violations of a rule."""

    rule_index: int
    template: Template | None = None  # None: infer the edit from the example
    pattern: Pattern | None = None
    signature: str | None = None  # of the only violations that it may touch

    @property
    def strategy(self) -> str:
        # Inference puts a piece into a call or an element, as `wrap_with` does.
        return self.template.strategy if self.template else "wrap_with"

    @property
    def follows_hint(self) -> bool:
        return self.template is not None and (self.pattern is None or HINT_KEY in self.pattern.fields)


@dataclass(frozen=True)
class Attempt:
    """A unit's file after a round. Its fix starts from the assignment's text, so it includes the earlier rounds."""

    text: str
    remaining: tuple[Violation, ...]  # in `text`
    fix: Fix = field(default_factory=Fix)
    origin: Origin | None = None
    guidance: tuple[Guidance, ...] = ()  # what made this round's edits
    summaries: tuple[str, ...] = ()  # of this round's edits
    offered: str | None = None  # the provider's own text, where a formatter or linter has since tidied it
    is_finished: bool = False  # the formatter and the linters have seen it
    is_linted: bool = False  # `remaining` comes from the linter that found the violations, and is no estimate
    is_parsed: bool = True  # false where healbot has no grammar to check the syntax with

    @property
    def errors(self) -> list[Diagnostic]:
        """Why the fix is rejected, whatever happens in other files."""
        return [each for each in self.fix.diagnostics if each.applicability == "rejected" and not each.related]

    @property
    def actions(self) -> list[str]:
        """The names of this round's strategies, as events and results give them."""
        named = list(dict.fromkeys(each.strategy for each in self.guidance))
        return named or [{"linter": "linter_fix", "model": "model"}.get(self.origin or "", "propose")]
