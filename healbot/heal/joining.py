"""Joins the fixes of files that must change together, and decides whether each fix is applied or only suggested."""

import dataclasses
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from healbot.contracts.scope import in_scope
from healbot.diagnostics import Diagnostic
from healbot.fixes.engine import check_fix
from healbot.fixes.fix import Fix
from healbot.heal.assignment import Assignment
from healbot.heal.gates.detection import Inspector
from healbot.heal.job import Job
from healbot.heal.state import UnitState
from healbot.heal.worker import TimeoutWorker
from healbot.model import Origin, Unit


@dataclass(frozen=True, eq=False)
class JointFix:
    """A fix with the units that it is for: usually one, or several files of a rule that must change together."""

    states: tuple[UnitState, ...]
    fix: Fix

    @property
    def is_applied(self) -> bool:
        return self.fix.applicability == "safe" or all(state.is_accepted for state in self.states)

    def diagnostics_of(self, state: UnitState) -> tuple[Diagnostic, ...]:
        """Those about the unit's file, or else the one that says which other file holds it back."""
        found = self.fix.diagnostics
        own = tuple(each for each in found if each.path == state.path)
        worst = [each for each in found if each.applicability == self.fix.applicability != "safe"]
        if not worst or any(each.path == state.path for each in worst):
            return own
        held = "needs review" if self.fix.applicability == "needs_review" else "cannot be made"
        why = f"every use must move together, and the edit of {worst[0].path} {held}"
        return (*own, Diagnostic("moves-together", self.fix.applicability, why, state.path))


def join(job: Job, worker: TimeoutWorker, states: Sequence[UnitState], broken: Sequence[Unit]) -> list[JointFix]:
    """One fix for each group of these units, with all that the checks and the settings say about it."""
    joined = []
    for group in _groups(states):
        fixes = [state.latest.fix for state in group]
        fix = Fix(
            {path: edits for each in fixes for path, edits in each.edits.items()},
            fixes[0].summary,
            tuple(diagnostic for each in fixes for diagnostic in each.diagnostics),
        )
        if len(group) > 1 and any(diagnostic.related for diagnostic in fix.diagnostics):
            fix = worker.run(_checked_together, [(s.assignment, s.latest.origin or "hint") for s in group], fix)
        policy = (diagnostic for state in group for diagnostic in _policy(job, state))
        joined.append(JointFix(group, fix.with_diagnostics(*policy, *_left_behind(job, group, broken))))
    return joined


def _groups(states: Sequence[UnitState]) -> list[tuple[UnitState, ...]]:
    by_unit = {state.assignment.unit: state for state in states}
    groups = {state: [state] for state in states}
    moving: dict[str, UnitState] = {}
    for state in states:
        paths = {path for diagnostic in state.latest.fix.diagnostics for path in diagnostic.related}
        partners = [by_unit[unit] for path in sorted(paths) if (unit := Unit(state.rule.id, path)) in by_unit]
        partners += [moving.setdefault(state.rule.id, state)] if state.moves_whole_scope else []
        for partner in partners:
            smaller, larger = sorted((groups[state], groups[partner]), key=len)
            if smaller is not larger:
                larger += smaller
                groups |= dict.fromkeys(smaller, larger)
    return [tuple(group) for group in {id(group): group for group in groups.values()}.values()]


def _checked_together(inspector: Inspector, members: Sequence[tuple[Assignment, Origin]], fix: Fix) -> Fix:
    """What one file's checks held against it may be resolved by the edits of the others."""
    targets = {each.path: inspector.target(each, each.text, each.violations, origin) for each, origin in members}
    settled = tuple(diagnostic for diagnostic in fix.diagnostics if not diagnostic.related)
    return check_fix(dataclasses.replace(fix, diagnostics=settled), targets)


def _policy(job: Job, state: UnitState) -> Iterator[Diagnostic]:
    for pattern in (each.pattern for each in state.guidance if each.pattern and each.pattern.tier == "silver"):
        why = (
            f"pattern {pattern.id} has not yet succeeded often enough to be trusted (silver, {pattern.confidence:.2f})"
        )
        yield Diagnostic("untrusted-source", "needs_review", why, state.path)
    if not state.found.violations[0].is_repeatable:
        why = "its finding comes from a saved report, so the tool cannot be asked whether it is gone"
        yield Diagnostic("unproven", "needs_review", why, state.path)
    if state.left:
        yield Diagnostic("partial-fix", "needs_review", "it covers only some of the file's matches", state.path)
    if job.settings.rules.get(state.rule.id) == "suggest":
        yield Diagnostic("capped-rule", "needs_review", f"the settings cap {state.rule.id} at `suggest`", state.path)


def _left_behind(job: Job, group: Sequence[UnitState], broken: Sequence[Unit]) -> Iterator[Diagnostic]:
    """A recipe moves every use in the rule's scope, or none."""
    if not any(state.moves_whole_scope for state in group):
        return
    whole = {state.path for state in group if not state.left and not state.assignment.excluded}
    rule = group[0].rule
    unseen = sorted(path for path in job.tree.outside_checkout if in_scope(rule.scope, path))
    violating = (unit.file for unit in broken if unit.rule_id == rule.id and unit.file)
    if behind := next((path for path in (*violating, *unseen) if path not in whole), None):
        why = f"every use must move together, and {behind} cannot"
        yield from (Diagnostic("moves-together", "rejected", why, state.path) for state in group)
