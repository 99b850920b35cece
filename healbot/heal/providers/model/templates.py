"""The templates that a model's fixes yield. What parses or runs a regex here does so in the worker."""

import contextlib
import dataclasses
import posixpath
from collections.abc import Sequence
from typing import NamedTuple

from healbot.detectors.scan import Scanner
from healbot.errors import HintError
from healbot.fixes.engine import fix_from_edits, propose
from healbot.fixes.fix import Fix
from healbot.fixes.target import Target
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
from healbot.syntax.edits import Edit, edits_between, narrowed


class Swap(NamedTuple):
    """One matched text for another. It is all that can be learnt where healbot cannot read the code's structure."""

    old: str
    new: str


class Provisional(NamedTuple):
    """A template that lives for one run, has no score, and only ever suggests."""

    signature: str  # of the violations that it is for
    template: Template | Swap
    suffix: str = ""  # of the only files that it is for. A template names its language itself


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


def swap_between(path: str, before: Attempt, after: Attempt) -> list[Provisional]:
    """Nothing unless the only edit lies within a violation's match."""
    edits = edits_between(before.text, after.text)
    for each in before.remaining if len(edits) == 1 else ():
        start, end, new = edits[0]
        if each.start <= start and end <= each.end and each.start < each.end:
            swap = Swap(
                before.text[each.start : each.end], before.text[each.start : start] + new + before.text[end : each.end]
            )
            return [Provisional(signature(each.signature), swap, posixpath.splitext(path)[1])]
    return []


def with_template(
    inspector: Inspector, assignment: Assignment, attempt: Attempt, provisional: Provisional, skip: Sequence[Violation]
) -> Attempt | None:
    """The attempt with the template's edits, if it has any that pass the checks."""
    wanted = (each for each in attempt.remaining if each.kind != "required" and each not in skip)
    violations = [each for each in wanted if signature(each.signature) == provisional.signature]
    if not violations or not assignment.path.endswith(provisional.suffix):
        return None
    try:
        fix = _fix(provisional.template, inspector.target(assignment, attempt.text, violations, "provisional"))
    except HintError:
        return None
    own = tuple(each for each in fix.diagnostics if each.code != "review-requested")  # it is reviewed in any case
    fix = dataclasses.replace(fix, summary=SUMMARY, diagnostics=own, declined=())
    edited = inspector.judge(assignment, attempt, inspector.extend(assignment, attempt, fix))
    return edited if len(edited.remaining) < len(attempt.remaining) and not edited.errors else None


def _fix(template: Template | Swap, target: Target) -> Fix:
    if not isinstance(template, Swap):
        return propose(template, target)
    edits: list[Edit] = []
    for start, end in sorted({(each.start, each.end) for each in target.violations}):
        if target.text[start:end] == template.old and (not edits or edits[-1].end <= start):
            edits.append(Edit(start, end, template.new))
    return fix_from_edits(target, [[narrowed(target.text, edit)] for edit in edits], SUMMARY) if edits else Fix()
