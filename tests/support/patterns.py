"""Stored patterns for tests."""

import json

from healbot.patterns.store import parse_store


def stored(confidence=0.9, tier="gold", **fields):
    """The pattern that turns `new Buffer(` into `Buffer.from(`."""
    return {
        "id": "fix-node-001-buffer-from",
        "contract_rule": "NODE-001",
        "violation_signature": "Use Buffer.from",
        "fix_strategy": "replace_with",
        "fix_template": {"find": r"new Buffer\(", "replace_pattern": "Buffer.from("},
        "confidence": confidence,
        "tier": tier,
        "applied_count": 0,
        "success_count": 0,
        "failure_count": 0,
        "last_applied": None,
        "created": "2025-01-01",
        **fields,
    }


def store_text(*patterns, **keys):
    return json.dumps({"schema_version": 1, "patterns": list(patterns), **keys})


def store_of(*patterns, **keys):
    return parse_store(store_text(*patterns, **keys).encode())
