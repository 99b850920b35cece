"""A heal as the JSON document that `heal --format json` prints and the Action's `result-file` holds."""

import json
from typing import Any

from healbot.model import Event, HealRun, Result, Violation


def heal_json(run: HealRun) -> str:
    document: dict[str, Any] = {
        "heal_task_id": run.heal_task_id,
        "results": [_result(r) for r in run.results],
        "warnings": run.warnings,
    }
    if run.model:
        counts = ("name", "calls", "tokens", "remembered", "template_sites")
        document["model"] = {name: getattr(run.model, name) for name in counts}
    return json.dumps(document, indent=2) + "\n"


def _result(result: Result) -> dict[str, Any]:
    return {
        "rule_id": result.rule_id,
        "file": result.file,
        "outcome": result.outcome,
        "reason": result.reason,
        "rca": result.rca,
        "strategy": result.strategy,
        "pattern_id": result.patterns[0].id if result.patterns else None,
        "attempts": len(result.events),
        "diff": result.diff,
        "events": [_event(event) for event in result.events],
        "message": result.message,
        "origin": result.origin,
        "model": result.model,
        "lines": _lines(result.violations),
        "lines_left": _lines(result.left),
        "gates": result.gates,
        "notes": result.notes,
        "suggested_hint": result.suggested_hint,
        "diagnostics": [
            {"code": each.code, "applicability": each.applicability, "line": each.line, "message": each.message}
            for each in result.diagnostics
        ],
    }


def _event(event: Event) -> dict[str, Any]:
    fields = {
        "round": event.round,
        "actions": event.actions,
        "success": event.success,
        "duration_ms": event.duration_ms,
    }
    return fields | {"error": event.error} if event.error else fields


def _lines(violations: tuple[Violation, ...]) -> list[int]:
    return sorted({violation.line for violation in violations if violation.line})
