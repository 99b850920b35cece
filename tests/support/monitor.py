"""Checks, stores and monitor files for tests."""

import json
import random
from datetime import UTC, datetime, timedelta

from healbot.model import Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.monitor.documents import stamp
from healbot.settings import Settings
from healbot.state.files import changed_files, parse_state, state_paths
from healbot.state.operations import FixPr, Operation, apply_operations

NOW = datetime(2026, 6, 17, 12, tzinfo=UTC)
SETTINGS = Settings()
STORE, ISSUES, LOG, LEDGER = state_paths(SETTINGS)
RULES = ("AUTH-001", "LOG-001", "SEC-003", "A11Y-002", "TEST-004", "STORAGE-001")


def check(place="local", task="heal-1", **outcomes):
    """A check that found AUTH-001 broken in the named files: check(a="fixed") is `a.ts`."""
    findings = tuple(
        ObservedUnit(
            Unit("AUTH-001", f"{name}.ts"), outcome, "Routes need auth", "Add it", tried=outcome != "escalated"
        )
        for name, outcome in outcomes.items()
    )
    return Observation(place, findings, frozenset(one.unit for one in findings), frozenset(RULES), heal_task_id=task)


def operations(*changes):
    return [Operation(None, change) for change in changes]


def pattern(pattern_id="fix-a", confidence=0.5, successes=0, **more):
    return {
        "id": pattern_id,
        "contract_rule": "AUTH-001",
        "violation_signature": "Routes need auth",
        "fix_strategy": "remove_pattern",
        "fix_template": {"find": pattern_id},
        "confidence": confidence,
        "tier": "silver",
        "applied_count": successes,
        "success_count": successes,
        "failure_count": 0,
        "last_applied": None,
        **more,
    }


def store_file(*patterns, **more):
    return json.dumps({"schema_version": 1, "patterns": list(patterns), **more}).encode()


def record(condition="pr-1:AUTH-001:a.ts", days_ago=0, healed=False):
    line = {"condition": condition, "resolved_at": stamp(NOW - timedelta(days_ago))}
    return json.dumps(line | ({"heal_task_id": "heal-1"} if healed else {})).encode() + b"\n"


def a_year_of_files():
    """The state files after a year in which healbot fixed more each month."""
    chance = random.Random(7)
    patterns = [
        pattern(f"fix-{rule.lower()}-{name}", confidence, successes, contract_rule=rule, tier="bronze")
        for rule, name, confidence, successes in zip(
            RULES,
            ("add-middleware", "use-logger", "sanitize-html", "aria-label", "drop-only", "chrome-storage"),
            (1.0, 0.95, 0.9, 0.85, 0.8, 0.4),
            (41, 19, 9, 8, 6, 1),
            strict=True,
        )
    ]
    state = parse_state({STORE: store_file(*patterns)}, SETTINGS)
    for number in range(1, 401):
        place, opened = f"pr-{number}", NOW - timedelta(days=364 * (1 - number / 401))
        rule = chance.choices(RULES, (2, 3, 6, 4, 1, 2))[0]
        outcome = chance.choices(("fixed", "suggested", "escalated"), (number, 40, 130))[0]
        unit = Unit(rule, f"src/{chance.choice(('routes', 'components/checkout', 'lib'))}/orders{number}.ts")
        finding = ObservedUnit(
            unit, outcome, f"The code breaks {rule}", "Give the rule a hint.", outcome != "escalated"
        )
        found = Observation(place, (finding,), frozenset([unit]), frozenset(RULES), heal_task_id=f"heal-{number}")
        state = apply_operations(state, operations(found), opened)
        if number < 387:
            verdict = [FixPr(1000 + number, "merged")] if outcome == "fixed" else []
            later = opened + timedelta(hours=chance.uniform(0.2, 9))
            state = apply_operations(state, operations(check(place), *verdict), later)
    return changed_files({}, state, SETTINGS)
