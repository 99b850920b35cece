"""One source's edit of a unit's text, and what the gates make of it. It runs inside the worker."""

import dataclasses
import functools
from collections.abc import Sequence
from dataclasses import dataclass

from healbot.diagnostics import Diagnostic
from healbot.errors import HintError
from healbot.fixes.engine import infer, propose
from healbot.fixes.target import Target
from healbot.fixes.template import Rewrite
from healbot.heal.inspector import UNPARSED, Focus, Inspector
from healbot.heal.providers.order import BadHintError, Step
from healbot.model import Violation
from healbot.patterns.identity import signature
from healbot.syntax.edits import Lines
from healbot.syntax.registry import language_of
from healbot.syntax.tree import ancestors, is_comment, parse

# Nested matches overlap, so each depth of nesting takes a pass.
MAX_PASSES = 10


@dataclass(frozen=True)
class Attempt:
    text: str
    steps: tuple[Step, ...] = ()  # those that edited
    summaries: tuple[str, ...] = ()
    reviews: tuple[str, ...] = ()  # why it may only be suggested
    declined: tuple[str, ...] = ()  # why matches were left
    remaining: tuple[Violation, ...] = ()
    error: str | None = None  # the gate that it failed
    syntax_checked: bool = True


def search(inspector: Inspector, focus: Focus, start: str, text: str, steps: Sequence[Step]) -> Attempt:
    """Edit `text`, which earlier rounds made from `start`."""
    attempt = Attempt(text)
    for _ in range(MAX_PASSES):
        count = len(inspector.remaining(focus, attempt.text))
        attempt = dataclasses.replace(attempt, declined=())
        for step in steps:
            for required in (False, True):
                attempt = _take(inspector, focus, attempt, step, required)
                if attempt.error:
                    return attempt
        if not 0 < len(inspector.remaining(focus, attempt.text)) < count:
            break
    return judge(inspector, focus, start, text, attempt)


def judge(inspector: Inspector, focus: Focus, start: str, text: str, attempt: Attempt) -> Attempt:
    if attempt.text == text:
        return attempt
    verdict = inspector.judge(focus, start, attempt.text)
    before, remaining = inspector.remaining(focus, text), inspector.remaining(focus, attempt.text)
    # A step towards a required pattern, such as its import, clears nothing yet.
    stalled = len(remaining) >= len(before) and not any(violation.kind == "required" for violation in before)
    return dataclasses.replace(
        attempt,
        reviews=(*attempt.reviews, *filter(None, [verdict.review])),
        remaining=tuple(remaining),
        error=verdict.error or ("the edited code still breaks the rule" if stalled else None),
        syntax_checked=verdict.syntax_checked,
    )


def _take(inspector: Inspector, focus: Focus, attempt: Attempt, step: Step, required: bool) -> Attempt:
    violations = [
        violation
        for violation in inspector.remaining(focus, attempt.text)
        if (violation.kind == "required") == required
        and violation.rule_index == step.rule_index
        and (step.message is None or step.message == signature(violation.message))
    ]
    if not violations or (step.template is None and not required):
        return attempt
    rule = inspector.job.contracts.rules[step.rule_index]
    scope_paths = functools.partial(inspector.scope_paths, step.rule_index)
    target = Target(focus.path, attempt.text, rule, violations, inspector.job.tree, scope_paths)
    try:
        proposal = propose(step.template, target) if step.template else infer(target)
    except HintError as error:
        # Some faults show only against a file's language.
        if step.pattern is None:
            raise BadHintError.of(rule, error) from None
        return dataclasses.replace(attempt, declined=(*attempt.declined, f"Pattern {step.pattern.id}: {error}"))
    lines = Lines(attempt.text)

    def said(found: Sequence[Diagnostic]) -> tuple[str, ...]:
        return tuple(f"Line {lines.number(d.span[0])}: {d.message}." if d.span else f"{d.message}." for d in found)

    is_structural = isinstance(step.template, Rewrite)
    declined = (
        _naming_comments(said(proposal.declined), target) if is_structural and not required else said(proposal.declined)
    )
    attempt = dataclasses.replace(attempt, declined=(*attempt.declined, *declined))
    if proposal.edits and proposal.applicability == "rejected" and not attempt.steps:
        # The strategy withheld it, but it is an edit that fails gate 2, and counts against its pattern.
        return Attempt(
            proposal.applied_to(focus.path, attempt.text), (step,), declined=attempt.declined, error=UNPARSED
        )
    if proposal.applicability == "rejected":
        return attempt
    return dataclasses.replace(
        attempt,
        text=proposal.applied_to(focus.path, attempt.text),
        steps=attempt.steps if step in attempt.steps else (*attempt.steps, step),
        summaries=(*attempt.summaries, proposal.summary),
        reviews=(*attempt.reviews, *said(proposal.diagnostics)),
    )


def _naming_comments(declined: tuple[str, ...], target: Target) -> tuple[str, ...]:
    """A comment has no syntax to match, which is a truer cause than the form of the code in it."""
    if not declined or not (language := language_of(target.path)):
        return declined
    source = parse(language, target.text)
    in_code = {v.line for v in target.violations if not any(map(is_comment, ancestors(source.at(v.start))))}
    places = {f"Line {violation.line}" for violation in target.violations if violation.line not in in_code}
    cause = f"the match is in a comment (delete it, or put `healbot: ignore {target.rule.id}` on its line)"
    return tuple(f"{place}: {cause}." if (place := why.partition(":")[0]) in places else why for why in declined)
