"""The open issues and the resolutions, rule by rule."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from healbot.monitor.conditions import place_of, rule_of, unit_of
from healbot.monitor.documents import Document, parse_time
from healbot.monitor.log import Resolution
from healbot.monitor.outlook import Setup
from healbot.monitor.places import NOT_TAKEN

# The reasons for an escalation that a hint could remove. An issue of release 1.0 has none.
_FOR_LACK_OF_A_HINT = ("no_guidance", "no_candidate", "no_progress", "exhausted", None)


@dataclass(frozen=True, slots=True)
class OpenIssue:
    place: str
    rule_id: str
    file: str | None
    severity: str
    message: str
    suggested_action: str
    hours: float | None  # since it opened
    lines: Sequence[int]
    more_lines: int
    commit: str  # the one that the lines refer to, if any
    has_hint: bool  # its rule had one at the last check
    wants_hint: bool


@dataclass(frozen=True, slots=True)
class Progress:
    """A rule's issues on branches and in the working tree. Those of pull requests are new code, not a backlog."""

    healbot: int
    people: int
    open: int

    @property
    def total(self) -> int:
        return self.healbot + self.people + self.open

    @property
    def share(self) -> float | None:
        return (self.healbot + self.people) / self.total if self.total else None


@dataclass(frozen=True, slots=True)
class RuleGroup:
    rule_id: str
    title: str
    issues: Sequence[OpenIssue]  # most urgent first
    progress: Progress
    wanting_hint: int  # the open issues that a hint might fix; none if the rule has one, or may not be fixed


def open_issue(issue: Document, now: datetime) -> OpenIssue:
    opened, lines, more = parse_time(issue.get("created_at")), issue.get("lines"), issue.get("more_lines")
    severity, message, action = (str(issue.get(key) or "") for key in ("severity", "message", "suggested_action"))
    return OpenIssue(
        place_of(issue["condition"]) or "",
        *unit_of(issue["condition"]),
        severity,
        message,
        action,
        hours=max((now - opened) / timedelta(hours=1), 0) if opened else None,
        lines=[line for line in lines if _is_count(line)] if isinstance(lines, list) else [],
        more_lines=more if isinstance(more, int) and _is_count(more) else 0,
        commit=str(issue.get("commit") or ""),
        has_hint=bool(issue.get("has_hint")),
        wants_hint=severity == "high" and issue.get("reason") in _FOR_LACK_OF_A_HINT and action != NOT_TAKEN,
    )


def rule_groups(issues: Sequence[OpenIssue], resolutions: Sequence[Resolution], setup: Setup) -> list[RuleGroup]:
    """Each rule that has an open issue or a finished clean-up, those with the most open first."""
    by_rule: Mapping[str, list[OpenIssue]] = defaultdict(list)
    for issue in issues:
        by_rule[issue.rule_id].append(issue)
    done = Counter((rule_of(each.condition), each.healed) for each in resolutions if _is_backlog(each.condition))
    groups = []
    for rule_id in {*by_rule, *(rule_id for rule_id, _ in done)}:
        own = by_rule[rule_id]
        progress = Progress(done[rule_id, True], done[rule_id, False], sum(_is_backlog(each.place) for each in own))
        if own or not (setup.cap(rule_id) == "disabled" or setup.lacks(rule_id)):
            groups.append(RuleGroup(rule_id, _title(rule_id, own, setup), own, progress, _wanting(rule_id, own, setup)))
    return sorted(groups, key=lambda group: (-len(group.issues), -group.progress.total, group.rule_id))


def _title(rule_id: str, issues: Sequence[OpenIssue], setup: Setup) -> str:
    messages = Counter(issue.message for issue in issues).most_common(1)
    titles = (*(rule.title for rule in setup.rules.get(rule_id, ())), *(message for message, _ in messages))
    return next(filter(None, titles), "")


def _wanting(rule_id: str, issues: Sequence[OpenIssue], setup: Setup) -> int:
    has_hint = setup.has_hint(rule_id) or any(issue.has_hint for issue in issues)
    if has_hint or setup.cap(rule_id) in ("disabled", "report") or setup.lacks(rule_id):
        return 0
    return sum(issue.wants_hint for issue in issues)


def _is_backlog(place: str) -> bool:
    return not place.startswith(("pr-", "queue-"))


def _is_count(value: object) -> bool:
    return type(value) is int and 0 < value < 10**9
