"""The rounds of one rule's units, and the guards that stop them."""

import dataclasses
import time
from collections.abc import Iterator, Mapping, Sequence

from healbot.heal.explain import last_error
from healbot.heal.gates.commands import Proof, Prover
from healbot.heal.job import Job
from healbot.heal.providers.order import BadHintError, Source, Step
from healbot.heal.providers.proposer import ask_proposer
from healbot.heal.providers.templates import Attempt, judge, search
from healbot.heal.work import Try, Work
from healbot.heal.worker import TimeoutWorker
from healbot.process import Crashed, TimedOut


class Loop:
    def __init__(self, job: Job, bounded: TimeoutWorker, prover: Prover) -> None:
        self._job, self._bounded, self._prover = job, bounded, prover
        self._attempts: dict[tuple[Work, int, str, int], Attempt] = {}
        self.warnings: list[str] = []

    def run(self, works: Sequence[Work], fixed: Mapping[str, bytes]) -> None:
        """Take each unit until it is proven or stopped. `fixed` holds the files that earlier rules changed."""
        self._attempts.clear()
        while open_works := [work for work in works if work.is_open]:
            searches = {work: seconds for work in open_works if (seconds := self._advance(work)) is not None}
            if not searches:
                break
            began = time.monotonic()
            proofs = self._prover.prove(list(searches), [work for work in works if work.proven], fixed)
            for work, proof in proofs.items():
                self._conclude(work, proof, searches.get(work, 0) + time.monotonic() - began)

    def _advance(self, work: Work) -> float | None:
        """Run rounds until an edit passes gates 1 to 4, and give the seconds that its round has taken so far."""
        while work.is_open:
            began = time.monotonic()
            try:
                if self._round(work, began):
                    return time.monotonic() - began
            except TimedOut as error:
                cause = (
                    str(error) or f"the search passed discovery-timeout ({self._job.settings.discovery_timeout:g} s)"
                )
                work.record(["discovery_timeout"], False, time.monotonic() - began, cause)
                work.escalate("timeout", scored=False)
            except Crashed as error:
                work.record(["discovery_crashed"], False, time.monotonic() - began, f"the search crashed ({error})")
                work.escalate("no_candidate", scored=False)
            except BadHintError as error:
                self.warnings.append(str(error))
                work.escalate("no_guidance", f"{error} Correct the hint and run healbot again.", scored=False)
            self._keep_budget(work)
        return None

    def _round(self, work: Work, began: float) -> bool:
        tried, repeated = self._next_edit(work)
        is_last = len(work.events) + 1 >= self._job.settings.max_iterations
        if work.trail and _may_cover_part(work) and (tried is None or (is_last and tried.attempt.error)):
            return True  # every edit for the rest has failed
        if tried is None:
            self._guard(work, repeated, time.monotonic() - began)
            return False
        attempt = tried.attempt
        work.seen.add(attempt.text)
        if attempt.error:
            work.failed.append(tried)
            work.record(_actions(tried), False, time.monotonic() - began, attempt.error)
            return False
        work.trail.append(tried)
        if not attempt.remaining or (_may_cover_part(work) and (is_last or self._next_edit(work)[0] is None)):
            return True
        work.record(_actions(tried), False, time.monotonic() - began, _unfinished(attempt))
        return False

    def _next_edit(self, work: Work) -> tuple[Try | None, bool]:
        """The first source's untried edit, and whether any source offered one that was tried."""
        repeated = False
        for source in work.sources.ordered:
            for attempt in self._edits(work, source):
                if attempt.text not in work.seen and attempt.text != work.start:
                    return Try(source, work.text, attempt), repeated
                repeated = True
        return None, repeated

    def _edits(self, work: Work, source: Source) -> Iterator[Attempt]:
        """A source's edit, then the one that it makes without its most confident pattern, and so on."""
        steps = source.steps
        while (attempt := self._attempt(work, source, steps)).text != work.text:
            yield attempt
            if not (steps := tuple(step for step in steps if step not in attempt.steps[:1])):
                break

    def _attempt(self, work: Work, source: Source, steps: tuple[Step, ...]) -> Attempt:
        # The proposer is told of failures, so only it may answer differently for the same text.
        key = (work, id(source), work.text, len(work.failed if source.origin == "proposer" else steps))
        if key not in self._attempts:
            if source.origin == "proposer":
                attempt = self._bounded.run(judge, work.focus, work.start, work.text, ask_proposer(self._job, work))
            else:
                attempt = self._bounded.run(search, work.focus, work.start, work.text, steps)
            self._attempts[key] = attempt
            work.declined += attempt.declined
        return self._attempts[key]

    def _guard(self, work: Work, repeated: bool, seconds: float) -> None:
        if repeated:
            work.record(["no_progress_same_fix", "repeated_identical_guard_triggered"], False, seconds)
            work.escalate("no_progress")
        elif not work.events and all(
            source.origin == "pattern" and not source.trusted for source in work.sources.ordered
        ):
            work.escalate("no_guidance")
        elif any("discovery_none" in event.actions for event in work.events):
            work.record(["discovery_none", "repeated_none_guard_triggered"], False, seconds, last_error(work))
            work.escalate("no_candidate")
        else:
            work.record(["discovery_none"], False, seconds, last_error(work))

    def _conclude(self, work: Work, proof: Proof, seconds: float) -> None:
        if work.proven:  # in an earlier round, so this can only be a command that did not finish
            work.escalate(proof.stop or "timeout", proof.error, scored=False)
            return
        actions = _actions(work.trail[-1]) + (["test_timeout"] if proof.stop == "timeout" else [])
        work.record(actions, proof.error is None, seconds, proof.error)
        if proof.stop:
            work.escalate(proof.stop, proof.error, scored=False)
        elif proof.error:
            tried = work.trail.pop()
            work.failed.append(tried._replace(attempt=dataclasses.replace(tried.attempt, error=proof.error)))
            self._keep_budget(work)
        else:
            work.proven, work.gates = True, proof.gates

    def _keep_budget(self, work: Work) -> None:
        if work.is_open and len(work.events) >= self._job.settings.max_iterations:
            work.escalate("exhausted")


def _may_cover_part(work: Work) -> bool:
    """A suggestion may cover some of a file's matches, when nothing is on offer for the rest.

    A contract's own fix may not, unless it is only a suggestion anyway: its author meant it for the whole rule.
    """
    if any(violation.kind == "required" for violation in work.left):
        return False
    if any(step.template and step.template.whole_scope for step in work.steps):
        return False
    return not any(step.follows_hint and not (step.template and step.template.review) for step in work.steps)


def _actions(tried: Try) -> list[str]:
    return list(dict.fromkeys(step.strategy for step in tried.attempt.steps)) or ["propose"]


def _unfinished(attempt: Attempt) -> str:
    if any(violation.kind == "required" for violation in attempt.remaining):
        return "no code uses the required pattern yet"
    count = len(attempt.remaining)
    return "1 match is left" if count == 1 else f"{count} matches are left"
