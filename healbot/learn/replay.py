"""Replays a history, oldest commit first, on the store."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from datetime import date

from healbot.detectors.scan import Scanner
from healbot.learn.extract.observe import FileChange, Observed, Observer
from healbot.learn.teach import changes_from
from healbot.model import Contracts, PatternChange
from healbot.patterns.identity import digest
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Store
from healbot.process import Crashed, TimedOut, Worker
from healbot.repo.history import Commit, Edited, History
from healbot.settings import Settings

LARGEST_FILE = 1024 * 1024
MOST_FILES = 2000
_MOST_BYTES = 32 * 1024 * 1024

Marks = Mapping[str, list[str]]


@dataclass
class Replay:
    store: Store
    # For each rule, a digest of each commit's fixes. Unlike a commit's id, it survives a rebase.
    marks: dict[str, list[str]]
    changes: list[PatternChange] = field(default_factory=list)
    commits: int = 0
    fixes: int = 0  # those not seen in an earlier run
    skipped: Counter[tuple[str, str]] = field(default_factory=Counter)  # by what it was, and why


def replay(
    history: History,
    contracts: Contracts,
    store: Store,
    settings: Settings,
    marks: Marks,
    today: date,
    progress: Callable[[int, int], None],
) -> Replay:
    scanner = Scanner(contracts, settings)
    done = Replay(store, {rule_id: list(seen) for rule_id, seen in marks.items()})
    covered: dict[str, bool] = {}

    def in_scope(path: str) -> bool:
        if path not in covered:
            covered[path] = any(scanner.covers(rule, path) for rule in contracts.rules)
        return covered[path]

    def learn(request: tuple[Observed, Store]) -> list[PatternChange]:
        return changes_from(request[0], contracts, request[1], settings)

    with Worker(Observer(scanner, contracts).observe) as observer, Worker(learn) as learner:
        for commit in history.commits():
            done.commits += 1
            progress(done.commits, len(history.shas))
            if changes := _changes_of(history, commit, in_scope, done.skipped):
                try:
                    _take(done, observer.call(changes, settings.discovery_timeout), learner, settings, today)
                except (TimedOut, Crashed):
                    done.skipped["commit", "past discovery-timeout"] += 1
                except RecursionError:
                    done.skipped["commit", "with code nested too deeply"] += 1
    return done


def _take(
    done: Replay,
    observed: Observed,
    learner: Worker[tuple[Observed, Store], list[PatternChange]],
    settings: Settings,
    today: date,
) -> None:
    done.skipped.update({("violation", cause): count for cause, count in observed.skipped.items()})
    fresh = {rule_id: mark for rule_id, mark in _marks_of(observed).items() if mark not in done.marks.get(rule_id, ())}
    observed.fixes = [fix for fix in observed.fixes if fix.violation.rule_id in fresh]
    for change in learner.call((observed, done.store), settings.discovery_timeout) if fresh else ():
        done.store = apply_change(done.store, change, today)
        done.changes.append(change)
    done.fixes += len(observed.fixes)
    for rule_id, mark in fresh.items():
        done.marks.setdefault(rule_id, []).append(mark)


def _marks_of(observed: Observed) -> dict[str, str]:
    shown: dict[str, list[tuple[str, ...]]] = {}
    for violation, example, _ in observed.fixes:
        shown.setdefault(violation.rule_id, []).append((example.file, example.before, example.after))
    return {rule_id: digest(sorted(fixes)) for rule_id, fixes in shown.items()}


def _changes_of(
    history: History, commit: Commit, in_scope: Callable[[str], bool], skipped: Counter[tuple[str, str]]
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
