"""One monitor from the state branch's and a working tree's, which may have begun as a copy of it."""

from dataclasses import replace

from healbot.monitor.conditions import LOCAL, place_of
from healbot.monitor.issues import LIMITS, PARKED, Monitor, is_in
from healbot.monitor.log import join_logs
from healbot.monitor.trend import TREND_KEY, stored_series


def combine(shared: Monitor, own: Monitor) -> Monitor:
    """The working tree speaks for `local:` conditions, and the branch for every other."""
    theirs = {key: task for key, task in shared.tasks.items() if task.closed_at or place_of(task.condition) != LOCAL}
    tasks = {**theirs, **{key: task for key, task in own.tasks.items() if place_of(task.condition) == LOCAL}}
    monitor = replace(shared, document=own.document | shared.document, log=join_logs(shared.log, own.log), tasks=tasks)
    if not (shared.document and own.document):
        return monitor
    latest = max(shared.document, own.document, key=lambda document: str(document.get("last_check") or ""))
    document = monitor.document | {key: latest[key] for key in ("last_check", "resolved_since_last") if key in latest}
    if PARKED in document:
        document[PARKED] = own.entries(PARKED)
    if LOCAL in stored_series(own):
        document[TREND_KEY] = stored_series(shared) | {LOCAL: stored_series(own)[LOCAL]}
    for key, limit in LIMITS.items():
        if mine := [entry for entry in own.entries(key) if is_in(entry, LOCAL)]:
            others = [entry for entry in shared.entries(key) if not is_in(entry, LOCAL)]
            document[key] = sorted(others + mine, key=_time)[-limit:]
    return replace(monitor, document=document).with_issues(shared.issues_outside(LOCAL) + own.issues_of(LOCAL))


def _time(entry: object) -> str:
    return str(entry.get("at") or entry.get("resolved_at")) if isinstance(entry, dict) else ""
