"""A check opens, updates and resolves the issues of its place."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

import msgspec

from healbot.model import Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.monitor.conditions import condition_of, place_of, unit_of
from healbot.monitor.describe import SEVERITIES, described, sighted
from healbot.monitor.documents import Document, parse_time, stamp
from healbot.monitor.issues import (
    LIMITS,
    PARKED,
    PARKED_AT,
    PRIORITIES,
    Monitor,
    Task,
    is_in,
    task_key,
    without_task_id,
)
from healbot.monitor.log import append_records, read_log

_PARKING = timedelta(days=90)

_Fate = Literal["kept", "resolved", "parked", "dropped"]


def record_check(monitor: Monitor, check: Observation, now: datetime) -> Monitor:
    known, doubles = _after_moves(monitor.tracked(check.place), check)
    tasks = _renamed(monitor.tasks, known.values())
    found, opened = [], []
    for condition, finding in _by_condition(check).items():
        before = known.pop(condition, None)
        issue = described(before or _new_issue(condition, monitor, now), finding, check)
        found.append(issue)
        if before is None:
            opened.append({"at": stamp(now), "condition": condition, "severity": issue["severity"]})
        tasks[task_key(issue)] = _task_after(tasks.get(task_key(issue), Task(condition)), finding)

    fates: dict[_Fate, list[Document]] = {"kept": [], "resolved": [], "parked": [], "dropped": doubles}
    missing = {finding.unit.rule_id for finding in check.findings if finding.missing}
    may_repeat = "resolved_once" in check.endings.values()
    counted = {resolution.condition for resolution in read_log(monitor.log)} if may_repeat else set()
    for condition, issue in known.items():
        unit = unit_of(condition)
        fate = _fate(unit, check, missing, condition in counted)
        if fate == "parked":
            issue = {PARKED_AT: stamp(now)} | issue
            fate = "parked" if now - (parse_time(issue[PARKED_AT]) or now) < _PARKING else "dropped"
        elif fate == "kept":
            issue = sighted(issue, check.sightings.get(unit))
        fates[fate].append(without_task_id(issue) if fate == "resolved" and unit in check.by_hand else issue)

    monitor = replace(monitor, tasks=closed_tasks(tasks, fates["dropped"], now))
    monitor = monitor.with_issues(_in_file_order(monitor, check.place, found + fates["kept"]))
    document = monitor.document | {
        "last_check": stamp(now),
        "history": (monitor.entries("history") + opened)[-LIMITS["history"] :],
        "resolved_since_last": [issue["condition"] for issue in fates["resolved"]],
    }
    if fates["parked"] or PARKED in document:
        document[PARKED] = [each for each in monitor.entries(PARKED) if not is_in(each, check.place)] + fates["parked"]
    if check.repository:
        document["repository"] = check.repository
    return _resolve(replace(monitor, document=document), fates["resolved"], now)


def _after_moves(issues: Sequence[Document], check: Observation) -> tuple[dict[str, Document], list[Document]]:
    """The issues by the condition that each has now, and those whose new condition another run has opened already."""
    known, doubles = {issue["condition"]: issue for issue in issues}, []
    for old, new in check.moves.items():
        if issue := known.pop(condition_of(check.place, old), None):
            condition = condition_of(check.place, new)
            if condition in known:
                doubles.append(issue)
            else:
                # The commit that its lines referred to lacks the new path.
                known[condition] = {key: issue[key] for key in issue if key != "commit"} | {"condition": condition}
    return known, doubles


def _renamed(tasks: Mapping[str, Task], issues: Iterable[Document]) -> dict[str, Task]:
    """The tasks, each with the condition that its issue has now."""
    renamed = dict(tasks)
    for issue in issues:
        if (task := tasks.get(task_key(issue))) and task.condition != issue["condition"]:
            renamed[task_key(issue)] = msgspec.structs.replace(task, condition=issue["condition"])
    return renamed


def without_lost(monitor: Monitor, place: str, now: datetime) -> Monitor:
    """Ends the place's tasks whose issue was lost."""
    lost = {key: task for key, task in monitor.lost_tasks.items() if place_of(task.condition) == place}
    ended = {key: msgspec.structs.replace(task, closed_at=stamp(now)) for key, task in lost.items()}
    return replace(monitor, tasks={**monitor.tasks, **ended})


