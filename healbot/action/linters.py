"""What linters need in the Action, where the code is a copy from git and the tools are in the job's workspace."""

import glob
from collections.abc import Sequence
from pathlib import Path

from msgspec.structs import replace

from healbot.action.context import GitHub
from healbot.action.places import Place
from healbot.detectors.linters.run import Linters
from healbot.detectors.linters.versions import VersionLinter, link_installed
from healbot.learn.extract.observe import FileChange
from healbot.learn.findings import with_findings, with_package_findings
from healbot.repo.tree import Tree
from healbot.settings import Linter, Settings


def prepare_linters(github: GitHub, place: Place, code: Tree, settings: Settings) -> Settings:
    """Links the workspace's installed packages into `code`, and gives the settings with the linters that may run."""
    workspace, linters = github.runner.workspace, settings.linters
    if place.fork and (names := dict.fromkeys(each.name for each in linters if not each.report)):
        # A linter's settings and plugins are code.
        github.warnings.append(
            f"This pull request is from a fork, whose code is never run. Not linted: {', '.join(names)}."
        )
        linters = tuple(each for each in linters if each.report)
    elif linters:
        link_installed(workspace, code)
    return replace(settings, linters=tuple(_with_report(each, workspace) for each in linters))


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
