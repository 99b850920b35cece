"""What a dashboard shows, in whatever form. Nothing here trusts the types in the stored files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta

from healbot.monitor.conditions import place_of, unit_of
from healbot.monitor.documents import Document, parse_time
from healbot.monitor.effectiveness import Effectiveness, RuleRecord, effectiveness
from healbot.monitor.issues import Monitor, urgency
from healbot.monitor.log import Resolution, parse_log
from healbot.patterns.store import TIERS, Pattern, Store

FEWEST_WEEKS = 12
MOST_WEEKS = 52
TOP_RULES = 10


@dataclass(frozen=True, slots=True)
class Week:
    monday: date
    healbot: int
    people: int

    @property
    def total(self) -> int:
        return self.healbot + self.people


@dataclass(frozen=True, slots=True)
class OpenIssue:
    place: str
    rule_id: str
    file: str | None
    severity: str
    message: str
    suggested_action: str
    hours: float | None  # since it opened


@dataclass(frozen=True)
class Overview:
    now: datetime
    last_check: datetime | None
    figures: Effectiveness
    issues: Sequence[OpenIssue]
    weeks: Sequence[Week]  # oldest first; empty when nothing was resolved in a year
    patterns: Sequence[Pattern]  # most trusted first
    archived: int
    needing_hints: Sequence[tuple[str, RuleRecord]]  # most escalated first
    damaged_lines: int  # of the log

    @property
    def healed_30d(self) -> int:
        return sum(record.healed_30d for record in self.figures.by_rule.values())

    @property
    def resolved_30d(self) -> int:
        return sum(record.resolved_30d for record in self.figures.by_rule.values())


def overview_of(monitor: Monitor, store: Store, fix_prs: Mapping[str, str], now: datetime) -> Overview:
    now = now.astimezone(UTC)
    resolutions, damaged = parse_log(monitor.log)
    figures = effectiveness(monitor, resolutions, fix_prs, now)
    escalated = [(rule, record) for rule, record in figures.by_rule.items() if record.escalated]
    return Overview(
        now=now,
        last_check=parse_time(monitor.document.get("last_check")),
        figures=figures,
        issues=[_open_issue(issue, now) for issue in sorted(monitor.issues, key=urgency)],
        weeks=_weeks(resolutions, now.date()),
        patterns=sorted(store.patterns, key=lambda one: (TIERS.index(one.tier), -one.confidence, one.id)),
        archived=len(store.archived),
        needing_hints=sorted(escalated, key=lambda row: (-row[1].escalated, -row[1].open))[:TOP_RULES],
        damaged_lines=damaged,
    )


def _open_issue(issue: Document, now: datetime) -> OpenIssue:
    opened = parse_time(issue.get("created_at"))
    severity, message, action = (str(issue.get(key) or "") for key in ("severity", "message", "suggested_action"))
    hours = max((now - opened) / timedelta(hours=1), 0) if opened else None
    return OpenIssue(place_of(issue["condition"]) or "", *unit_of(issue["condition"]), severity, message, action, hours)


def _weeks(resolutions: Sequence[Resolution], today: date) -> list[Week]:
    monday = today - timedelta(today.weekday())
    sunday = monday.toordinal() + 6
    counts = Counter(((sunday - resolution.at.toordinal()) // 7, resolution.healed) for resolution in resolutions)
    ages = [age for age, _ in counts if 0 <= age < MOST_WEEKS]
    shown = max(max(ages) + 1, FEWEST_WEEKS) if ages else 0
    return [
        Week(monday - timedelta(weeks=age), counts[age, True], counts[age, False]) for age in reversed(range(shown))
    ]
