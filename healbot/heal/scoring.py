"""What a run's edits mean for the patterns. Each is scored once, and fails if any of its edits failed."""

from collections.abc import Iterator, Sequence

from healbot.fixes.template import to_fix_template
from healbot.heal.job import Job
from healbot.heal.providers.order import Step
from healbot.heal.providers.templates import search
from healbot.heal.work import Try, Work
from healbot.heal.worker import TimeoutWorker
from healbot.masking import mask
from healbot.model import NewPattern, PatternChange, Score
from healbot.patterns.identity import HINT_KEY, new_pattern_id
from healbot.patterns.matching import hint_digest, standing_alone
from healbot.patterns.store import Pattern
from healbot.process import Crashed, TimedOut


class Scorer:
    def __init__(self, job: Job, bounded: TimeoutWorker, secrets: frozenset[str]) -> None:
        self._job, self._bounded, self._secrets = job, bounded, secrets
        self._scores: dict[str, bool] = {}
        self._created: dict[str, NewPattern] = {}

    @property
    def changes(self) -> tuple[PatternChange, ...]:
        return (*(Score(name, success) for name, success in self._scores.items()), *self._created.values())

    def add(self, work: Work, applied: bool) -> list[Pattern]:
        """Score a finished unit, and give the untrusted patterns that agreed with its contract's fix."""
        if not work.scored:
            return []
        for tried in [*work.failed, *(work.trail if work.stop else ())]:
            if tried.source.trusted or self._job.apply_suggestions:
                self._score(_patterns(tried), success=False)
            self._score([pattern for pattern in self._shadows(work, tried) if pattern.tier == "silver"], success=False)
        agreed = []
        for tried in work.trail if applied else ():
            shadows = self._shadows(work, tried)
            self._score([*_patterns(tried), *shadows], success=True)
            agreed += shadows
            if tried.source.origin == "hint" and not shadows:
                self._create(work, tried.attempt.steps[0])
        return agreed

    def _score(self, patterns: Sequence[Pattern], success: bool) -> None:
        for pattern in patterns:
            self._scores[pattern.id] = success and self._scores.get(pattern.id, True)

    def _shadows(self, work: Work, tried: Try) -> list[Pattern]:
        if tried.source.origin not in ("hint", "inference"):
            return []
        return [step.pattern for step in work.sources.shadows if step.pattern and self._agrees(work, tried, step)]

    def _agrees(self, work: Work, tried: Try, step: Step) -> bool:
        if step.follows_hint:
            return tried.source.origin == "hint"
        try:
            text = self._bounded.run(search, work.focus, work.start, tried.text, [step]).text
        except (TimedOut, Crashed):
            return False
        return text != tried.text and text in (tried.attempt.text, work.text)

    def _create(self, work: Work, step: Step) -> None:
        assert step.template is not None
        job, rule = self._job, self._job.contracts.rules[step.rule_index]
        violation = next(each for each in work.violations if each.rule_index == step.rule_index)
        message = mask(violation.message, self._secrets)
        template = dict(self._masked(to_fix_template(standing_alone(step.template, violation))))
        name = new_pattern_id(job.store, rule.id, message, template)
        if name not in job.settings.disabled_patterns:
            new = NewPattern(
                name, rule.id, message, step.strategy, template, {HINT_KEY: hint_digest(rule, step.template)}
            )
            self._created.setdefault(name, new)

    def _masked(self, template: dict[str, object]) -> Iterator[tuple[str, object]]:
        for key, value in template.items():
            # `find` is a regex, where escapes could hide a secret from the mask.
            hidden = isinstance(value, str) and mask(plain := value.replace("\\", ""), self._secrets) != plain
            yield key, mask(plain, self._secrets) if hidden else value


def _patterns(tried: Try) -> list[Pattern]:
    return [step.pattern for step in tried.attempt.steps if step.pattern]
