"""The places that a model may be asked about, and its answers as checked edits. All of it runs in the worker."""

import dataclasses
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from healbot.diagnostics import Diagnostic
from healbot.fixes.engine import fix_from_text
from healbot.fixes.fix import Fix
from healbot.fixes.plan import DeclinedError
from healbot.fixes.target import Target
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.gates.detection import Inspector
from healbot.llm.answer import Answer
from healbot.llm.excerpts import NEAR_LINES, Excerpt, Excerpts
from healbot.llm.splice import spliced
from healbot.model import Violation
from healbot.syntax.edits import OffsetMap, Span
from healbot.syntax.generated import is_generated

SUMMARY = "apply the model's edit"


class Site(NamedTuple):
    """A statement that holds violations."""

    key: int  # where it starts in the assignment's text, so that it is known again after other edits
    violations: tuple[Violation, ...]
    excerpts: tuple[Excerpt, ...]  # for the first try and the second. Fewer where the code may not be sent
    withheld: str = ""  # why it has none


class Sites(NamedTuple):
    sites: list[Site]
    imports: tuple[str, ...]


def find_sites(inspector: Inspector, assignment: Assignment, attempt: Attempt, secrets: frozenset[str]) -> Sites:
    """A missing pattern has no place, and so no site."""
    file, offsets = Excerpts(assignment.path, attempt.text, secrets), _offsets(assignment, attempt)
    by_statement: dict[Span | None, list[Violation]] = defaultdict(list)
    for violation in attempt.remaining:
        if violation.kind != "required":
            by_statement[file.statement(violation.start, violation.end)].append(violation)
    is_broken = bool(file.source and file.source.errors)
    unfit = "the file is generated" if is_generated(attempt.text) else "the file does not parse" * is_broken

    def site(statement: Span | None, violations: Sequence[Violation]) -> Site:
        site = Site(offsets.backward(statement[0] if statement else violations[0].start), tuple(violations), ())
        if unfit:
            return site._replace(withheld=unfit)
        if statement is None:
            return site._replace(withheld="its line is too long")
        if file.is_near_secret(statement):
            return site._replace(withheld=f"what looks like a secret lies within {NEAR_LINES} lines of it")
        function = file.function(statement)
        second = statement if file.is_near_secret(function) else function
        return site._replace(excerpts=(file.at(statement), file.at(second)))

    return Sites([site(*each) for each in by_statement.items()], file.imports)


def within(excerpt: Excerpt, violations: Sequence[Violation], site: Site) -> list[Violation]:
    """The site's violations, and then the others in this code."""
    (start, end), own = excerpt.span, site.violations
    placed = (each for each in violations if each.kind != "required" and start <= each.start < end)
    return [*own, *(each for each in placed if each not in own)]


def with_answer(
    inspector: Inspector, assignment: Assignment, attempt: Attempt, site: Site, excerpt: Excerpt, answer: Answer
) -> Attempt:
    """The attempt with one more edit, which has errors if the checks reject it."""
    target = inspector.target(assignment, attempt.text, within(excerpt, attempt.remaining, site), "model")
    fix = answer_fix(target, excerpt, answer)
    if not fix.edits:
        return inspector.extend(assignment, attempt, Fix(diagnostics=fix.diagnostics + fix.declined))
    # An edit may clear a finding from outside its statement, and only the linter can say that it did not.
    others = tuple(each for each in attempt.remaining if not (assignment.is_finding and each in site.violations))
    edited = inspector.extend(assignment, dataclasses.replace(attempt, remaining=others), fix)
    placed = [each for each in attempt.remaining if each.kind != "required"]
    if not assignment.is_finding and sum(each.kind != "required" for each in edited.remaining) >= len(placed):
        still = Diagnostic("still-violates", "rejected", "the edited code still breaks the rule", assignment.path)
        return edited if edited.errors else dataclasses.replace(edited, fix=edited.fix.with_diagnostics(still))
    return inspector.judge(assignment, attempt, edited)


def answer_fix(target: Target, excerpt: Excerpt, answer: Answer) -> Fix:
    try:
        text = spliced(target, Excerpts(target.path, target.text), excerpt, answer)
    except DeclinedError as error:
        return Fix(declined=(Diagnostic(error.code, "rejected", str(error), target.path),))
    return fix_from_text(target, text, SUMMARY)


def _offsets(assignment: Assignment, attempt: Attempt) -> OffsetMap:
    return OffsetMap(attempt.fix.edits.get(assignment.path, ()))
