"""How patterns gain and lose confidence. Every function returns a new store."""

import dataclasses
from collections.abc import Mapping, Sequence
from datetime import date
from typing import Any

from healbot.model import NewPattern, PatternChange, Pending, Revision
from healbot.patterns.identity import digest, is_same
from healbot.patterns.store import TIERS, Pattern, Store, day_of

# The day up to which decay has been charged, so that no week is charged twice.
DECAY_KEY = "decayed_through"
# The record of a new pattern that no fix has confirmed.
UNTRIED = {"applied_count": 0, "success_count": 0}


def apply_change(store: Store, change: PatternChange, today: date) -> Store:
    """A change to a pattern that is gone, or to a store that could not be read, changes nothing."""
    if not store.writable:
        return store
    if isinstance(change, NewPattern):
        return _create(store, change, today)
    if isinstance(change, Pending):
        kept = {**store.pending, change.rule_id: list(change.examples)}
        return store.with_entries(pending_examples={rule: examples for rule, examples in kept.items() if examples})
    pattern = store.find(change.pattern_id)
    if pattern is None:
        return store
    if isinstance(change, Revision):
        dropped = {key for key, value in change.values.items() if value is None}
        return _replace(
            store, pattern, {k: v for k, v in {**pattern.fields, **change.values}.items() if k not in dropped}
        )
    return _score(store, pattern, change.success, today)


def decay(store: Store, today: date) -> Store:
    changes = []
    for pattern in store.patterns:
        entry = dict(pattern.fields)
        charged = _idle_weeks(store, pattern, day_of(entry.get(DECAY_KEY)))
        if (weeks := _idle_weeks(store, pattern, today) - charged) > 0:
            confidence = _moved(pattern, -abs(store.step("decay_rate_per_week")) * weeks)
            entry |= {"confidence": confidence, "tier": store.tier_for(confidence), DECAY_KEY: today.isoformat()}
        changes.append((pattern, entry))
    return _settle(store, changes, "confidence_below_threshold", today)


def _create(store: Store, new: NewPattern, today: date) -> Store:
    if any(is_same(pattern, new) for pattern in store.archived):
        return store
    if twin := next((pattern for pattern in store.patterns if is_same(pattern, new)), None):
        # Another run created it first, so this run's outcome, if it had one, is the pattern's second.
        entry = _entry(store, new, today)
        return _score(store, twin, bool(entry["success_count"]), today) if entry["applied_count"] else store
    if any(pattern.id == new.id for pattern in (*store.patterns, *store.archived)):
        new = dataclasses.replace(new, id=f"{new.id}-{digest([new.signature, new.template, new.extra])[:6]}")
    return with_new(store, [new], today)


def with_new(store: Store, patterns: Sequence[NewPattern], today: date) -> Store:
    """The store with these patterns, whose ids must be free."""
    entries = [_entry(store, new, today) for new in patterns]
    return store.with_entries(patterns=[*store.entries("patterns"), *entries]) if entries else store


def _entry(store: Store, new: NewPattern, today: date) -> dict[str, Any]:
    return {
        "id": new.id,
        "contract_rule": new.rule_id,
        "violation_signature": new.signature,
        "fix_strategy": new.strategy,
        "fix_template": dict(new.template),
        "confidence": store.step("new_pattern_start"),
        "tier": "silver",
        "applied_count": 1,
        "success_count": 1,
        "failure_count": 0,
        "last_applied": today.isoformat(),
        "created": today.isoformat(),
        **new.extra,
    }


def _score(store: Store, pattern: Pattern, success: bool, today: date) -> Store:
    confidence = _moved(pattern, store.step("on_success") if success else -abs(store.step("on_failure")))
    tier = store.tier_for(confidence)
    entry = {key: value for key, value in pattern.fields.items() if key != DECAY_KEY} | {
        "confidence": confidence,
        "tier": min(tier, pattern.tier, key=TIERS.index) if success else tier,
        "applied_count": pattern.applications + 1,
        "success_count": pattern.successes + success,
        "failure_count": pattern.failures + (not success),
        "last_applied": today.isoformat(),
    }
    return _settle(store, [(pattern, entry)], "repeated_failures", today)


def _moved(pattern: Pattern, step: float) -> float:
    return round(min(1.0, max(0.0, pattern.confidence + step)), 2)


def _idle_weeks(store: Store, pattern: Pattern, until: date | None) -> int:
    last = day_of(pattern.fields.get("last_applied"))
    if last is None or until is None:
        return 0
    return max(0, int((until - last).days - store.step("decay_after_days_unused")) // 7)


def _settle(store: Store, changes: Sequence[tuple[Pattern, dict[str, Any]]], archive_reason: str, today: date) -> Store:
    """Store these patterns' new values, in the archive where they are too low."""
    floor, stamp = store.step("archive_below"), {"archived_date": today.isoformat(), "archive_reason": archive_reason}
    moved = {id(pattern.fields): entry for pattern, entry in changes if entry != pattern.fields}
    low = {id(pattern.fields): entry | stamp for pattern, entry in changes if entry["confidence"] < floor}
    if not moved and not low:
        return store
    kept = [moved.get(id(old), old) for old in store.entries("patterns") if id(old) not in low]
    archive = {"archived_patterns": [*store.entries("archived_patterns"), *low.values()]} if low else {}
    return store.with_entries(patterns=kept, **archive)


def _replace(store: Store, pattern: Pattern, entry: Mapping[str, Any]) -> Store:
    return store.with_entries(patterns=[entry if old is pattern.fields else old for old in store.entries("patterns")])
