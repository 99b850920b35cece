"""Runs the contracts' detectors on a unit's edited text: what is still broken, and whether anything new is.

It runs users' regexes with no deadline, so it is called only inside a worker process.
"""

import dataclasses
import functools
from collections import Counter
from collections.abc import Collection, Sequence

from healbot.detectors.scan import Scanner
from healbot.detectors.tracking import carried, outside_edited_statements, still_own
from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.vacuous import is_hollow
from healbot.fixes.fix import Fix
from healbot.fixes.target import Target
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.drafts import Draft
from healbot.heal.job import Job
from healbot.model import Origin, Violation
from healbot.syntax.edits import Edit
from healbot.syntax.registry import syntax_verdict


class Inspector:
    def __init__(self, job: Job, scanner: Scanner, violating: Collection[str]) -> None:
        self.job = job
        self._scanner = scanner
        self._violating = violating
        self.matches = functools.lru_cache(maxsize=8)(scanner.scan_text)
        self.missing = functools.lru_cache(maxsize=64)(scanner.missing)
        self.scope_paths = functools.cache(self._scope_paths)

    def target(self, assignment: Assignment, text: str, violations: Sequence[Violation], origin: Origin) -> Target:
        """What the engine needs to fix these violations, which belong to one rule."""
        index = (violations or assignment.violations)[0].rule_index
        rule, scope_paths = self.job.contracts.rules[index], functools.partial(self.scope_paths, index)
        return Target(assignment.path, text, rule, violations, self.job.tree, scope_paths, origin, self.job.is_verified)

    def in_draft(self, found: Assignment, draft: Draft) -> Assignment:
        """A contract's assignment in the file as other fixes have left it. It may have no violations any more."""
        own = self._remaining(found, draft.text, draft.edits)
        if not own:  # a match that has only moved under an ignore comment is not gone
            ignored = functools.partial(self._scanner.count_ignored, found.path, rule_id=found.unit.rule_id)
            own = found.violations if ignored(draft.text) > ignored(draft.original) else ()
            return dataclasses.replace(found, violations=tuple(map(_unplaced, own)), excluded=(), text=draft.text)
        mine = set(own)
        others = (each for each in self._matches_of(found, draft.text) if each not in mine)
        return dataclasses.replace(found, violations=own, excluded=tuple(others), text=draft.text)

    def extend(self, assignment: Assignment, attempt: Attempt, fix: Fix) -> Attempt:
        """The attempt with a further fix of its text. What a linter would still find is an estimate until it runs."""
        path, whole = assignment.path, attempt.fix.then(fix, assignment.path, attempt.text)
        if not (edits := fix.edits.get(path)):
            return dataclasses.replace(attempt, fix=whole)
        text = fix.applied_to(path, attempt.text)
        if assignment.is_finding:
            remaining = carried(outside_edited_statements(attempt.remaining, path, attempt.text, edits), edits)
        else:
            remaining = self._remaining(assignment, text, whole.edits[path])
        summaries = (*attempt.summaries, *filter(None, [fix.summary]))
        return dataclasses.replace(attempt, text=text, remaining=remaining, fix=whole, summaries=summaries)

    def judge(self, assignment: Assignment, previous: Attempt, attempt: Attempt) -> Attempt:
        """The attempt, rejected if it breaks a contract or is no step forward from the previous one."""
        if attempt.text == previous.text or attempt.errors:
            return attempt
        path, before, after = assignment.path, assignment.text, attempt.text
        found = []
        if broken := self._new_match(assignment, before, after) or self._lost_requirement(assignment, before, after):
            why = f"the edit breaks {broken.rule_id} ({broken.message})"
            found.append(Diagnostic("new-violation", "rejected", why, path))
        # A step towards a required pattern, such as its import, clears nothing yet.
        elif len(attempt.remaining) >= len(previous.remaining) and all(
            violation.kind not in ("required", "linter") for violation in previous.remaining
        ):
            found.append(Diagnostic("still-violates", "rejected", "the edited code still breaks the rule", path))
        is_parsed = syntax_verdict(path, before, after) == "ok"
        return dataclasses.replace(attempt, fix=attempt.fix.with_diagnostics(*found), is_parsed=is_parsed)

    def _remaining(self, assignment: Assignment, text: str, edits: Sequence[Edit]) -> tuple[Violation, ...]:
        """A required pattern that matches only a comment or an unused import is still missing."""
        path, required = assignment.path, [each for each in assignment.violations if each.kind == "required"]
        missing = {each.pattern for each in self.missing(path, text, assignment.slow_rules)} if required else set()
        return (
            *still_own(assignment.violations, assignment.excluded, self._matches_of(assignment, text), edits, text),
            *(v for v in required if v.pattern and (v.pattern in missing or is_hollow(path, text, v.pattern))),
        )

    def _matches_of(self, assignment: Assignment, text: str) -> list[Violation]:
        return self.matches(assignment.path, text, assignment.slow_rules, assignment.unit.rule_id)

    def _new_match(self, assignment: Assignment, before: str, after: str) -> Violation | None:
        skip = assignment.slow_rules | self._scanner.unaffected(assignment.path, before, after)
        allowed = Counter((v.rule_index, v.pattern) for v in self.matches(assignment.path, before, skip))
        for violation in self.matches(assignment.path, after, skip):
            allowed[violation.rule_index, violation.pattern] -= 1
            if allowed[violation.rule_index, violation.pattern] < 0:
                return violation
        return None

    def _lost_requirement(self, assignment: Assignment, before: str, after: str) -> Violation | None:
        lacked = {v.pattern for v in self.missing(assignment.path, before, assignment.slow_rules)}
        lost = (v for v in self.missing(assignment.path, after, assignment.slow_rules) if v.pattern not in lacked)
        return next((v for v in lost if self.job.settings.required == "every" or not self._met_elsewhere(v)), None)

    def _met_elsewhere(self, lost: Violation) -> bool:
        """Only a file that this run will not edit counts, since that edit could remove the pattern too."""
        untouched = (path for path in self.scope_paths(lost.rule_index) if path not in self._violating)
        return any(self.meets(lost, path, self.job.tree.read(path)) for path in untouched)

    def meets(self, required: Violation, path: str, content: bytes | None) -> bool:
        """Whether this content, at this path, has a required pattern."""

        def lacks(text: str) -> bool:
            return any(v.pattern == required.pattern for v in self.missing(path, text))

        # Only within the pattern's own scope does an empty file lack it.
        return content is not None and lacks("") and not lacks(as_text(content))

    def _scope_paths(self, rule_index: int) -> list[str]:
        rule = self.job.contracts.rules[rule_index]
        covered = (path for path in self.job.tree.paths if self._scanner.covers(rule, path))
        return [path for path in covered if not self._scanner.exempt(rule.id, path)]


def as_text(content: bytes) -> str:
    return content.decode("utf-8-sig", "replace")


def _unplaced(violation: Violation) -> Violation:
    return dataclasses.replace(violation, start=0, end=0)
