"""Where commands run: in the job's checkout, which has the dependencies, with the head's files put in for a while."""

import contextlib
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path

from healbot.action.code import Code
from healbot.action.context import GitHub
from healbot.heal.job import Stage
from healbot.heal.stage import overlay
from healbot.repo.checkout import tracked_files
from healbot.repo.restore import restoring


@contextlib.contextmanager
def checkout_stage(github: GitHub, code: Code) -> Iterator[Stage]:
    """The checkout is not touched, or even listed, unless a command runs."""
    workspace = github.runner.workspace

    @cache
    def prepare() -> tuple[Path, dict[str, bytes | None]]:
        if not (tracked := tracked_files(workspace)):
            return code.tree.root, {}
        stack.enter_context(restoring(workspace, github.remote.folder))
        # The checkout may be a merge commit or the default branch.
        differing = (path for path in {*tracked, *code.entries} if tracked.get(path) != code.entries.get(path))
        return workspace, {path: code.tree.read(path) for path in differing}

    def stage(edits: Mapping[str, bytes]) -> contextlib.AbstractContextManager[Path]:
        root, head = prepare()
        return overlay(root, {**head, **edits})

    with contextlib.ExitStack() as stack:
        yield stage
