"""What happens to a place's issues without a check: its branch goes, it is merged, or its fix is taken back."""

from dataclasses import dataclass, replace
from datetime import date, datetime

from healbot.model import Unit
from healbot.monitor.conditions import condition_of, unit_of
from healbot.monitor.documents import Document, stamp
from healbot.monitor.issues import PRIORITIES, Monitor, is_in, without_task_id
from healbot.monitor.log import append_records, read_log
from healbot.monitor.reconcile import closed_tasks

NOT_TAKEN = "healbot's fix was not taken. Fix it by hand."


@dataclass(frozen=True, slots=True)
class DropPlace:
    """A deleted branch, or a pull request that was closed unmerged."""

    place: str


@dataclass(frozen=True, slots=True)
class MovePlace:
    """A merged pull request, after its last check."""

    place: str
    target: str


@dataclass(frozen=True, slots=True)
class WithdrawTask:
    """The place's fix was refused or withdrawn, so whatever clears its issues is not healbot's doing."""

    place: str
    units: frozenset[Unit] | None = None  # None: all of them


@dataclass(frozen=True, slots=True)
class RestoreTask:
    """A delivered fix covers these units: a slice of a clean-up, or a refused fix that was merged after all."""

    place: str
    units: frozenset[Unit]
    heal_task_id: str


@dataclass(frozen=True, slots=True)
class RevokeCredit:
    """A merged fix was reverted, so the resolution that was credited to it no longer counts."""

    place: str
    unit: Unit
    merged_on: date


def drop_place(monitor: Monitor, place: str, now: datetime) -> Monitor:
    if not (dropped := monitor.issues_of(place)):
        return monitor
    return replace(monitor.with_issues(monitor.issues_outside(place)), tasks=closed_tasks(monitor.tasks, dropped, now))


def move_place(monitor: Monitor, place: str, target: str, now: datetime) -> Monitor:
    if place == target or not (leaving := monitor.issues_of(place)):
        return monitor
    present = {issue["condition"] for issue in monitor.issues_of(target)}
    moved, doubles = [], []
    for issue in leaving:
        condition = condition_of(target, unit_of(issue["condition"]))
        if condition in present:
            doubles.append(issue)
        else:
            moved.append(_withdrawn(issue) | {"condition": condition})
    monitor = monitor.with_issues(monitor.issues_outside(place) + moved)
    return replace(monitor, tasks=closed_tasks(monitor.tasks, doubles, now))


def withdraw_task(monitor: Monitor, place: str, units: frozenset[Unit] | None) -> Monitor:
    issues = [
        _withdrawn(entry) if is_in(entry, place) and (units is None or unit_of(entry["condition"]) in units) else entry
        for entry in monitor.entries("issues")
    ]
    return monitor if issues == monitor.entries("issues") else monitor.with_issues(issues)


def restore_task(monitor: Monitor, change: RestoreTask) -> Monitor:
    def restored(entry: Document) -> Document:
        covered = is_in(entry, change.place) and unit_of(entry["condition"]) in change.units
        waiting = {"severity": "low", "priority": PRIORITIES["low"], "heal_task_id": change.heal_task_id}
        return entry | waiting if covered else entry

    return monitor.with_issues(map(restored, monitor.entries("issues")))


def revoke_credit(monitor: Monitor, change: RevokeCredit, now: datetime) -> Monitor:
    condition = condition_of(change.place, change.unit)
    own = [resolution for resolution in read_log(monitor.log) if resolution.condition == condition]
    if not (own and own[-1].healed and own[-1].at.date() >= change.merged_on):
        return monitor
    return replace(monitor, log=append_records(monitor.log, [{"condition": condition, "reverted_at": stamp(now)}]))


def _withdrawn(issue: Document) -> Document:
    if "heal_task_id" not in issue:
        return issue
    return without_task_id(issue) | {"severity": "high", "priority": PRIORITIES["high"], "suggested_action": NOT_TAKEN}
