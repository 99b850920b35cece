"""Replays a history, oldest commit first, on the store."""

from collections import Counter
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from datetime import date

from healbot.detectors.build import Detectors
from healbot.learn.commits import changes_by_commit
from healbot.learn.extract.observe import Observed, Observer
from healbot.learn.select.trial import Trials
from healbot.learn.teach import changes_from
from healbot.model import Contracts, PatternChange
from healbot.patterns.identity import digest
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Store
from healbot.process import Crashed, TimedOut, Worker
from healbot.repo.history import History
from healbot.settings import Settings

Marks = Mapping[str, list[str]]

_CRASHES = {"RecursionError": "with code nested too deeply", "MemoryError": "that took too much memory"}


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
    detectors: Detectors,
    contracts: Contracts,
    store: Store,
    settings: Settings,
    marks: Marks,
    today: date,
    progress: Callable[[int, int], None],
) -> Replay:
    done = Replay(store, {rule_id: list(seen) for rule_id, seen in marks.items()})
    trials: dict[Hashable, Trials] = {}

    def learn(request: tuple[Observed, Store]) -> list[PatternChange]:
        return changes_from(request[0], contracts, request[1], settings, trials)

    with Worker(Observer(detectors.scanner, contracts).observe) as observer, Worker(learn) as learner:
        for changes in changes_by_commit(history, detectors, contracts, done.skipped):
            done.commits += 1
            progress(done.commits, len(history.shas))
            if changes:
                try:
                    _take(done, observer.call(changes, settings.discovery_timeout), learner, settings, today)
                except TimedOut:
                    done.skipped["commit", "past discovery-timeout"] += 1
                except Crashed as crash:
                    done.skipped["commit", _CRASHES.get(str(crash), "whose reading crashed")] += 1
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
    for violation, example, *_ in observed.fixes:
        shown.setdefault(violation.rule_id, []).append((example.file, example.before, example.after))
    return {rule_id: digest(sorted(fixes)) for rule_id, fixes in shown.items()}
