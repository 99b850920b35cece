"""What a run's edits mean for the patterns. Each is scored once, and fails if any of its edits failed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from healbot.fixes.template import to_fix_template
from healbot.heal.assignment import Attempt, Guidance
from healbot.heal.job import Job
from healbot.heal.providers.templates import follow
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.masking import mask
from healbot.model import NewPattern, PatternChange, Score
from healbot.patterns.identity import HINT_KEY, new_pattern_id
from healbot.patterns.matching import hint_digest, standing_alone
from healbot.patterns.store import TRUSTED, Pattern
from healbot.process import Crashed, TimedOut


class Scorer:
    def __init__(self, job: Job, worker: TimeoutWorker, secrets: frozenset[str]) -> None:
        self._job, self._worker, self._secrets = job, worker, secrets
        self._scores: dict[str, bool] = {}
        self._created: dict[str, NewPattern] = {}

    @property
    def changes(self) -> tuple[PatternChange, ...]:
        return (*(Score(name, success) for name, success in self._scores.items()), *self._created.values())

    def add(self, state: UnitState, untrusted: Sequence[Guidance]) -> list[Pattern]:
        """Score a finished unit, and give those of the untrusted patterns that agreed with its contract's fix."""
        if not state.is_scored:
            return []
        standing = list(pairwise([state.unedited, *state.trail]))
        for previous, attempt in [*state.failed, *(standing if state.stop else ())]:
            # A suggestion that nobody asked for costs its pattern nothing.
            self._score([p for p in _patterns(attempt) if p.tier in TRUSTED or state.is_accepted], success=False)
            agreeing = self._agreeing(state, previous, attempt, untrusted)
            self._score([each.pattern for each in agreeing if each.pattern and each.pattern.tier == "silver"], False)
        agreed: list[Pattern] = []
        for previous, attempt in standing if state.is_applied else ():
            agreeing = self._agreeing(state, previous, attempt, untrusted)
            agreed += filter(None, (each.pattern for each in agreeing))
            self._score([*_patterns(attempt), *agreed], success=True)
            for hint in (each for each in attempt.guidance if each.template and not each.pattern):
                if not any(each.template == hint.template or not each.follows_hint for each in agreeing):
                    self._create(state, hint)
        return agreed

    def _score(self, patterns: Sequence[Pattern], success: bool) -> None:
        for pattern in patterns:
            self._scores[pattern.id] = success and self._scores.get(pattern.id, True)

    def _agreeing(
        self, state: UnitState, previous: Attempt, attempt: Attempt, untrusted: Sequence[Guidance]
    ) -> list[Guidance]:
        """The untrusted patterns that would have made the same edit as the contract's hint or example."""
        hints = [each.template for each in attempt.guidance if not each.pattern]

        def agrees(guidance: Guidance) -> bool:
            if guidance.follows_hint:
                return guidance.template in hints
            try:
                text = self._worker.run(follow, state.assignment, previous, "pattern", [guidance]).text
            except (TimedOut, Crashed):
                return False
            return text != previous.text and text in (attempt.text, attempt.offered, state.latest.text)

        return list(filter(agrees, untrusted)) if hints else []

    def _create(self, state: UnitState, hint: Guidance) -> None:
        assert hint.template is not None
        job, rule = self._job, self._job.contracts.rules[hint.rule_index]
        violation = next(each for each in state.found.violations if each.rule_index == hint.rule_index)
        message = mask(violation.signature, self._secrets)
        template = dict(self._masked(to_fix_template(standing_alone(hint.template, violation))))
        name = new_pattern_id(job.store, rule.id, message, template)
        if name in self._created and self._created[name].template != template:  # another hint of the same rule
            name = f"{name}-{hint_digest(rule, hint.template)[:6]}"
        if name not in job.settings.disabled_patterns:
            origin = {HINT_KEY: hint_digest(rule, hint.template)}
            self._created.setdefault(name, NewPattern(name, rule.id, message, hint.strategy, template, origin))

    def _masked(self, template: dict[str, object]) -> Iterator[tuple[str, object]]:
        for key, value in template.items():
            # `find` is a regex, where escapes could hide a secret from the mask.
            hidden = isinstance(value, str) and mask(plain := value.replace("\\", ""), self._secrets) != plain
            yield key, mask(plain, self._secrets) if hidden else value


def _patterns(attempt: Attempt) -> list[Pattern]:
    return [each.pattern for each in attempt.guidance if each.pattern]
