"""Adds to each changed file the linters' findings in its old and new text."""

from collections import Counter
from collections.abc import Mapping, Sequence

from healbot.detectors.linters.findings import LinterError
from healbot.detectors.linters.versions import Findings, Version, VersionLinter
from healbot.learn.extract.observe import FileChange


def with_findings(linter: VersionLinter, commits: Sequence[Sequence[FileChange]]) -> list[list[FileChange]]:
    """For the linters that take single files. Each runs once for all these commits."""
    changes = [change for commit in commits for change in commit if linter.lints_alone(change.path)]
    versions = dict.fromkeys(Version(each.path, text) for each in changes for text in (each.before, each.after))
    found = linter.lint_files(versions) if versions else {}

    def completed(change: FileChange) -> FileChange:
        return _with(change, *(found.get(Version(change.path, text)) for text in (change.before, change.after)))

    return [list(map(completed, commit)) for commit in commits]


def with_package_findings(
    linter: VersionLinter, changes: Sequence[FileChange], sources: Mapping[str, bytes]
) -> list[FileChange] | None:
    """For the linters that compile. `sources` are their files after the commit. None if either side does not build."""
    compiled = [change for change in changes if linter.compiles(change.path)]
    try:
        old = linter.lint_sources({**sources, **{each.path: each.before.encode() for each in compiled}})
        if not any(finding.file == change.path for finding in old or () for change in compiled):
            return None if old is None else list(changes)
        new = linter.lint_sources({**sources, **{each.path: each.after.encode() for each in compiled}})
    except LinterError:
        # Old code may not load with today's manifests. If the linter itself is at fault, this raises again.
        linter.lint_today()
        return None
    if old is None or new is None:
        return None
    return [_with(each, *([v for v in side if v.file == each.path] for side in (old, new))) for each in changes]


def _with(change: FileChange, old: Findings, new: Findings) -> FileChange:
    """Only rules that now fire less often can teach anything."""
    if not old or new is None:
        return change
    fewer = Counter(each.rule_id for each in old) - Counter(each.rule_id for each in new)
    return change._replace(
        old_findings=(*change.old_findings, *(each for each in old if each.rule_id in fewer)),
        new_findings=(*change.new_findings, *(each for each in new if each.rule_id in fewer)),
    )