def closed_tasks(tasks: Mapping[str, Task], dropped: Sequence[Document], now: datetime) -> dict[str, Task]:
    """The tasks after these issues ended with no resolution."""
    keys = [key for key in map(task_key, dropped) if key in tasks]
    return {**tasks, **{key: msgspec.structs.replace(tasks[key], closed_at=stamp(now)) for key in keys}}


def _by_condition(check: Observation) -> dict[str, ObservedUnit]:
    """Rule ids may repeat, and then the most severe finding speaks for the condition."""
    findings: dict[str, ObservedUnit] = {}
    for finding in sorted(check.findings, key=lambda finding: PRIORITIES[SEVERITIES[finding.outcome]]):
        findings.setdefault(condition_of(check.place, finding.unit), finding)
    return findings


def _in_file_order(monitor: Monitor, place: str, issues: Sequence[Document]) -> list[Document]:
    """The place's issues among the others, so that issues of equal priority and age never swap places."""
    order = {issue["condition"]: index for index, issue in enumerate(monitor.issues)}

    def position(entry: object) -> int:
        return order.get(str(entry.get("condition")), len(order)) if isinstance(entry, dict) else len(order)

    return sorted([*monitor.issues_outside(place), *issues], key=position)


def _new_issue(condition: str, monitor: Monitor, now: datetime) -> Document:
    # The log's length tells a condition that comes back within the second from its last appearance.
    seed = f"{condition} {stamp(now)} {len(monitor.log)}".encode(errors="replace")
    blank = dict.fromkeys(("severity", "priority", "message", "suggested_action"))
    identity = {"id": hashlib.sha256(seed).hexdigest()[:12], "condition": condition}
    return identity | blank | {"created_at": stamp(now), "resolved_at": None}


def _task_after(task: Task, finding: ObservedUnit) -> Task:
    if finding.outcome == "skipped":
        return task
    escalated = task.escalated or finding.outcome == "escalated"
    return Task(task.condition, task.tried or finding.tried, finding.outcome == "fixed", escalated)


def _fate(unit: Unit, check: Observation, missing: set[str], was_counted: bool) -> _Fate:
    """What becomes of an open issue that the check has no finding for."""
    if unit in check.firing:
        return "kept"
    ending = check.endings.get(unit, "resolved")
    if ending == "parked" or ending == "dropped":
        return ending
    if unit.rule_id not in check.checked_rules:
        # With every contract read, the rule was removed or disabled. Nobody fixed anything.
        return "dropped" if check.complete else "kept"
    if ending == "unchanged" or (ending == "resolved_once" and was_counted):
        return "dropped"
    # A missing pattern that now has a file goes on as that file's issue.
    return "dropped" if unit.file is None and unit.rule_id in missing else "resolved"


def _resolve(monitor: Monitor, issues: Sequence[Document], now: datetime) -> Monitor:
    tasks, records, trail = dict(monitor.tasks), [], []
    for issue in issues:
        record = {"condition": issue["condition"], "resolved_at": stamp(now)}
        if issue.get("heal_task_id"):
            record["heal_task_id"] = issue["heal_task_id"]
        records.append(record)
        trail.append(record | {"issue_id": issue["id"]} if issue.get("id") else record)
        opened = parse_time(issue.get("created_at"))
        hours = round(max((now - opened).total_seconds(), 0) / 3600, 2) if opened else None
        task = tasks.get(task_key(issue), Task(issue["condition"]))
        tasks[task_key(issue)] = msgspec.structs.replace(task, closed_at=stamp(now), hours=hours)
    document = monitor.document
    if monitor.persist_resolved:
        document = document | {"resolved": (monitor.entries("resolved") + trail)[-LIMITS["resolved"] :]}
    return replace(monitor, document=document, log=append_records(monitor.log, records), tasks=tasks)
