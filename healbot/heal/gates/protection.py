"""Gate 1: the files that healbot never edits."""

import posixpath

from healbot.contracts.scope import in_scope
from healbot.heal.job import Job


def why_protected(job: Job, path: str) -> str | None:
    """What the file is, if that protects it."""
    # Some file systems ignore case.
    lower = path.lower()

    def under(*places: str) -> bool:
        return any(f"{lower}/".startswith(f"{posixpath.normpath(place).lower()}/") for place in places)

    if under(*job.contracts.files):
        return "a contract"
    if under(*job.contracts.tests) or any(in_scope((test,), path) for test in job.contracts.tests):
        return "a test that a contract names"
    if under(".specflow", job.settings.patterns_file, job.settings.monitor_dir):
        return "one of healbot's own files"
    if under(".github/workflows"):
        return "a workflow"
    if ".git" in lower.split("/"):
        return "a part of git's own folder"
    full = job.tree.root.resolve() / path
    return "a symlink, or behind one" if full.resolve() != full else None
