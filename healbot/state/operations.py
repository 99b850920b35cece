"""A run's changes to the state, as values that can be replayed on any later state."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

from healbot.model import PatternChange
from healbot.monitor.checks import Observation
from healbot.monitor.issues import Monitor
from healbot.monitor.places import (
    DropPlace,
    MovePlace,
    RestoreTask,
    RevokeCredit,
    WithdrawTask,
    drop_place,
    move_place,
    restore_task,
    revoke_credit,
    withdraw_task,
)
from healbot.monitor.reconcile import record_check, without_lost
from healbot.monitor.trend import with_open_count
from healbot.patterns.scores import apply_change
from healbot.state.ledger import Verdict
from healbot.state.snapshot import State


@dataclass(frozen=True, slots=True)
class FixPr:
    number: int
    verdict: Verdict


@dataclass(frozen=True, slots=True)
class Memo:
    """A JSON value to remember until it is set to None."""

    key: str
    value: Any


MonitorChange = Observation | DropPlace | MovePlace | WithdrawTask | RestoreTask | RevokeCredit
StateChange = PatternChange | MonitorChange | FixPr | Memo


@dataclass(frozen=True, slots=True)
class Operation:
    id: str | None  # an id that was applied before is skipped
    change: StateChange


def apply_operations(state: State, operations: Iterable[Operation], now: datetime) -> State:
    store, monitor = state.store, state.monitor
    applied, memos, fix_prs = dict(state.ledger.applied), dict(state.ledger.memos), dict(state.ledger.fix_prs)
    for operation in operations:
        if operation.id in applied:
            continue
        change = operation.change
        if isinstance(change, PatternChange):
            store, took_effect = apply_change(store, change, now.date()), store.writable
        elif isinstance(change, Memo):
            took_effect = _put(memos, change.key, change.value)
        elif isinstance(change, FixPr):
            number = str(change.number)
            took_effect = fix_prs.get(number) != "merged" and _put(fix_prs, number, change.verdict)
        else:
            before, monitor = monitor, _change_monitor(monitor, change, now)
            took_effect = with_check_time_of(before, monitor) != before
            monitor = with_open_count(monitor, change.place, now.date()) if took_effect else monitor
        # Recording an id that changed nothing would cost a commit for every green run.
        if took_effect and operation.id is not None:
            applied[operation.id] = now.date().isoformat()
    return replace(state, store=store, monitor=monitor).with_ledger(applied=applied, memos=memos, fix_prs=fix_prs)


def with_check_time_of(earlier: Monitor, later: Monitor) -> Monitor:
    """`later` with the two keys that every check rewrites put back. What still differs is a real change."""
    kept = {key: earlier.document[key] for key in ("last_check", "resolved_since_last") if key in earlier.document}
    return replace(later, document=later.document | kept)


def _put(values: dict[str, Any], key: str, value: Any) -> bool:
    changed = bool(values.get(key) != value)
    if value is None:
        values.pop(key, None)
    else:
        values[key] = value
    return changed


def _change_monitor(monitor: Monitor, change: MonitorChange, now: datetime) -> Monitor:
    match change:
        case Observation():
            return record_check(without_lost(monitor, change.place, now), change, now)
        case DropPlace(place):
            return drop_place(without_lost(monitor, place, now), place, now)
        case MovePlace(place, target):
            return move_place(without_lost(monitor, place, now), place, target, now)
        case WithdrawTask(place, units):
            return withdraw_task(monitor, place, units)
        case RestoreTask():
            return restore_task(monitor, change)
        case RevokeCredit():
            return revoke_credit(monitor, change, now)
