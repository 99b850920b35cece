"""A unit on its way through the loop."""

import codecs
from dataclasses import dataclass, field
from typing import NamedTuple

from healbot.heal.inspector import Focus
from healbot.heal.providers.order import Source, Sources, Step
from healbot.heal.providers.templates import Attempt
from healbot.model import Event, Reason, Rule, Violation


class Try(NamedTuple):
    source: Source
    text: str  # what it edited
    attempt: Attempt


@dataclass(eq=False)
class Work:
    focus: Focus
    rule: Rule
    violations: tuple[Violation, ...]
    sources: Sources
    content: bytes  # the file as the run found it
    start: str  # its text after the fixes for earlier rules

    events: list[Event] = field(default_factory=list)
    trail: list[Try] = field(default_factory=list)  # the edits that stand so far
    failed: list[Try] = field(default_factory=list)
    seen: set[str] = field(default_factory=set)
    declined: list[str] = field(default_factory=list)
    gates: tuple[str, ...] = ()  # what gate 5 showed
    review: str | None = None  # a reason to only suggest that lies outside this unit
    proven: bool = False
    stop: Reason | None = None
    cause: str | None = None  # for a stop that the events do not explain
    scored: bool = True  # false when the stop says nothing about the edits

    @property
    def text(self) -> str:
        return self.trail[-1].attempt.text if self.trail else self.start

    @property
    def steps(self) -> list[Step]:
        return [step for tried in self.trail for step in tried.attempt.steps]

    @property
    def left(self) -> tuple[Violation, ...]:
        """The matches that a partial edit does not cover."""
        return self.trail[-1].attempt.remaining if self.trail else ()

    @property
    def is_open(self) -> bool:
        return not self.proven and self.stop is None

    def encode(self, text: str) -> bytes:
        return text.encode("utf-8-sig" if self.content.startswith(codecs.BOM_UTF8) else "utf-8")

    def record(self, actions: list[str], success: bool, seconds: float, error: str | None = None) -> None:
        self.events.append(Event(len(self.events) + 1, tuple(actions), success, round(seconds * 1000), error))

    def escalate(self, reason: Reason, cause: str | None = None, scored: bool = True) -> None:
        self.proven, self.stop, self.cause, self.scored = False, reason, cause, scored
