"""Heals a working tree, and updates the state files in it."""

import dataclasses
from collections.abc import Callable, Iterator, Sequence
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from healbot.commands.check import paths_under, require_rules
from healbot.contracts.load import load_contracts
from healbot.contracts.scope import in_scope
from healbot.errors import HealbotError
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.llm.memory import MEMO_PREFIX
from healbot.llm.session import Session, open_session
from healbot.model import HealRun, Result, Unit
from healbot.monitor.checks import check_of
from healbot.monitor.conditions import LOCAL
from healbot.monitor.issues import Monitor
from healbot.monitor.tracking.follow import follow
from healbot.repo.tree import Tree, working_tree
from healbot.repo.working.lock import exclusive
from healbot.repo.working.undo_log import ChangedFile
from healbot.repo.working.worktree import HeldFilesError, Worktree
from healbot.reports.input.sources import open_reports
from healbot.settings import Settings
from healbot.state.files import state_paths
from healbot.state.local import load_state, save_state
from healbot.state.operations import Memo, Operation, StateChange

# Each pass runs the tests again, so a tree that keeps changing has to end the run.
_PASSES = 4


def heal_working_tree(
    root: Path,
    settings: Settings,
    now: datetime,
    stdin: BinaryIO | None = None,
    apply_suggestions: bool = False,
    progress: Callable[[int, int], None] | None = None,
    places: Sequence[Path] = (),
    rule_ids: Sequence[str] = (),
    model_key: str = "",
) -> HealRun:
    """`places` are the absolute files or folders to heal, and `rule_ids` the rules. With none, all are."""
    # Read before the lock is taken, since a `healbot check` at the other end of the pipe would wait for it.
    reports = open_reports(settings.report, root, stdin) if settings.report else None
    warnings: list[str] = []
    monitors: list[Monitor] = []  # as each pass found it

    model: Session | None = None

    def job_for(tree: Tree) -> Job:
        nonlocal model
        contracts = load_contracts(tree, settings)
        require_rules(rule_ids, contracts, settings)
        paths = paths_under(tree, places) if places else None
        state = load_state(root, settings, now)
        warnings.extend(state.warnings)
        model = model or open_session(settings, model_key, state.memos(MEMO_PREFIX), now.date())
        monitors.append(state.monitor)
        job = Job(
            settings,
            tree,
            contracts,
            state.store,
            reports=reports,
            model=model,
            paths=None if paths is None else frozenset(paths),
            rule_ids=frozenset(rule_ids),
            recheck=state.open_units(LOCAL),
            apply_suggestions=apply_suggestions,
            separates_edits=False,
            progress=progress,
        )
        if settings.fix != "new":
            return job
        from healbot.repo.merge_base import MergeBase  # GitPython is slow to import

        base = MergeBase(root)
        return dataclasses.replace(job, base=base.read, removed=base.removed)

    if settings.dry_run:
        run = heal(job_for(working_tree(root)))
    else:
        with exclusive(root, warnings.append) as log_folder:
            job, run = _heal_and_apply(root, log_folder, job_for)
            warnings += _save(job, run, monitors[-1], now)
    return dataclasses.replace(run, warnings=tuple(dict.fromkeys([*run.warnings, *warnings])))


def work_remains(run: HealRun) -> bool:
    return any(result.outcome != "fixed" and result.reason != "preexisting" for result in run.results)


def _heal_and_apply(root: Path, log_folder: Path, job_for: Callable[[Tree], Job]) -> tuple[Job, HealRun]:
    """When a file turns out to be unwritable, the heal starts over, so that the other fixes are proven without it."""
    held: dict[str, str] = {}
    changed: list[ChangedFile] = []
    try:
        for _ in range(_PASSES):
            tree = working_tree(root)
            worktree = Worktree(tree, log_folder, held, changed)
            job = dataclasses.replace(job_for(tree), stage=worktree.stage, held=worktree.held)
            try:
                run = heal(job)
                worktree.apply({path: content for change in run.changes for path, content in change.files.items()})
            except HeldFilesError as error:
                held |= error.held
            else:
                return job, _with_unseen(_with_changed(run, changed), job, changed)
        raise HealbotError(
            f"Files kept changing or could not be written in {_PASSES} passes, so no fix was applied. The last: "
            f"{[*held.values()][-1]} If a command rewrites source files, give healbot one that only checks them."
        )
    except BaseException as error:
        for file in changed:
            error.add_note(str(file))
        raise


def _with_changed(run: HealRun, changed: Sequence[ChangedFile]) -> HealRun:
    """A file that was saved with a trial edit in it may scan as clean, and still needs a person."""
    told = {result.file for result in run.results if result.outcome == "escalated"}
    untold = (file for file in changed if file.had_edit and file.path not in told)
    results = [Result(None, file.path, "escalated", "The file changed", "needs_review", str(file)) for file in untold]
    return dataclasses.replace(run, results=(*run.results, *results), warnings=(*run.warnings, *map(str, changed)))


def _with_unseen(run: HealRun, job: Job, changed: Sequence[ChangedFile]) -> HealRun:
    """An open issue stays open if its file may hold a trial edit, or lies outside a sparse checkout."""
    outside = job.tree.outside_checkout
    unseen = outside | {file.path for file in changed if file.had_edit}

    def is_unseen(unit: Unit) -> bool:
        if unit.file:
            return unit.file in unseen
        return any(in_scope(scope, path) for scope in _required_scopes(job, unit.rule_id) for path in unseen)

    firing = run.firing | frozenset(filter(is_unseen, job.recheck))
    # A contract may lie outside too, and its rule then only seems to have been removed.
    lacks_rule = any(unit.rule_id not in run.checked_rules for unit in job.recheck)
    return dataclasses.replace(run, firing=firing, complete=run.complete and not (outside and lacks_rule))


def _required_scopes(job: Job, rule_id: str) -> Iterator[tuple[str, ...]]:
    for rule in job.contracts.rules:
        yield from (pattern.scope or rule.scope for pattern in rule.required if rule.id == rule_id)


def _save(job: Job, run: HealRun, monitor: Monitor, now: datetime) -> list[str]:
    # Written afresh, such a file would replace all that the tracked one holds.
    if outside := job.tree.outside_checkout.intersection(state_paths(job.settings)):
        return [f"State was not saved: {min(outside)} is outside the sparse checkout. Add its folder to the checkout."]
    # Under `fix: new`, what the merge base has too is left alone, and is still open.
    standing = job.recheck.intersection(result.unit for result in run.results if result.reason == "preexisting")
    check = check_of(dataclasses.replace(run, firing=run.firing | standing), LOCAL, True, job.contracts.rules)
    changes: list[StateChange] = [*run.pattern_changes, follow(check, run, monitor, job.tree)]
    changes += [Memo(*pair) for pair in job.model.memory.changes.items()] if job.model else []
    return save_state(job.tree.root, job.settings, [Operation(None, change) for change in changes], now)
