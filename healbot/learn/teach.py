"""Learns from one commit, or one update of a pull request."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Sequence
from datetime import date

from healbot.detectors.linters.rules import with_linter_rules
from healbot.detectors.scan import Scanner
from healbot.learn.extract.observe import FileChange, Observed, Observer
from healbot.learn.extract.reader import ObservedFix
from healbot.learn.select.trial import Trials
from healbot.learn.store.update import StoreUpdate, family_of
from healbot.model import Contracts, NewPattern, PatternChange, Score
from healbot.patterns import linter_fixes
from healbot.patterns.identity import free_id
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Store
from healbot.process import Crashed, TimedOut, Worker
from healbot.settings import Settings

__all__ = ["FileChange", "changes_from", "teach"]


def teach(
    scanner: Scanner,
    contracts: Contracts,
    store: Store,
    settings: Settings,
    changes: Sequence[FileChange],
    rule_ids: Collection[str] | None = None,
) -> list[PatternChange]:
    """The store's changes, in the order to apply them. Past `discovery-timeout` there are none."""

    def work(_: None) -> list[PatternChange]:
        return changes_from(Observer(scanner, contracts, rule_ids).observe(changes), contracts, store, settings)

    with Worker(work) as worker:
        try:
            return worker.call(None, settings.discovery_timeout)
        except (TimedOut, Crashed):
            return []


def changes_from(
    observed: Observed,
    contracts: Contracts,
    store: Store,
    settings: Settings,
    earlier: dict[Hashable, Trials] | None = None,
) -> list[PatternChange]:
    """Scores the patterns that were known, once each, and adds what is new. `earlier` is kept between commits."""
    earlier = {} if earlier is None else earlier
    topics: dict[tuple[int, str, str], list[ObservedFix]] = defaultdict(list)
    contracts, violations = with_linter_rules(contracts, (fix.violation for fix in observed.fixes))
    for fix, violation in zip(observed.fixes, violations, strict=True):
        topic = violation.rule_index, violation.signature, family_of(fix.example.file)
        topics[topic].append(fix._replace(violation=violation))
    changes: list[PatternChange] = []
    scores: dict[str, bool] = {}
    for (index, _, family), fixes in topics.items():
        trials = Trials(contracts.rules[index], fixes[0].violation, family)
        key = trials.rule.id, trials.rule.contract, trials.rule.line, trials.signature, trials.literal_tokens, family
        trials.recall(earlier.get(key, trials))
        earlier[key] = trials
        renamed: dict[str, str] = {}
        for change in StoreUpdate(trials, store, settings.disabled_patterns, fixes).changes():
            if isinstance(change, Score):
                name = renamed.get(change.pattern_id, change.pattern_id)
                scores[name] = scores.get(name, True) and change.success
                continue
            if isinstance(change, NewPattern):
                # Two patterns of one commit may have asked for the same id.
                renamed[change.id] = free_id(store, change.id, change.rule_id, change.template)
                change = dataclasses.replace(change, id=renamed[change.id])
            changes.append(change)
            store = apply_change(store, change, date.min)
    return [*changes, *(Score(name, success) for name, success in scores.items()), *_linter_records(observed, store)]


def _linter_records(observed: Observed, store: Store) -> Iterator[PatternChange]:
    """For each rule that has an unsafe fix, whether most of the commit's fixes are that one."""
    balance = Counter[str]()
    for fix in observed.fixes:
        if fix.like_linter is not None:
            balance[fix.violation.rule_id] += 1 if fix.like_linter else -1
    return filter(None, (linter_fixes.compared(store, rule_id, votes >= 0) for rule_id, votes in balance.items()))
