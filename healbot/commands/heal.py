"""Heals a working tree, and updates the state files in it."""

import dataclasses
import functools
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import BinaryIO

from healbot.contracts.load import load_contracts
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.model import HealRun
from healbot.monitor.checks import check_of
from healbot.monitor.conditions import LOCAL
from healbot.repo.overlay import overlay, write_files
from healbot.repo.tree import working_tree
from healbot.reports.input.sources import open_reports
from healbot.settings import Settings
from healbot.state.local import load_state, save_state
from healbot.state.operations import Operation


def heal_working_tree(
    root: Path,
    settings: Settings,
    now: datetime,
    stdin: BinaryIO | None = None,
    apply_suggestions: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> HealRun:
    tree = working_tree(root)
    contracts = load_contracts(tree, settings)
    state = load_state(root, settings, now)
    job = Job(
        settings,
        tree,
        contracts,
        state.store,
        reports=open_reports(settings.report, root, stdin) if settings.report else None,
        stage=None if settings.dry_run else functools.partial(overlay, root),
        recheck=state.open_units(LOCAL),
        apply_suggestions=apply_suggestions,
        progress=progress,
    )
    if settings.fix == "new":
        from healbot.repo.merge_base import MergeBase  # GitPython is slow to import

        base = MergeBase(root)
        job = dataclasses.replace(job, base=base.read, removed=base.removed)
    run = heal(job)
    warnings = [*run.warnings, *state.warnings]
    if not settings.dry_run:
        write_files(root, {path: content for change in run.changes for path, content in change.files.items()})
        changes = [*run.pattern_changes, check_of(run, LOCAL, delivered=True)]
        warnings += save_state(root, settings, [Operation(None, change) for change in changes], now)
    return dataclasses.replace(run, warnings=tuple(dict.fromkeys(warnings)))


def work_remains(run: HealRun) -> bool:
    return any(result.outcome != "fixed" and result.reason != "preexisting" for result in run.results)
