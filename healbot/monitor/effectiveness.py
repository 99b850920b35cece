"""Did healing help? The figures behind the API and the dashboards."""

import statistics
from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from healbot.monitor.conditions import rule_of
from healbot.monitor.documents import Document
from healbot.monitor.issues import Monitor, Task, task_key, urgency
from healbot.monitor.log import Resolution

TOP_ISSUES = 5

_CLOCK_SKEW = timedelta(days=1)


@dataclass(frozen=True)
class IssueCounts:
    open: int
    resolved_7d: int


@dataclass(frozen=True)
class FixPrCounts:
    merged: int
    refused: int
    open: int


@dataclass(frozen=True)
class RuleRecord:
    """`escalated` and `success_rate` cover the issues that are open or ended in the last 90 days."""

    open: int
    escalated: int
    resolved_30d: int
    healed_30d: int
    healed_share: float | None
    success_rate: float | None


@dataclass(frozen=True)
class Effectiveness:
    heal_resolved_count: int
    healed_share: float | None
    issues: IssueCounts
    success_rate: float | None
    top_issues_by_priority: Sequence[object]
    fix_prs: FixPrCounts
    median_hours_to_resolution: float | None
    by_rule: dict[str, RuleRecord]


def effectiveness(
    monitor: Monitor, resolutions: Sequence[Resolution], fix_prs: Mapping[str, str], now: datetime
) -> Effectiveness:
    month = _since(resolutions, now, days=30)
    week = _since(month, now, days=7)
    issues = sorted(monitor.issues, key=urgency)
    hours = [task.hours for task in monitor.tasks.values() if task.hours is not None]
    verdicts = Counter(fix_prs.values())
    return Effectiveness(
        heal_resolved_count=sum(resolution.healed for resolution in week),
        healed_share=_rate(sum(resolution.healed for resolution in month), len(month)),
        issues=IssueCounts(len(issues), len(week)),
        success_rate=_success_rate(monitor.tasks.values()),
        top_issues_by_priority=issues[:TOP_ISSUES],
        fix_prs=FixPrCounts(verdicts["merged"], verdicts["refused"], verdicts["open"]),
        median_hours_to_resolution=round(statistics.median(hours), 2) if hours else None,
        by_rule=_by_rule(issues, month, monitor.tasks),
    )


def _since(resolutions: Sequence[Resolution], now: datetime, days: int) -> list[Resolution]:
    start, end = now - timedelta(days), now + _CLOCK_SKEW
    return [resolution for resolution in resolutions if start <= resolution.at <= end]


def _rate(part: int, whole: int) -> float | None:
    return part / whole if whole else None


def _success_rate(tasks: Collection[Task]) -> float | None:
    return _rate(sum(task.fixed for task in tasks if task.tried), sum(task.tried for task in tasks))


def _by_rule(
    issues: Sequence[Document], month: Sequence[Resolution], tasks: Mapping[str, Task]
) -> dict[str, RuleRecord]:
    opened = Counter(rule_of(issue["condition"]) for issue in issues)
    outcomes = Counter((rule_of(resolution.condition), resolution.healed) for resolution in month)
    work = defaultdict(list)
    for task in tasks.values():
        work[rule_of(task.condition)].append(task)
    # An issue that outlived its ledger still says that it was escalated.
    untracked = Counter(
        rule_of(issue["condition"])
        for issue in issues
        if issue.get("severity") == "high" and task_key(issue) not in tasks
    )
    records = {}
    for rule in sorted({*opened, *work, *(rule for rule, _ in outcomes)}):
        healed = outcomes[rule, True]
        resolved = healed + outcomes[rule, False]
        escalated = untracked[rule] + sum(task.escalated for task in work[rule])
        rates = _rate(healed, resolved), _success_rate(work[rule])
        records[rule] = RuleRecord(opened[rule], escalated, resolved, healed, *rates)
    return records
