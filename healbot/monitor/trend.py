"""The number of open issues, day by day. The working tree and the state branch each keep a series of their own."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date, timedelta
from typing import Any

from healbot.monitor.conditions import LOCAL
from healbot.monitor.issues import Monitor
from healbot.patterns.store import day_of

TREND_KEY = "open_by_day"
SHARED = "shared"  # every place but the working tree
DAYS = 366


def with_open_count(monitor: Monitor, place: str, today: date) -> Monitor:
    """Notes today's count for the series that holds this place. A count that has not changed is not noted again."""
    own = len(monitor.issues_of(LOCAL))
    name, count = (LOCAL, own) if place == LOCAL else (SHARED, len(monitor.issues) - own)
    counts = dict(_series(monitor, name))
    if counts and counts[max(counts)] == count:
        return monitor
    days = sorted((counts | {max([today, *counts]): count}).items())[-DAYS:]
    series = stored_series(monitor) | {name: {day.isoformat(): count for day, count in days}}
    return replace(monitor, document=monitor.document | {TREND_KEY: series})


def open_counts(monitor: Monitor, today: date) -> list[tuple[date, int]]:
    """The count at the end of each day, from the first that is known, for up to a year. Today's is the present one."""
    series = [dict(_series(monitor, name)) for name in (LOCAL, SHARED)]
    first = max(min([today, *(day for counts in series for day in counts)]), today - timedelta(DAYS - 1))
    latest = [counts[max(days)] if (days := [d for d in counts if d < first]) else 0 for counts in series]
    totals = []
    for day in (first + timedelta(offset) for offset in range((today - first).days)):
        latest = [counts.get(day, count) for counts, count in zip(series, latest, strict=True)]
        totals.append((day, sum(latest)))
    return [*totals, (today, len(monitor.issues))]


def stored_series(monitor: Monitor) -> dict[str, Any]:
    series = monitor.document.get(TREND_KEY)
    return series if isinstance(series, dict) else {}


def _series(monitor: Monitor, name: str) -> Iterator[tuple[date, int]]:
    counts = stored_series(monitor).get(name)
    for text, count in counts.items() if isinstance(counts, dict) else ():
        if (day := day_of(text)) and isinstance(count, int) and 0 <= count < 10**9:
            yield day, count
