"""The analogues of a new pattern. They start with no past fix, and fail when their model does."""

from collections.abc import Iterator, Sequence

from healbot.fixes.template import from_pattern
from healbot.learn.extract.example import Example
from healbot.learn.generalize.analogues import analogues
from healbot.learn.generalize.candidate import Candidate
from healbot.learn.generalize.listed_names import for_listed_names
from healbot.learn.generalize.messages import with_formatted_messages
from healbot.learn.generalize.qualifiers import reached_otherwise
from healbot.learn.select.trial import Trials
from healbot.learn.store import record


def analogues_of(model: Candidate, trials: Trials, examples: Sequence[Example]) -> Iterator[Candidate]:
    """Whole templates, as `model` is, for code on which the examples say nothing."""

    def agreements(whole: Candidate) -> set[str]:
        candidate = _without_imports(whole)
        return {found for example in examples if (found := trials.agreement(candidate, example))}

    inherited = record.inherited(model.keys)
    for analogue in analogues(model, trials.language):
        if "different" not in agreements(analogue):
            yield Candidate.of(analogue.strategy, inherited | analogue.keys)
    guesses = (
        *for_listed_names(model, trials.regex_source),
        *reached_otherwise(model, trials.language),
        *_with_other_reporters(model, trials, examples),
    )
    yield from (each for each in guesses if not agreements(each))


def _with_other_reporters(model: Candidate, trials: Trials, examples: Sequence[Example]) -> Iterator[Candidate]:
    match = model.patterns[0]
    if "\n" not in match:  # it holds no check beside the violation
        return
    own = _without_imports(model)
    if example := next((each for each in examples if trials.agreement(own, each) == "same"), None):
        yield from (
            model.plus(match=twin, review=True) for twin in with_formatted_messages(match, trials.edit(example))
        )


def _without_imports(whole: Candidate) -> Candidate:
    return record.candidate_of(from_pattern(whole.strategy, whole.keys))
