"""Reads each commit of a history as changes to files, with what the linters find before and after."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from healbot.detectors.build import Detectors
from healbot.detectors.linters.versions import VersionLinter
from healbot.learn.extract.observe import FileChange
from healbot.learn.findings import with_findings, with_package_findings
from healbot.model import Contracts
from healbot.repo.history import Commit, Edited, History

LARGEST_FILE = 1024 * 1024
MOST_FILES = 2000
_MOST_BYTES = 32 * 1024 * 1024
# Characters of text for one run of a linter. Its report, which is held in memory, can be many times as large.
_LINTED_AT_ONCE = 4 * 1024 * 1024
# A linter that compiles needs two runs for each commit, so it reads only the latest ones.
COMMITS_COMPILED = 50

Skipped = Counter[tuple[str, str]]  # by what it was, and why
Read = tuple[str, list[FileChange]]  # a commit's id and its changes


def changes_by_commit(
    history: History, detectors: Detectors, contracts: Contracts, skipped: Skipped
) -> Iterator[list[FileChange]]:
    """One list for each commit, oldest first: its changes to the files that a rule or a linter covers."""
    scanner, linters = detectors
    has_rule = cache(lambda path: any(scanner.covers(rule, path) for rule in contracts.rules))
    in_scope = cache(lambda path: has_rule(path) or bool(linters and linters.covers(path)))
    commits = ((commit.sha, _changes_of(history, commit, in_scope, skipped)) for commit in history.commits())
    if linters is None:
        yield from (changes for _, changes in commits)
        return
    with VersionLinter(linters) as linter:
        for batch in _batches(commits):
            for (sha, _), linted in zip(batch, with_findings(linter, [each for _, each in batch]), strict=True):
                changes = _compiled(history, linter, sha, linted, skipped)
                yield [change for change in changes if change.old_findings or has_rule(change.path)]


def _batches(commits: Iterable[Read]) -> Iterator[list[Read]]:
    batch, size = [], 0
    for commit in commits:
        batch.append(commit)
        size += sum(len(change.before) + len(change.after) for change in commit[1])
        if size >= _LINTED_AT_ONCE:
            yield batch
            batch, size = [], 0
    yield batch


def _compiled(
    history: History, linter: VersionLinter, sha: str, changes: list[FileChange], skipped: Skipped
) -> list[FileChange]:
    if not any(linter.compiles(change.path) for change in changes):
        return changes
    if sha not in history.shas[-COMMITS_COMPILED:]:
        skipped["commit", f"before the last {COMMITS_COMPILED}, for a linter that compiles"] += 1
        return changes
    blobs = {path: blob for path, blob in history.blobs(sha).items() if linter.compiles(path)}
    sources = {path: history.read(blob) for path, blob in blobs.items() if history.size(blob) is not None}
    completed = with_package_findings(linter, changes, sources)
    if completed is None:
        skipped["commit", "that the linter cannot compile today"] += 1
    return completed or changes


def _changes_of(
    history: History, commit: Commit, in_scope: Callable[[str], bool], skipped: Skipped
) -> list[FileChange]:
    files = [file for file in commit.files if in_scope(file.path)]
    causes = {
        "merging others": commit.is_merge,
        "made by healbot": commit.is_own,
        f"editing over {MOST_FILES} files": len(files) > MOST_FILES,
    }
    if cause := next((cause for cause, holds in causes.items() if holds), None):
        skipped["commit", cause] += 1
        return []
    changes, size = [], 0
    for file in files:
        change = _read(history, file) if size < _MOST_BYTES else "past the first 32 MB of a commit"
        if isinstance(change, str):
            skipped["file", change] += 1
        else:
            changes.append(change)
            size += len(change.before)
    return changes


def _read(history: History, file: Edited) -> FileChange | str:
    """Both versions of the file, or why not."""
    sizes = [history.size(blob) for blob in (file.before, file.after)]
    if None in sizes:
        return "missing from this clone"
    if any(size and size > LARGEST_FILE for size in sizes):
        return "over 1 MB"
    try:
        before, after = (history.read(blob).decode("utf-8-sig") for blob in (file.before, file.after))
    except UnicodeDecodeError:
        return "binary or not UTF-8"
    return "binary or not UTF-8" if "\0" in before + after else FileChange(file.path, before, after)
