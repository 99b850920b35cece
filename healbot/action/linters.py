"""What linters need in the Action, where the code is a copy from git and the tools are in the job's workspace."""

import dataclasses
import glob
from collections.abc import Callable, Sequence
from pathlib import Path

from msgspec.structs import replace

from healbot.detectors.linters.run import Linters
from healbot.detectors.linters.versions import VersionLinter, link_installed
from healbot.heal.job import Job
from healbot.learn.extract.observe import FileChange
from healbot.learn.findings import with_findings, with_package_findings
from healbot.settings import Linter


def prepare_linters(job: Job, workspace: Path, is_fork: bool) -> Job:
    """Links the workspace's installed packages into the job's tree, and keeps the linters that may run."""
    linters = tuple(_with_report(each, workspace) for each in job.settings.linters)
    job = dataclasses.replace(job, settings=replace(job.settings, linters=linters))
    if is_fork:  # a linter's settings and plugins are code
        return without_linters(job, lambda each: not each.report, "a fork's code is never run")
    if linters:
        link_installed(workspace, job.tree)
    return job


def without_linters(job: Job, is_left_out: Callable[[Linter], bool], cause: str) -> Job:
    """The warning makes the run an incomplete one, so that the monitor resolves none of their findings."""
    kept = tuple(each for each in job.settings.linters if not is_left_out(each))
    if not (names := dict.fromkeys(each.name for each in job.settings.linters if each not in kept)):
        return job
    warnings = (*job.contracts.warnings, f"Not checked by {', '.join(names)}, since {cause}.")
    contracts = dataclasses.replace(job.contracts, warnings=warnings)
    return dataclasses.replace(job, contracts=contracts, settings=replace(job.settings, linters=kept))


def _with_report(linter: Linter, workspace: Path) -> Linter:
    """A saved report is usually no file of the commit: an earlier step wrote or downloaded it."""
    if linter.report and glob.glob(linter.report, root_dir=workspace, recursive=True):  # noqa: PTH207
        return replace(linter, report=str(Path(glob.escape(str(workspace)), linter.report)))
    return linter


def linted(linters: Linters, changes: Sequence[FileChange]) -> list[FileChange]:
    """These changes, which led to the linters' tree, with the findings before and after."""
    with VersionLinter(linters) as linter:
        [completed] = with_findings(linter, [changes])
        if not any(linter.compiles(change.path) for change in changes):
            return completed
        sources = {path: linters.tree.read(path) or b"" for path in linters.tree.paths if linter.compiles(path)}
        return with_package_findings(linter, completed, sources) or completed
