"""Fixes one unit's sites in turn: with a provisional template where one fits, and else by asking the model."""

import dataclasses
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from healbot.diagnostics import Code, Diagnostic
from healbot.heal.assignment import Attempt
from healbot.heal.job import Job
from healbot.heal.providers.model.shared import ModelFixes, Offer
from healbot.heal.providers.model.sites import Site, Sites, find_sites, with_answer, within
from healbot.heal.providers.model.templates import Provisional, with_template
from healbot.heal.providers.provider import NotYetError, next_round
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.llm.answer import CAUSES, Answer
from healbot.llm.prompt import Question, failure_of, prompt_for
from healbot.llm.session import NoAnswerError
from healbot.process import TimedOut
from healbot.syntax.edits import OffsetMap, Span, Spans

_STILL_THERE = "the edited code still breaks the rule"


@dataclass
class _History:
    """What has been tried at one site."""

    span: Span = (0, 0)  # of the code that was last rewritten for it, in the assignment's text
    failures: list[str] = field(default_factory=list)  # why each of the model's answers failed
    causes: list[Diagnostic] = field(default_factory=list)  # the same for people, where no failed round tells it
    is_over: bool = False
    template_failed: bool = False


class ModelProvider:
    def __init__(self, job: Job, worker: TimeoutWorker, state: UnitState, shared: ModelFixes) -> None:
        self._job, self._worker, self._state, self._shared = job, worker, state, shared
        self._attempts: dict[tuple[object, ...], Attempt] = {}
        self._histories: dict[int, _History] = defaultdict(_History)
        self._offers: list[Offer] = []
        self._timeout: NoAnswerError | None = None
        self.is_guidance = any(violation.kind != "required" for violation in state.assignment.violations)

    def attempts(self) -> Iterator[Attempt]:
        state, previous = self._state, self._state.latest
        key = (previous.text, previous.remaining, len(state.failed))
        if key not in self._attempts:
            self._attempts[key] = self._attempt(previous)
            state.declined += self._attempts[key].fix.declined
        if self._attempts[key].text != previous.text:
            yield self._attempts[key]
        elif self._timeout and not state.trail:
            raise TimedOut(str(self._timeout))

    def _attempt(self, previous: Attempt) -> Attempt:
        offer, attempt = Offer(self._state), next_round(previous, "model")
        found = self._sites(attempt)
        self._take_in_failures(found.sites)
        attempt, found = self._follow_templates(offer, attempt, found)
        self._wait_for_proofs(offer, attempt, found)
        while edited := self._next_rewrite(offer, attempt, found):
            self._shared.learn(offer, attempt, edited)
            attempt, found = self._follow_templates(offer, edited, self._sites(edited))
        offer.text = attempt.text
        if attempt.text != previous.text:
            self._offers.append(offer)
            self._shared.offers.append(offer)
        diagnostics = tuple(dict.fromkeys((self._source(offer), *attempt.fix.diagnostics)))
        declined = tuple(cause for site in found.sites for cause in self._causes(site))
        return dataclasses.replace(
            attempt, fix=dataclasses.replace(attempt.fix, diagnostics=diagnostics, declined=declined)
        )

    def _source(self, offer: Offer) -> Diagnostic:
        name = self._shared.session.name
        why = f"it was written by {name}" if offer.asked else f"it repeats a fix that {name} wrote for other code"
        return Diagnostic("untrusted-source", "needs_review", why, self._state.path)

    def _next_rewrite(self, offer: Offer, attempt: Attempt, found: Sites) -> Attempt | None:
        """The attempt with the model's fix of the first site that it has one for."""
        for site in found.sites:
            while self._is_open(site):
                if edited := self._rewrite(offer, attempt, site, found.imports):
                    return edited
        return None

    @cached_property
    def _accepted(self) -> list[tuple[str, str]]:
        return self._shared.accepted(self._state)

    def _sites(self, attempt: Attempt) -> Sites:
        return self._worker.run(find_sites, self._state.assignment, attempt, self._shared.secrets)

    def _is_open(self, site: Site) -> bool:
        history = self._histories[site.key]
        return not history.is_over and len(history.failures) < len(site.excerpts)

    def _take_in_failures(self, sites: Sequence[Site]) -> None:
        """Holds what the linters and the tests said of earlier attempts against the sites that they are about."""
        for offer in self._offers:
            keys = offer.asked | offer.served
            errors = next((each.errors for _, each in self._state.failed if offer.is_attempt(each)), None)
            if errors is None:  # it stands, but a linter may have found that it missed some
                blamed, failure = keys & {site.key for site in sites}, _STILL_THERE
            else:
                places = Spans(each.span for each in errors if each.span)
                blamed = {key for key in keys if places.overlap(*self._histories[key].span)} or keys
                failure = failure_of(errors)
            for key in blamed:
                self._histories[key].template_failed = True
                self._histories[key].failures += [failure] * (key in offer.asked)
            offer.asked -= blamed if errors is None else keys
            offer.served -= blamed if errors is None else keys

    def _follow_templates(self, offer: Offer, attempt: Attempt, found: Sites) -> tuple[Attempt, Sites]:
        for provisional in self._shared.templates(offer, "proven"):
            if edited := self._with_template(attempt, found, provisional):
                after = self._sites(edited)
                left = {site.key for site in after.sites}
                for site in (each for each in found.sites if each.key not in left):
                    offer.served.add(site.key)
                    self._histories[site.key].span = self._original(attempt, _span_of(site))
                attempt, found = edited, after
        return attempt, found

    def _wait_for_proofs(self, offer: Offer, attempt: Attempt, found: Sites) -> None:
        """Another file's fix may save a call here, once it is proven. A unit that others may wait for never waits."""
        if any(each.origin == "model" for each in self._state.trail) or not any(map(self._is_open, found.sites)):
            return
        if any(self._with_template(attempt, found, each) for each in self._shared.templates(offer, "pending")):
            raise NotYetError

    def _with_template(self, attempt: Attempt, found: Sites, provisional: Provisional) -> Attempt | None:
        failed = (site for site in found.sites if self._histories[site.key].template_failed)
        skip = [violation for site in failed for violation in site.violations]
        if not found.sites:
            return None
        return self._worker.run(with_template, self._state.assignment, attempt, provisional, skip)

    def _rewrite(self, offer: Offer, attempt: Attempt, site: Site, imports: Sequence[str]) -> Attempt | None:
        """The attempt with the model's fix of this site. Without one, the site's history says why."""
        history = self._histories[site.key]
        excerpt = site.excerpts[len(history.failures)]
        violations = within(excerpt, attempt.remaining, site)
        rule = self._job.contracts.rules[violations[0].rule_index]
        question = Question(
            rule, self._state.path, violations, excerpt.code, imports, self._accepted, *history.failures
        )
        if not (answer := self._answer(question, site)):
            return None
        edited = self._worker.run(with_answer, self._state.assignment, attempt, site, excerpt, answer)
        if edited.errors:
            history.failures.append(failure_of(edited.errors))
            which = "second" if history.failures[1:] else "first"
            why = f"the model's {which} edit was rejected: {', and '.join(each.message for each in edited.errors)}"
            history.causes.append(self._cause(site, edited.errors[0].code, why))
            return None
        history.span = self._original(attempt, excerpt.span)
        offer.asked.add(site.key)
        return edited

    def _answer(self, question: Question, site: Site) -> Answer | None:
        """None unless it is an edit."""
        history = self._histories[site.key]
        try:
            answer = self._shared.session.ask(prompt_for(question, self._shared.secrets))
        except NoAnswerError as error:
            self._timeout, cause = error if error.is_timeout else self._timeout, str(error)
        else:
            if answer.kind in ("code", "delete"):
                return answer
            cause = CAUSES[answer.kind]
            if answer.kind == "more" and not history.failures and len(set(site.excerpts)) > 1:
                history.failures.append("the statement alone was too little to fix it")
                return None
        history.is_over = True
        history.causes.append(self._cause(site, "model-failed", cause))
        return None

    def _causes(self, site: Site) -> list[Diagnostic]:
        if site.withheld:
            return [self._cause(site, "not-sent", f"the code is not sent to the model, since {site.withheld}")]
        return self._histories[site.key].causes

    def _cause(self, site: Site, code: Code, message: str) -> Diagnostic:
        # The site starts at its key in the assignment's text, and its first violation a little further on.
        start = site.key + max(site.violations[0].start - _span_of(site)[0], 0)
        return Diagnostic(code, "rejected", message, self._state.path, (start, start + 1))

    def _original(self, attempt: Attempt, span: Span) -> Span:
        offsets = OffsetMap(attempt.fix.edits.get(self._state.path, ()))
        return offsets.backward(span[0]), offsets.backward(span[1])


def _span_of(site: Site) -> Span:
    return site.excerpts[0].span if site.excerpts else (site.violations[0].start, site.violations[0].end)
