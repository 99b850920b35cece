"""A condition is one rule in one file in one place: `pr-12:AUTH-001:src/routes/users.ts`."""

from healbot.model import Unit

LOCAL = "local"


def condition_of(place: str, unit: Unit) -> str:
    # Git allows no colon in a branch name, and the path comes last, so only the rule id needs escaping.
    rule = unit.rule_id.replace("%", "%25").replace(":", "%3A")
    return f"{place}:{rule}:{unit.file or ''}"


def place_of(condition: str) -> str | None:
    """None for a condition that another tool wrote."""
    return condition.partition(":")[0] if condition.count(":") >= 2 else None


def rule_of(condition: str) -> str:
    """Another tool's condition counts as a rule of its own."""
    parts = condition.split(":", 2)
    return parts[1].replace("%3A", ":").replace("%25", "%") if len(parts) == 3 else condition


def unit_of(condition: str) -> Unit:
    return Unit(rule_of(condition), "".join(condition.split(":", 2)[2:]) or None)
