"""How the page, the Markdown and the terminal word the monitor's values. Code stands in backticks."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from healbot.learn.store.summary import Shown
from healbot.monitor.overview import Overview
from healbot.monitor.rules import OpenIssue, Progress
from healbot.patterns.shared import SHARED_KEY
from healbot.patterns.store import Pattern
from healbot.render.words import count

STATUSES = {"high": "Needs a person", "medium": "Suggestion waits", "low": "Fix waits", "other": "Other"}
TALLIES = {"high": "for a person", "medium": "suggested", "low": "with a fix", "other": "other"}
USES = {"applied": "Applied", "suggested": "Suggested", "watched": "Only watched", "unused": "Not used"}
TIERS = {"platinum": "most trusted", "gold": "trusted", "silver": "not yet trusted", "bronze": "low score"}
ABOUT_TIERS = (
    "A pattern is a fix with a record, and its tier is how far that record is trusted. By its tier alone, a platinum "
    "or gold one is applied, a silver one suggested, and a bronze one only watched."
)
_RESTORE = "Mend the file or restore it from git"
UNKNOWN = {
    "issues": f"The open issues in `monitor_issues.json` cannot be read. {_RESTORE}, or run `healbot heal` or the "
    "Action: a check starts a new file, and lists again what it finds.",
    "log": "The resolutions in `monitor_resolutions.jsonl` cannot be read. Restore the file from git, or delete it to "
    "count afresh.",
    "ledger": f"The success rate, the time to resolve and the fix pull requests are in `healbot_ledger.json`, which "
    f"cannot be read. {_RESTORE}, or let the next check count afresh.",
    "patterns": "The store of patterns cannot be read, so no pattern is used. Mend it, or restore it from git.",
}
_ORIGINS = {
    "learnt": "Learnt from people's fixes.",
    "hint": "From the rule's hint.",
    "model": "Learnt from a model's fixes.",
}


def status(severity: str) -> str:
    return STATUSES.get(severity, severity or "Open")


def status_key(severity: str) -> str:
    """Another tool may write any severity."""
    return severity if severity in STATUSES else "other"


def by_status(issues: Sequence[OpenIssue]) -> list[tuple[str, int]]:
    counts = Counter(status_key(issue.severity) for issue in issues)
    return [(key, counts[key]) for key in STATUSES if counts[key]]


def tally(key: str, total: int) -> str:
    return f"{total:,} {TALLIES[key]}"


def split(issues: Sequence[OpenIssue]) -> str:
    counts = Counter(issue.severity for issue in issues)
    return f"{counts['high']:,} for a person, {counts['medium'] + counts['low']:,} to review"


def healed(view: Overview) -> str:
    if not view.resolved_30d:
        return "Nothing was resolved in 30 days."
    by_people = view.resolved_30d - view.healed_30d
    return f"{view.healed_30d:,} of {view.resolved_30d:,} resolved in 30 days. People fixed {by_people:,}."


def progress(done: Progress) -> str:
    return f"{percent(done.share)} cleaned up: {done.total - done.open:,} of {done.total:,}"


def trend(counts: Sequence[tuple[date, int]]) -> str:
    (start, first), (_, last) = counts[0], counts[-1]
    if len(counts) == 1:
        return f"{last:,} today. The line grows from here."
    change = "The same as" if first == last else f"{'Down' if last < first else 'Up'} from {first:,}"
    return f"{change} on {day(start)} {start.year}."


def subject(issue: OpenIssue) -> str:
    return " ".join(filter(None, (issue.rule_id, location(issue))))


def location(issue: OpenIssue) -> str:
    """`src/app.py:3,9`."""
    lines = ",".join([*map(str, issue.lines[:5]), *(["…"] if issue.lines[5:] else [])])
    return f"{issue.file}:{lines}" if issue.file and lines else issue.file or ""


def record(pattern: Pattern) -> str:
    return (
        f"Worked {pattern.successes:,} of {count(pattern.applications, 'time')}."
        if pattern.applications
        else "Untried."
    )


def origin(pattern: Pattern) -> str:
    shared = pattern.fields.get(SHARED_KEY)
    if isinstance(shared, dict):
        return f"Shared by {shared.get('store', 'another repository')}."
    return _ORIGINS.get(Shown(pattern, "active").origin, "")


def parked(total: int) -> str:
    return f"Not counted: {count(total, 'issue')} in code that is on another branch or in a stash."


def left_out(view: Overview) -> list[str]:
    """What the figures lack because parts of a file are damaged."""
    lacks = {
        f"{count(view.damaged_lines, 'damaged line')} of the resolution log": view.damaged_lines,
        f"{count(view.damaged_issues, 'damaged entry', 'damaged entries')} of the issues file": view.damaged_issues,
        f"{count(view.lost, 'issue')} lost with an earlier issues file, until a check finds each again": view.lost,
    }
    return [f"The figures leave out {what}." for what, total in lacks.items() if total]


def none_listed(view: Overview) -> str:
    if "issues" in view.unknown or view.lost:
        return "Unknown."
    return "No check has run yet." if view.is_new else "Nothing is open."


def percent(rate: float | None) -> str:
    if rate is None:
        return "–"
    # Rounding must not claim all, or none.
    return f"{min(max(rate, 0.01), 0.99) if 0 < rate < 1 else rate:.0%}"


def duration(hours: float | None) -> str:
    if hours is None:
        return "–"
    if hours < 1:
        return f"{hours * 60:.0f} min"
    return f"{hours:.0f} h" if hours < 48 else f"{hours / 24:.0f} days"


def day(when: date) -> str:
    return f"{when.day} {when:%b}"


def place(name: str) -> str:
    kind, _, rest = name.partition("-")
    return {"pr": f"PR {rest}", "branch": rest, "local": "working tree"}.get(kind, name)


def number(value: int) -> str:
    return f"{value:,}"
