"""The files that healbot never edits, and the units that no fix is tried for."""

import posixpath

from healbot.contracts.scope import in_scope
from healbot.heal.assignment import Assignment
from healbot.heal.job import Job
from healbot.model import Reason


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


def why_not_edited(job: Job, assignment: Assignment) -> tuple[Reason, str] | None:
    """The reason and its explanation, where a unit is escalated without a round."""
    (rule_id, path), violations = assignment.unit, assignment.violations
    if assignment.is_finding and any(finding.line is None for finding in violations):
        return "no_guidance", "The linter does not say at which line this is, so it is not edited. Fix it by hand."
    if path is None:
        return "no_guidance", f"No file in the scope of {rule_id} has its required pattern. Add the code."
    if kind := why_protected(job, path):
        return "protected_path", f"{path} is {kind}, which is never edited. Fix it by hand."
    if path in job.held:
        return "protected_path", job.held[path]
    if job.settings.rules.get(rule_id) == "report":
        return "no_guidance", f"The settings cap {rule_id} at `report`. Fix it by hand."
    if any(finding.is_stale for finding in violations):
        return "not_reproduced", f"{path} has changed since the report was written. Run the tool again, then healbot."
    return None
