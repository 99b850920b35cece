"""Whether a team fixes a linter's rule as the linter's own unsafe fix would.

The record is kept as a pattern with no template, so that it is scored, merged and listed like the others.
"""

from collections.abc import Collection

from healbot.model import NewPattern, PatternChange, Score
from healbot.patterns.identity import new_pattern_id
from healbot.patterns.store import Pattern, Store

STRATEGY = "linter_fix"


def is_overruled(store: Store, rule_id: str, disabled: Collection[str] = ()) -> bool:
    """Whether more commits fixed this rule in another way than in the linter's way."""
    record = _record(store, rule_id)
    return record is not None and record.id not in disabled and record.failures > record.successes


def compared(store: Store, rule_id: str, agrees: bool) -> PatternChange | None:
    """The change for one commit. A record starts with the first commit that disagrees."""
    if record := _record(store, rule_id):
        return Score(record.id, agrees)
    if agrees:
        return None
    failed = {"tier": "bronze", "success_count": 0, "failure_count": 1}
    return NewPattern(new_pattern_id(store, rule_id, "by linter", {}), rule_id, rule_id, STRATEGY, {}, failed)


def _record(store: Store, rule_id: str) -> Pattern | None:
    patterns = (*store.patterns, *store.archived)
    return next((each for each in patterns if (each.rule_id, each.strategy) == (rule_id, STRATEGY)), None)
