"""What a dashboard shows, in whatever form. Nothing here trusts the types in the stored files."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import Literal, NamedTuple

from healbot.monitor.documents import parse_time
from healbot.monitor.effectiveness import Effectiveness, effectiveness
from healbot.monitor.issues import PARKED, Monitor, urgency
from healbot.monitor.log import Resolution, parse_log
from healbot.monitor.outlook import USES, Outlook, Setup, outlook_of
from healbot.monitor.rules import OpenIssue, RuleGroup, open_issue, rule_groups
from healbot.monitor.trend import open_counts
from healbot.patterns.store import Pattern, Store

Part = Literal["patterns", "issues", "log", "ledger"]  # a stored file
PARTS: tuple[Part, ...] = ("patterns", "issues", "log", "ledger")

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


class PatternRow(NamedTuple):
    pattern: Pattern
    outlook: Outlook


@dataclass(frozen=True)
class Overview:
    now: datetime
    last_check: datetime | None
    figures: Effectiveness
    issues: Sequence[OpenIssue]  # most urgent first
    rules: Sequence[RuleGroup]
    parked: int
    open_by_day: Sequence[tuple[date, int]]
    weeks: Sequence[Week]  # oldest first; empty when nothing was resolved in a year
    patterns: Sequence[PatternRow]  # those that are applied first
    archived: int
    unknown: frozenset[Part]  # the figures that rest on these files mean nothing
    damaged_lines: int  # of the log
    damaged_issues: int  # entries of the issues file that are no issue
    lost: int  # open issues that only the ledger knows of

    @property
    def is_new(self) -> bool:
        """Whether no check has left anything behind."""
        damage = self.unknown - {"patterns"} or self.damaged_lines or self.damaged_issues
        return not (self.last_check or self.rules or self.weeks or damage)

    @property
    def needing_hints(self) -> list[RuleGroup]:
        wanting = (group for group in self.rules if group.wanting_hint)
        return sorted(wanting, key=lambda group: -group.wanting_hint)[:TOP_RULES]

    @property
    def healed_30d(self) -> int:
        return sum(record.healed_30d for record in self.figures.by_rule.values())

    @property
    def resolved_30d(self) -> int:
        return sum(record.resolved_30d for record in self.figures.by_rule.values())


def overview_of(
    monitor: Monitor, store: Store, fix_prs: Mapping[str, str], now: datetime, setup: Setup, unknown: frozenset[Part]
) -> Overview:
    now = now.astimezone(UTC)
    resolutions, damaged_lines = parse_log(monitor.log)
    issues = [open_issue(issue, now) for issue in sorted(monitor.issues, key=urgency)]
    rows = (PatternRow(pattern, outlook_of(pattern, setup)) for pattern in store.patterns)
    return Overview(
        now=now,
        last_check=parse_time(monitor.document.get("last_check")),
        figures=effectiveness(monitor, resolutions, fix_prs, now),
        issues=issues,
        rules=rule_groups(issues, resolutions, setup),
        parked=len(monitor.entries(PARKED)),
        open_by_day=open_counts(monitor, now.date()),
        weeks=_weeks(resolutions, now.date()),
        patterns=sorted(rows, key=lambda row: (USES.index(row.outlook.use), -row.pattern.confidence, row.pattern.id)),
        archived=len(store.archived),
        unknown=unknown_parts(monitor, resolutions, damaged_lines, unknown),
        damaged_lines=damaged_lines,
        damaged_issues=len(monitor.entries("issues")) - len(issues),
        lost=0 if "issues" in unknown else len(monitor.lost_tasks),
    )


def unknown_parts(
    monitor: Monitor, resolutions: Sequence[Resolution], damaged_lines: int, unreadable: frozenset[Part]
) -> frozenset[Part]:
    """A file of which no line or entry can be read is as good as unreadable."""
    void: dict[Part, object] = {
        "log": damaged_lines and not resolutions,
        "issues": monitor.entries("issues") and not monitor.issues,
    }
    return unreadable.union(part for part, is_void in void.items() if is_void)


def _weeks(resolutions: Sequence[Resolution], today: date) -> list[Week]:
    monday = today - timedelta(today.weekday())
    sunday = monday.toordinal() + 6
    counts = Counter(((sunday - resolution.at.toordinal()) // 7, resolution.healed) for resolution in resolutions)
    ages = [age for age, _ in counts if 0 <= age < MOST_WEEKS]
    shown = max(max(ages) + 1, FEWEST_WEEKS) if ages else 0
    return [
        Week(monday - timedelta(weeks=age), counts[age, True], counts[age, False]) for age in reversed(range(shown))
    ]
