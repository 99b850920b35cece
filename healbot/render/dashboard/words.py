"""How the page, the Markdown and the terminal word the monitor's values."""

from healbot.render.words import count

STATUSES = {"high": "Needs a person", "medium": "Suggestion waits", "low": "Fix waits"}


def status(severity: str) -> str:
    return STATUSES.get(severity, severity or "Open")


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


def place(name: str) -> str:
    kind, _, rest = name.partition("-")
    return {"pr": f"PR {rest}", "branch": rest, "local": "working tree"}.get(kind, name)


def skipped(lines: int) -> str:
    return f"The figures leave out {count(lines, 'damaged line')} of the resolution log."


def number(value: int) -> str:
    return f"{value:,}"
