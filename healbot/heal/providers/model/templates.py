"""The templates that a model's fixes yield. What parses or runs a regex here does so in the worker."""

import contextlib
import dataclasses
from collections.abc import Sequence
from typing import NamedTuple

from healbot.detectors.scan import Scanner
from healbot.errors import HintError
from healbot.fixes.engine import propose
from healbot.fixes.template import Template, from_pattern
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.gates.detection import Inspector
from healbot.heal.providers.model.sites import SUMMARY
from healbot.learn.extract.observe import FileChange, Observed, Observer
from healbot.learn.extract.reader import ObservedFix
from healbot.learn.teach import changes_from
from healbot.model import NewPattern, PatternChange, Violation
from healbot.patterns.identity import signature
from healbot.patterns.store import Store


class Provisional(NamedTuple):
    """A template that lives for one run, has no score, and only ever suggests."""

    signature: str  # of the violations that it is for
    template: Template


def observe(inspector: Inspector, assignment: Assignment, before: Attempt, after: Attempt) -> list[ObservedFix]:
    """The fixes between two attempts, cut down as a person's would be."""
    job, findings = inspector.job, (before.remaining, after.remaining) if assignment.is_finding else ()
    observer = Observer(Scanner(job.contracts, job.settings), job.contracts, [assignment.unit.rule_id])
    return observer.observe([FileChange(assignment.path, before.text, after.text, *findings)]).fixes


def lessons(inspector: Inspector, fixes: Sequence[ObservedFix], store: Store) -> list[PatternChange]:
    return changes_from(Observed(list(fixes)), inspector.job.contracts, store, inspector.job.settings)


def provisional_templates(inspector: Inspector, fixes: Sequence[ObservedFix]) -> list[Provisional]:
    found = []
    for new in lessons(inspector, fixes, Store()):
        # An analogue is a guess that no fix has shown, and the model can be asked instead.
        if isinstance(new, NewPattern) and new.extra.get("applied_count") != 0:
            with contextlib.suppress(HintError):
                found.append(Provisional(signature(new.signature), from_pattern(new.strategy, new.template)))
    return found


def with_template(
    inspector: Inspector, assignment: Assignment, attempt: Attempt, provisional: Provisional, skip: Sequence[Violation]
) -> Attempt | None:
    """The attempt with the template's edits, if it has any that pass the checks."""
    wanted = (each for each in attempt.remaining if each.kind != "required" and each not in skip)
    if not (violations := [each for each in wanted if signature(each.signature) == provisional.signature]):
        return None
    try:
        fix = propose(provisional.template, inspector.target(assignment, attempt.text, violations, "provisional"))
    except HintError:
        return None
    own = tuple(each for each in fix.diagnostics if each.code != "review-requested")  # it is reviewed in any case
    fix = dataclasses.replace(fix, summary=SUMMARY, diagnostics=own, declined=())
    edited = inspector.judge(assignment, attempt, inspector.extend(assignment, attempt, fix))
    return edited if len(edited.remaining) < len(attempt.remaining) and not edited.errors else None
