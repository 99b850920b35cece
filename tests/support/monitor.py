"""Checks, stores and monitor files for tests."""

import json
from datetime import UTC, datetime, timedelta

from healbot.model import Unit
from healbot.monitor.checks import Observation, ObservedUnit
from healbot.monitor.documents import stamp
from healbot.settings import Settings
from healbot.state.files import state_paths
from healbot.state.operations import Operation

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
