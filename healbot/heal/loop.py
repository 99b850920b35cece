"""The rounds of a batch of units, and the guards that stop them."""

import contextlib
import time
from collections.abc import Callable, Mapping, Sequence

from healbot.diagnostics import Diagnostic
from healbot.heal import explain
from healbot.heal.assignment import Attempt
from healbot.heal.gates.finishing import Finisher
from healbot.heal.gates.gate import NoAnswerError, Trial
from healbot.heal.gates.proof import Proof, Prover
from healbot.heal.job import Job
from healbot.heal.joining import JointFix, join
from healbot.heal.providers.provider import FixProvider, NotYetError
from healbot.heal.providers.templates import BadHintError
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import Unit
from healbot.process import Crashed, TimedOut

_NEEDS_SUGGESTIONS = "it passes the commands only together with the other suggested edits of this rule"


class Loop:
    def __init__(
        self, job: Job, worker: TimeoutWorker, finisher: Finisher, prover: Prover, broken: Sequence[Unit]
    ) -> None:
        self._job, self._worker, self._finisher, self._prover, self._broken = job, worker, finisher, prover, broken
        self._providers: Mapping[UnitState, Sequence[FixProvider]] = {}
        self.warnings: list[str] = []

    def run(self, providers: Mapping[UnitState, Sequence[FixProvider]], base: Mapping[str, bytes]) -> None:
        """Take units of different files until each is proven or stopped. `base` has the files of earlier fixes."""
        self._providers = providers
        while any(state.is_open for state in providers):
            if not (fresh := [state for state in providers if state.is_open and self._advance(state)]):
                continue  # any that are still open waited for a unit that has since been stopped
            began, standing = time.monotonic(), [state for state in providers if state.is_proven]
            if not (fresh := self._finished(fresh, Trial(standing, base).files)):
                continue
            # Those that stood are proven again with the fresh ones, so the last proof is of all that is applied.
            proofs = self._prover.prove(self._sound_fixes([*standing, *fresh]), base)
            for fix, proof in proofs.items():
                for state in fix.states:
                    state.seconds += time.monotonic() - began
                    self._conclude(state, fix, proof)

    def _finished(self, fresh: list[UnitState], base: Mapping[str, bytes]) -> list[UnitState]:
        """The units that are still ready for their proof once the formatter and the linters have seen their edits."""
        offered = {state: state.latest for state in fresh}
        try:
            self._finisher.finish(fresh, base)
        except NoAnswerError as error:
            for state in fresh:
                self._unproven(state, error)
            return []

        def is_ready(state: UnitState) -> bool:
            is_as_expected = not state.latest.errors and len(state.left) <= len(offered[state].remaining)
            with contextlib.suppress(NotYetError):
                return is_as_expected or self._guarded(state, lambda: self._is_ready(state))
            return False

        return [state for state in fresh if state.is_open and is_ready(state)]

    def _advance(self, state: UnitState) -> bool:
        """Run rounds until the unit has a fix that is ready for its proof. False if it was stopped, or waits."""
        with contextlib.suppress(NotYetError):
            while state.is_open:
                if self._guarded(state, lambda: self._round(state)):
                    return True
        return False

    def _guarded(self, state: UnitState, search: Callable[[], bool]) -> bool:
        """The answer of a step that asks the providers. One that runs out of time or rounds stops the unit."""
        try:
            if search():
                return True
        except (TimedOut, Crashed) as error:
            self._abandon(state, error)
        except BadHintError as error:
            self.warnings.append(str(error))
            state.escalate("no_guidance", explain.bad_hint(error), is_scored=False)
        self._keep_budget(state)
        return False

    def _next_attempt(self, state: UnitState) -> tuple[Attempt | None, bool]:
        """The first provider's untried edit, and whether any provider offered one that was tried."""
        repeated, began = False, time.monotonic()
        try:
            for attempt in (each for provider in self._providers[state] for each in provider.attempts()):
                if attempt.text not in state.seen and attempt.text != state.draft.text:
                    return attempt, repeated
                repeated = True
            return None, repeated
        finally:
            state.seconds += time.monotonic() - began

    def _round(self, state: UnitState) -> bool:
        """Whether the unit is ready for its proof. If not, this round is over."""
        attempt, repeated = self._next_attempt(state)
        if state.trail and _may_cover_part(state) and (attempt is None or (self._is_last(state) and attempt.errors)):
            return True  # every edit for the rest has failed
        if attempt is None:
            self._guard(state, repeated)
            return False
        state.seen.add(attempt.text)
        state.trail.append(attempt)
        return self._is_ready(state)

    def _is_ready(self, state: UnitState) -> bool:
        attempt = state.latest
        if attempt.errors:
            self._fail(state)
            return False
        if not attempt.remaining:
            return True
        if _may_cover_part(state) and (self._is_last(state) or self._next_attempt(state)[0] is None):
            return True
        state.record(attempt.actions, False, explain.unfinished(attempt))
        return False

    def _sound_fixes(self, states: list[UnitState]) -> list[JointFix]:
        """The units' fixes, once those that the checks reject across files are withdrawn."""
        while True:
            try:
                fixes = join(self._job, self._worker, states, self._broken)
            except (TimedOut, Crashed) as error:
                for state in (each for each in states if any(d.related for d in each.latest.fix.diagnostics)):
                    self._abandon(state, error)
                states = [state for state in states if state.stop is None]
                continue
            rejected = {
                s: fix.diagnostics_of(s) for fix in fixes if fix.fix.applicability == "rejected" for s in fix.states
            }
            if not rejected:
                return fixes
            for state, diagnostics in rejected.items():
                self._fail_across_files(state, diagnostics)
            states = [state for state in states if state not in rejected]

    def _fail_across_files(self, state: UnitState, diagnostics: Sequence[Diagnostic]) -> None:
        """The edit is right as far as its own file goes, so it says nothing against its pattern."""
        rejected = [each for each in diagnostics if each.applicability == "rejected"]
        attempt = state.trail.pop()
        state.declined += rejected
        state.record(attempt.actions, False, cause := explain.describe(state, rejected))
        state.escalate("no_candidate", cause, is_scored=False)

    def _conclude(self, state: UnitState, fix: JointFix, proof: Proof) -> None:
        if proof.passed:
            if not state.is_proven:
                state.record(state.latest.actions, True)
            together = Diagnostic("moves-together", "needs_review", _NEEDS_SUGGESTIONS, state.path)
            state.diagnostics = fix.diagnostics_of(state) + (together,) * proof.needs_suggestions
            state.is_proven, state.is_applied = True, fix.is_applied and not proof.needs_suggestions
            state.gates, state.unanswered = proof.shown, None
        elif proof.no_answer and proof.no_answer.is_final:
            self._unproven(state, proof.no_answer)
        elif proof.failure:
            own = proof.failure.path == state.path
            self._fail(state, proof.failure if own else proof.failure._replace(path=state.path, span=None))
        else:
            state.unanswered = str(proof.no_answer)
            self._fail(state, Diagnostic("unproven", "rejected", state.unanswered, state.path))

    def _unproven(self, state: UnitState, error: NoAnswerError) -> None:
        reason, cause = error.reason, str(error)
        state.record(state.latest.actions + ["test_timeout"] * (reason == "timeout"), False, cause)
        state.declined.append(Diagnostic("unproven", "rejected", cause, state.path))
        state.escalate(reason, cause, is_scored=False)

    def _fail(self, state: UnitState, *diagnostics: Diagnostic) -> None:
        attempt = state.withdraw(*diagnostics)
        state.record(attempt.actions, False, explain.describe(state, attempt.errors))
        self._keep_budget(state)

    def _abandon(self, state: UnitState, error: TimedOut | Crashed) -> None:
        if isinstance(error, Crashed):
            state.record(["discovery_crashed"], False, f"the search crashed ({error})")
            state.escalate("no_candidate", is_scored=False)
        else:
            limit = self._job.settings.discovery_timeout
            state.record(
                ["discovery_timeout"], False, str(error) or f"the search passed discovery-timeout ({limit:g} s)"
            )
            state.escalate("timeout", is_scored=False)

    def _guard(self, state: UnitState, repeated: bool) -> None:
        if state.unanswered:
            state.escalate("needs_review", state.unanswered, is_scored=False)
        elif repeated:
            state.record(["no_progress_same_fix", "repeated_identical_guard_triggered"], False)
            state.escalate("no_progress")
        elif not state.events and not any(provider.is_guidance for provider in self._providers[state]):
            state.escalate("no_guidance")
        elif any("discovery_none" in event.actions for event in state.events):
            state.record(["discovery_none", "repeated_none_guard_triggered"], False, explain.last_error(state))
            state.escalate("no_candidate")
        else:
            state.record(["discovery_none"], False, explain.last_error(state))

    def _is_last(self, state: UnitState) -> bool:
        return len(state.events) + 1 >= self._job.settings.max_iterations

    def _keep_budget(self, state: UnitState) -> None:
        if state.is_open and len(state.events) >= self._job.settings.max_iterations:
            state.escalate("needs_review" if state.unanswered else "exhausted", state.unanswered, not state.unanswered)


def _may_cover_part(state: UnitState) -> bool:
    """A suggestion may cover some of a file's matches, when nothing is on offer for the rest.

    A contract's own fix may not, unless it is only a suggestion anyway: its author meant it for the whole rule.
    """
    if state.moves_whole_scope or any(violation.kind == "required" for violation in state.left):
        return False
    whole = (each.follows_hint and not (each.template and each.template.review) for each in state.guidance)
    return state.assignment.is_finding or not any(whole)
