"""A check opens, updates and resolves the issues of its place."""

import hashlib
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Literal

import msgspec

from healbot.model import Outcome, Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.monitor.conditions import condition_of, unit_of
from healbot.monitor.documents import Document, parse_time, stamp
from healbot.monitor.issues import LIMITS, PRIORITIES, Monitor, Severity, Task, task_key, without_task_id
from healbot.monitor.log import append_records

# A skipped finding is a fix that a reviewer refused, so it needs a person as much as an escalation does.
_SEVERITIES: dict[Outcome, Severity] = {"escalated": "high", "skipped": "high", "suggested": "medium", "fixed": "low"}

_Fate = Literal["kept", "resolved", "dropped"]


def record_check(monitor: Monitor, check: Observation, now: datetime) -> Monitor:
    known = {issue["condition"]: issue for issue in monitor.issues_of(check.place)}
    tasks = dict(monitor.tasks)
    found, opened = [], []
    for condition, finding in _by_condition(check).items():
        before = known.pop(condition, None)
        issue = _described(before or _new_issue(condition, monitor, now), finding, check.heal_task_id)
        found.append(issue)
        if before is None:
            opened.append({"at": stamp(now), "condition": condition, "severity": issue["severity"]})
        tasks[task_key(issue)] = _task_after(tasks.get(task_key(issue), Task(condition)), finding)

    fates: dict[_Fate, list[Document]] = {"kept": [], "resolved": [], "dropped": []}
    missing = {finding.unit.rule_id for finding in check.findings if finding.missing}
    for condition, issue in known.items():
        fates[_fate(unit_of(condition), check, missing)].append(issue)

    monitor = replace(monitor, tasks=closed_tasks(tasks, fates["dropped"], now))
    monitor = monitor.with_issues(_in_file_order(monitor, check.place, found + fates["kept"]))
    document = monitor.document | {
        "last_check": stamp(now),
        "history": (monitor.entries("history") + opened)[-LIMITS["history"] :],
        "resolved_since_last": [issue["condition"] for issue in fates["resolved"]],
    }
    return _resolve(replace(monitor, document=document), fates["resolved"], now)


def closed_tasks(tasks: Mapping[str, Task], dropped: Sequence[Document], now: datetime) -> dict[str, Task]:
    """The tasks after these issues ended with no resolution."""
    keys = [key for key in map(task_key, dropped) if key in tasks]
    return {**tasks, **{key: msgspec.structs.replace(tasks[key], closed_at=stamp(now)) for key in keys}}


def _by_condition(check: Observation) -> dict[str, ObservedUnit]:
    """Rule ids may repeat, and then the most severe finding speaks for the condition."""
    findings: dict[str, ObservedUnit] = {}
    for finding in sorted(check.findings, key=lambda finding: PRIORITIES[_SEVERITIES[finding.outcome]]):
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


def _described(issue: Document, finding: ObservedUnit, heal_task_id: str | None) -> Document:
    severity = _SEVERITIES[finding.outcome]
    issue = issue | {
        "severity": severity,
        "priority": PRIORITIES[severity],
        "message": finding.message,
        "suggested_action": finding.suggested_action,
    }
    if finding.outcome != "fixed":
        return without_task_id(issue)
    task_id = issue.get("heal_task_id") or heal_task_id
    return issue | {"heal_task_id": task_id} if task_id else without_task_id(issue)


def _task_after(task: Task, finding: ObservedUnit) -> Task:
    if finding.outcome == "skipped":
        return task
    escalated = task.escalated or finding.outcome == "escalated"
    return Task(task.condition, task.tried or finding.tried, finding.outcome == "fixed", escalated)


def _fate(unit: Unit, check: Observation, missing: set[str]) -> _Fate:
    """What becomes of an open issue that the check has no finding for."""
    if unit in check.firing:
        return "kept"
    if unit.rule_id not in check.checked_rules:
        # With every contract read, the rule was removed or disabled. Nobody fixed anything.
        return "dropped" if check.complete else "kept"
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
