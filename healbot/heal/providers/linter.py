"""The fixes that a linter gives with its findings."""

import re
from collections.abc import Callable, Iterator, Sequence

from healbot.diagnostics import Diagnostic
from healbot.fixes.engine import fix_from_edits
from healbot.fixes.fix import Fix
from healbot.heal.assignment import Assignment, Attempt
from healbot.heal.gates.detection import Inspector
from healbot.heal.providers.provider import next_round
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import LinterFix, Violation
from healbot.syntax.edits import Edit, Lines


class LinterProvider:
    """Offers either the fixes that the linter marks as safe, or its others."""

    def __init__(self, worker: TimeoutWorker, state: UnitState, is_safe: bool) -> None:
        self._worker, self._state, self._is_safe = worker, state, is_safe
        self._attempts: dict[tuple[str, tuple[Violation, ...]], Attempt] = {}
        self._started: Callable[[], Attempt] | None = None
        self.is_guidance = self._fits(state.assignment.violations)

    def start(self) -> None:
        """Have the first attempt made beside those of other files. Only for a unit's first provider."""
        self._started = self._submit() if self.is_guidance else None

    def attempts(self) -> Iterator[Attempt]:
        state, previous = self._state, self._state.latest
        if not self._fits(previous.remaining):
            return
        key = (previous.text, previous.remaining)
        if key not in self._attempts:
            answer, self._started = self._started or self._submit(), None
            self._attempts[key] = answer()
            state.declined += self._attempts[key].fix.declined
        if self._attempts[key].text != previous.text:
            yield self._attempts[key]

    def _submit(self) -> Callable[[], Attempt]:
        return self._worker.submit(_attempt, self._state.assignment, self._state.latest, self._is_safe)

    def _fits(self, findings: Sequence[Violation]) -> bool:
        return any(fix.is_safe == self._is_safe for finding in findings for fix in finding.edits)


def _attempt(inspector: Inspector, assignment: Assignment, previous: Attempt, is_safe: bool) -> Attempt:
    fix = linter_fix(inspector, assignment, previous.text, previous.remaining, is_safe)
    if not is_safe:
        why = f"{_linter_of(previous.remaining[0])} does not mark its fix as safe"
        fix = fix.with_diagnostics(Diagnostic("untrusted-source", "needs_review", why, assignment.path))
    return inspector.judge(assignment, previous, inspector.extend(assignment, next_round(previous, "linter"), fix))


def linter_fix(
    inspector: Inspector, assignment: Assignment, text: str, findings: Sequence[Violation], is_safe: bool
) -> Fix:
    """The checked fix from these findings' own edits. Those that overlap others wait until the linter has run again."""
    lines = Lines(text)
    offered = (next((fix for fix in finding.edits if fix.is_safe == is_safe), None) for finding in findings)
    groups: list[list[Edit]] = []
    for edits in sorted({_fitted(lines, fix) for fix in offered if fix and fix.edits}):
        if not groups or edits[0].start > groups[-1][-1].end:
            groups.append(list(edits))
    target = inspector.target(assignment, text, findings, "linter")
    while True:
        fix = fix_from_edits(target, groups, f"apply {_linter_of(findings[0])}'s fix") if groups else Fix()
        # Each edit was made without the others in mind: two deletions may leave a block empty.
        if fix.applicability != "rejected" or len(groups) < 2:
            return fix
        groups = groups[: len(groups) // 2]


def _fitted(lines: Lines, fix: LinterFix) -> tuple[Edit, ...]:
    """The edits with the file's line ends. ESLint replaces a comment with a space, which must not end a line."""
    (start, end, new), *others = fix.edits
    if not others and new == " " and lines.text[start:end].strip() and end == lines.end(start):
        code = lines.text[lines.start(start) : start].rstrip()
        return (Edit(lines.start(start) + len(code), end if code else lines.after(end), ""),)
    return tuple(Edit(start, end, re.sub("\r?\n", lines.newline(start), new)) for start, end, new in fix.edits)


def _linter_of(finding: Violation) -> str:
    return finding.rule_id.partition("/")[0]
