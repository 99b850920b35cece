"""Where commands run: in the job's checkout, which has the dependencies, with the head's files put in for a while."""

import contextlib
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from healbot.action.code import Code
from healbot.action.context import GitHub
from healbot.errors import HealbotError
from healbot.heal.job import Stage
from healbot.model import Contracts
from healbot.repo.job.checkout import tracked_files
from healbot.repo.job.overlay import overlay
from healbot.repo.job.restore import restoring
from healbot.repo.tree import Tree

_CONTRACT_TEST = re.compile(r"contract.*(test|spec)|(test|spec).*contract", re.IGNORECASE)


@contextlib.contextmanager
def checkout_stage(github: GitHub, code: Code, contracts: Contracts) -> Iterator[Stage]:
    """The checkout is not touched, or even listed, unless a command runs."""
    workspace = github.runner.workspace

    @cache
    def head_files() -> dict[str, bytes | None]:
        # The rules and their tests stay as the failed check had them, even if they are newer than the head.
        checks = {*contracts.files, *contracts.tests}
        differing = _differing(workspace, code)
        kept = {path for path in differing if path in checks or _CONTRACT_TEST.search(path)} - code.own_changes
        stack.enter_context(restoring(workspace, github.remote.folder))
        return {path: code.tree.read(path) for path in differing - kept}

    def stage(edits: Mapping[str, bytes]) -> contextlib.AbstractContextManager[Path]:
        return overlay(workspace, {**head_files(), **edits})

    with contextlib.ExitStack() as stack:
        yield stage


def _differing(workspace: Path, code: Code) -> set[str]:
    """The checkout may be a merge commit or the default branch. Where git is missing, it is a plain folder."""
    if tracked := tracked_files(workspace):
        return {path for path in {*tracked, *code.entries} if tracked.get(path) != code.entries.get(path)}
    folder = Tree(workspace, ())
    if not any(folder.read(path) for path in code.tree.paths):
        raise HealbotError(
            "test-command and verify-command run in the job's checkout, and there is none at the root of the "
            "workspace. Add actions/checkout before this step, without its `path` input."
        )
    return {path for path in code.tree.paths if folder.read(path) != code.tree.read(path)}
