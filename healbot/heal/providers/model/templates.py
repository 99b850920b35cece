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
from healbot.syntax.registry import grammar_of
from healbot.syntax.tree import parse


class Swap(NamedTuple):
    """One matched text for another. It is all that can be learnt where healbot cannot read the code's structure."""

    old: str
    new: str
    setting: tuple[object, ...]


class Provisional(NamedTuple):
    """A template that lives for one run, has no score, and only ever suggests."""

    signature: str  # of the violations that it is for
    template: Template | Swap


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


def swap_between(_: Inspector, path: str, before: Attempt, after: Attempt) -> list[Provisional]:
    """Nothing unless the only edit lies within a violation's match."""
    text, edits = before.text, edits_between(before.text, after.text)
    for each in before.remaining if len(edits) == 1 else ():
        start, end, new = edits[0]
        if each.start <= start and end <= each.end and each.start < each.end:
            rewritten = text[each.start : start] + new + text[end : each.end]
            swap = Swap(text[each.start : each.end], rewritten, _setting(path, text, each.start, each.end))
            return [Provisional(signature(each.signature), swap)]
    return []


def _setting(path: str, text: str, start: int, end: int) -> tuple[object, ...]:
    """What gives a match its meaning: the kind of file, whether it is code, and whether it is some object's member."""
    grammar = grammar_of(path)
    is_code = grammar is None or parse(grammar, text).is_code(start, end)
    return posixpath.splitext(path)[1], is_code, text.endswith((".", "::", "->"), 0, start)


def with_template(
    inspector: Inspector, assignment: Assignment, attempt: Attempt, provisional: Provisional, skip: Sequence[Violation]
) -> Attempt | None:
    """The attempt with the template's edits, if it has any that pass the checks."""
    wanted = (each for each in attempt.remaining if each.kind != "required" and each not in skip)
    violations = [each for each in wanted if signature(each.signature) == provisional.signature]
    if not violations:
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
        is_same = target.text[start:end] == template.old and (not edits or edits[-1].end <= start)
        if is_same and _setting(target.path, target.text, start, end) == template.setting:
            edits.append(Edit(start, end, template.new))
    return fix_from_edits(target, [[narrowed(target.text, edit)] for edit in edits], SUMMARY) if edits else Fix()
