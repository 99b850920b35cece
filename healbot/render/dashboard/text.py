"""The monitor for a terminal."""

from healbot.monitor.overview import PARTS, Overview, Part
from healbot.render.dashboard import words

MOST_ISSUES = 20
MOST_RULES = 20


def dashboard_text(view: Overview) -> str:
    if view.is_new:
        return (
            "No check has run yet. Run `healbot init`, then `healbot heal`; or `git fetch` to get the Action's state."
        )
    damage = [*(words.UNKNOWN[part] for part in PARTS if part in view.unknown), *words.left_out(view)]
    parts = (_figures(view), _rules(view), _issues(view), _hints(view), damage)
    return "\n\n".join("\n".join(map(_printable, lines)) for lines in parts if lines)


def _figures(view: Overview) -> list[str]:
    figures, fix_prs = view.figures, view.figures.fix_prs
    share = f"{words.percent(figures.healed_share)} ({view.healed_30d} of {view.resolved_30d} resolved in 30 days)"
    rows: list[tuple[str, Part, str]] = [
        ("Healed by healbot", "log", share),
        ("Resolved in 7 days", "log", f"{figures.issues.resolved_7d} ({figures.heal_resolved_count} by healbot)"),
        ("Fix success rate", "ledger", words.percent(figures.success_rate)),
        ("Median time to resolve", "ledger", words.duration(figures.median_hours_to_resolution)),
        ("Fix pull requests", "ledger", f"{fix_prs.merged} merged, {fix_prs.refused} refused, {fix_prs.open} open"),
        ("Last check", "issues", f"{view.last_check:%Y-%m-%d %H:%M} UTC" if view.last_check else "never"),
    ]
    return [f"{label:<24}{'unknown' if part in view.unknown else value}" for label, part, value in rows]


def _rules(view: Overview) -> list[str]:
    groups = [group for group in view.rules if group.issues]
    lines = ["By rule:"] if groups else []
    for group in groups[:MOST_RULES]:
        tallies = ", ".join(words.tally(*each) for each in words.by_status(group.issues))
        is_known = group.progress.total and not view.unknown & {"log", "issues"}
        lines.append(f"  {group.rule_id}: {tallies}" + (f" ({words.progress(group.progress)})" if is_known else ""))
    return lines + ([f"  and {len(groups) - MOST_RULES} more"] if groups[MOST_RULES:] else [])


def _issues(view: Overview) -> list[str]:
    issues = view.issues
    lines = [f"Open issues: {'unknown' if 'issues' in view.unknown else len(issues)}"]
    for issue in issues[:MOST_ISSUES]:
        context = ", ".join(filter(None, (words.place(issue.place), words.duration(issue.hours))))
        lines.append(f"  {words.status(issue.severity)}: {words.subject(issue)} ({context})")
        lines += [f"    {text}" for text in (issue.message, issue.suggested_action) if text]
    if issues[MOST_ISSUES:]:
        lines.append(f"  and {len(issues) - MOST_ISSUES} more, which --format json and --html list")
    return lines + ([words.parked(view.parked)] if view.parked else [])


def _hints(view: Overview) -> list[str]:
    rows = [
        f"  {group.rule_id}: {group.wanting_hint} escalated, {len(group.issues)} open" for group in view.needing_hints
    ]
    return ["Rules that most need a hint:", *rows] if rows else []


def _printable(line: str) -> str:
    """Stored text must not move the cursor or start a line of its own."""
    return "".join(character if character.isprintable() else " " for character in line)
