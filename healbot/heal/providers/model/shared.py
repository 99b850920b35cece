"""What the model's providers for all units of one heal share: its fixes so far, and their templates."""

import contextlib
import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal

from healbot.detectors.scan import Scanner
from healbot.heal.assignment import Attempt
from healbot.heal.gates.protection import why_protected
from healbot.heal.job import Job
from healbot.heal.providers.model.templates import Provisional, lessons, observe, provisional_templates, swap_between
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.learn.extract.reader import ObservedFix
from healbot.learn.store.update import family_of
from healbot.llm.accepted import accepted_fixes, fix_digest
from healbot.llm.session import Session
from healbot.model import ModelUsage, NewPattern, PatternChange, Pending
from healbot.patterns.identity import MODEL_KEY, free_id, is_same
from healbot.process import Crashed, TimedOut

# One example may be too few for a template, or give one that is too narrow. So a few are also read together.
_READ_TOGETHER = 4


@dataclass(eq=False)
class Offer:
    """One attempt that the model's provider made for a unit."""

    state: UnitState
    text: str | None = None  # None while it is being put together
    asked: set[int] = field(default_factory=set)  # the keys of the sites that the model rewrote
    served: set[int] = field(default_factory=set)  # and of those that templates did

    def is_attempt(self, attempt: Attempt) -> bool:
        return attempt.origin == "model" and self.text in (attempt.offered, attempt.text) and self.text is not None

    @property
    def status(self) -> Literal["proven", "pending", "failed"]:
        if self.state.stop or not any(map(self.is_attempt, self.state.trail)):
            return "failed"
        return "proven" if self.state.is_proven else "pending"


class ModelFixes:
    def __init__(self, job: Job, session: Session, worker: TimeoutWorker, secrets: frozenset[str]) -> None:
        self._job, self._worker = job, worker
        self.session, self.secrets = session, secrets
        self.offers: list[Offer] = []
        self._scanner = Scanner(job.contracts, job.settings)
        self._examples: dict[str, list[tuple[Offer, list[ObservedFix]]]] = defaultdict(list)  # by rule
        self._templates: dict[str, list[tuple[Provisional, set[Offer]]]] = defaultdict(list)  # with their sources

    @property
    def usage(self) -> ModelUsage:
        return self.session.usage(sum(len(offer.served) for offer in self.offers if offer.status == "proven"))

    def accepted(self, state: UnitState) -> list[tuple[str, str]]:
        """The team's fixes of the unit's rule in its language, but for those in a file that may not be sent."""
        job, rule_id = self._job, state.rule.id
        return [
            (each.before, each.after)
            for each in accepted_fixes(job.store, rule_id, job.settings.disabled_patterns)
            if family_of(each.file) == family_of(state.path)
            and not (why_protected(job, each.file) or self._scanner.exempt(rule_id, each.file))
        ]

    def templates(self, offer: Offer, status: str) -> list[Provisional]:
        """Those that are proven, or those that wait for a proof. A unit's own fixes are proven along with the offer."""

        def status_of(sources: set[Offer]) -> str:
            others = {each.status for each in sources if each is not offer}
            others -= {"pending"} if all(e.state is offer.state for e in sources if e.status == "pending") else set()
            return next((each for each in ("failed", "pending") if each in others), "proven")

        return [each for each, sources in self._templates[offer.state.rule.id] if status_of(sources) == status]

    def learn(self, offer: Offer, before: Attempt, after: Attempt) -> None:
        """Reads one answer of the model, which has passed the checks, as an example."""
        examples, known = self._examples[offer.state.rule.id], self._templates[offer.state.rule.id]
        with contextlib.suppress(TimedOut, Crashed):  # then the model is asked about the others too
            if not (fixes := self._worker.run(observe, offer.state.assignment, before, after)):
                swaps = self._worker.run(swap_between, offer.state.path, before, after)
                known += [(each, {offer}) for each in swaps]
                return
            examples.append((offer, fixes))
            standing = [each for each in examples if each[0] is offer or each[0].status != "failed"]
            for some in [standing[-1:], standing[-_READ_TOGETHER:]][: len(standing)]:
                found = self._worker.run(provisional_templates, [fix for _, own in some for fix in own])
                usable = [*self.templates(offer, "proven"), *self.templates(offer, "pending")]
                known += [(each, {source for source, _ in some}) for each in found if each not in usable]

    def conclude(self) -> list[PatternChange]:
        """Gives the patterns of the accepted fixes, and notes all, so that a commit which takes one is recognised."""
        accepted: list[ObservedFix] = []
        with contextlib.suppress(TimedOut, Crashed):
            for state in dict.fromkeys(offer.state for offer in self.offers if offer.status == "proven"):
                fixes = list(self._fixes_of(state))
                accepted += fixes if state.is_applied else []
                for fix in fixes:
                    self.session.memory.keep_fix(fix_digest(state.rule.id, fix.example), self.session.name)
            return list(self._new_patterns(accepted)) if accepted else []
        return []

    def _fixes_of(self, state: UnitState) -> Iterator[ObservedFix]:
        for before, after in zip([state.unedited, *state.trail], state.trail, strict=False):
            if after.origin == "model":
                yield from self._worker.run(observe, state.assignment, before, after)

    def _new_patterns(self, fixes: Sequence[ObservedFix]) -> Iterator[PatternChange]:
        """A model's fix scores and widens no stored pattern, and any number of them count as one success."""
        store = self._job.store
        without_patterns = dataclasses.replace(store, document={**store.document, "patterns": []})
        for change in self._worker.run(lessons, fixes, without_patterns):
            if isinstance(change, Pending):
                yield change
            elif isinstance(change, NewPattern) and not any(is_same(each, change) for each in store.patterns):
                name = free_id(store, change.id, change.rule_id, change.template)
                yield dataclasses.replace(change, id=name, extra={**change.extra, MODEL_KEY: self.session.name})
