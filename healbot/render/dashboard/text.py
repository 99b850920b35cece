"""The monitor for a terminal."""

from collections.abc import Sequence

from healbot.monitor.overview import OpenIssue, Overview
from healbot.render.dashboard import words

MOST_ISSUES = 20


def dashboard_text(view: Overview) -> str:
    if not (view.last_check or view.issues or view.weeks or view.damaged_lines):
        return "No check has run yet. Run `healbot heal`, or `git fetch` to get the Action's state."
    skipped = [words.skipped(view.damaged_lines)] if view.damaged_lines else []
    parts = (_figures(view), _issues(view.issues), _hints(view), skipped)
    return "\n\n".join("\n".join(map(_printable, lines)) for lines in parts if lines)


def _figures(view: Overview) -> list[str]:
    figures, fix_prs = view.figures, view.figures.fix_prs
    rows = {
        "Healed by healbot": f"{words.percent(figures.healed_share)} "
        f"({view.healed_30d} of {view.resolved_30d} resolved in 30 days)",
        "Resolved in 7 days": f"{figures.issues.resolved_7d} ({figures.heal_resolved_count} by healbot)",
        "Fix success rate": words.percent(figures.success_rate),
        "Median time to resolve": words.duration(figures.median_hours_to_resolution),
        "Fix pull requests": f"{fix_prs.merged} merged, {fix_prs.refused} refused, {fix_prs.open} open",
        "Last check": f"{view.last_check:%Y-%m-%d %H:%M} UTC" if view.last_check else "never",
    }
    return [f"{label:<24}{value}" for label, value in rows.items()]


def _issues(issues: Sequence[OpenIssue]) -> list[str]:
    lines = [f"Open issues: {len(issues)}"]
    for issue in issues[:MOST_ISSUES]:
        subject = " ".join(filter(None, (issue.rule_id, issue.file)))
        context = ", ".join(filter(None, (words.place(issue.place), words.duration(issue.hours))))
        lines.append(f"  {words.status(issue.severity)}: {subject} ({context})")
        lines += [f"    {text}" for text in (issue.message, issue.suggested_action) if text]
    if issues[MOST_ISSUES:]:
        lines.append(f"  and {len(issues) - MOST_ISSUES} more, which --format json lists")
    return lines


def _hints(view: Overview) -> list[str]:
    rows = [f"  {rule}: {record.escalated} escalated, {record.open} open" for rule, record in view.needing_hints]
    return ["Rules that most need a hint:", *rows] if rows else []


def _printable(line: str) -> str:
    """Stored text must not move the cursor or start a line of its own."""
    return "".join(character if character.isprintable() else " " for character in line)
