"""The mutable state of one rule in one file, while the loop works on it."""

import dataclasses
from dataclasses import dataclass, field

from healbot.diagnostics import Diagnostic
from healbot.heal.assignment import Assignment, Attempt, Guidance
from healbot.heal.drafts import Draft
from healbot.model import Event, Reason, Rule, Violation
from healbot.syntax.edits import Edit


@dataclass(eq=False)
class UnitState:
    rule: Rule
    found: Assignment  # in the file as the run found it
    assignment: Assignment  # the same violations in the draft
    draft: Draft  # the file after the fixes for earlier rules
    is_accepted: bool  # a person has asked for its suggestion to be applied

    events: list[Event] = field(default_factory=list)
    trail: list[Attempt] = field(default_factory=list)  # the attempts that stand, each built on the one before
    failed: list[tuple[Attempt, Attempt]] = field(default_factory=list)  # each after the one that it was built on
    seen: set[str] = field(default_factory=set)  # the texts that were tried
    declined: list[Diagnostic] = field(default_factory=list)
    seconds: float = 0  # spent on the current round

    is_proven: bool = False
    is_applied: bool = False  # a proven fix that is not applied is a suggestion
    diagnostics: tuple[Diagnostic, ...] = ()  # of the proven fix, with those that come from policy and other files
    gates: tuple[str, ...] = ()  # what the linters and commands showed
    stop: Reason | None = None
    cause: str | None = None  # for a stop that the events do not explain
    unanswered: str | None = None  # a test failed without saying why, which is not held against the edit
    is_scored: bool = True  # false when the stop says nothing about the edits

    @property
    def path(self) -> str:
        return self.assignment.path

    @property
    def unedited(self) -> Attempt:
        return Attempt(self.draft.text, self.assignment.violations)

    @property
    def latest(self) -> Attempt:
        return self.trail[-1] if self.trail else self.unedited

    @property
    def previous(self) -> Attempt:
        """What the latest attempt was built on."""
        return self.trail[-2] if len(self.trail) > 1 else self.unedited

    @property
    def edits(self) -> tuple[Edit, ...]:
        return self.latest.fix.edits.get(self.path, ())

    @property
    def content(self) -> bytes:
        """The file with the attempts that stand."""
        return self.draft.encode(self.latest.text)

    @property
    def guidance(self) -> list[Guidance]:
        return [each for attempt in self.trail for each in attempt.guidance]

    @property
    def left(self) -> tuple[Violation, ...]:
        """The violations that a partial fix does not cover."""
        return self.trail[-1].remaining if self.trail else ()

    @property
    def moves_whole_scope(self) -> bool:
        return any(each.template and each.template.whole_scope for each in self.guidance)

    @property
    def is_rechecked(self) -> bool:
        """Its detector has seen the edit. A linter may not have run again, and the tool of a saved report cannot."""
        return not self.found.is_finding or self.latest.is_linted

    @property
    def is_open(self) -> bool:
        return not self.is_proven and self.stop is None

    def record(self, actions: list[str], success: bool, error: str | None = None) -> None:
        """End the current round."""
        self.events.append(Event(len(self.events) + 1, tuple(actions), success, round(self.seconds * 1000), error))
        self.seconds = 0

    def withdraw(self, *diagnostics: Diagnostic) -> Attempt:
        """Take the latest attempt back as failed."""
        attempt = self.trail.pop()
        attempt = dataclasses.replace(attempt, fix=attempt.fix.with_diagnostics(*diagnostics))
        self.failed.append((self.latest, attempt))
        self.is_proven = self.is_applied = False
        return attempt

    def escalate(self, reason: Reason, cause: str | None = None, is_scored: bool = True) -> None:
        self.is_proven = self.is_applied = False
        self.stop, self.cause, self.is_scored = reason, cause, is_scored
