"""What a check writes into an issue that it found."""

import msgspec

from healbot.model import Outcome
from healbot.monitor.checks import Observation, ObservedUnit, Sighting
from healbot.monitor.documents import Document
from healbot.monitor.issues import PARKED_AT, PRIORITIES, Severity
from healbot.monitor.tracking.trace import TRACE_KEY, trace_of

# A skipped finding is a fix that a reviewer refused, so it needs a person as much as an escalation does.
SEVERITIES: dict[Outcome, Severity] = {"escalated": "high", "skipped": "high", "suggested": "medium", "fixed": "low"}
MOST_LINES = 20


def described(issue: Document, finding: ObservedUnit, check: Observation) -> Document:
    severity = SEVERITIES[finding.outcome]
    issue = issue | {
        "severity": severity,
        "priority": PRIORITIES[severity],
        "message": finding.message,
        "suggested_action": finding.suggested_action,
    }
    optional = {
        "heal_task_id": finding.outcome == "fixed" and (issue.get("heal_task_id") or check.heal_task_id),
        "lines": list(finding.lines[:MOST_LINES]),
        "more_lines": len(finding.lines[MOST_LINES:]),
        "reason": finding.reason,
        "has_hint": finding.has_hint,
    }
    return sighted(_with_optional(issue, optional), check.sightings.get(finding.unit))


def sighted(issue: Document, sighting: Sighting | None) -> Document:
    """The issue, found in the code that is checked out now."""
    values: Document = {PARKED_AT: None}
    if sighting:
        # While the file is the same, so is the commit. A push that changes no issue then needs no state commit.
        is_same = "commit" in issue and not sighting.trace.head and trace_of(issue).digest == sighting.trace.digest
        if sighting.commit is not None and not is_same:
            values["commit"] = sighting.commit
        values[TRACE_KEY] = msgspec.to_builtins(sighting.trace)
    return _with_optional(issue, values)


def _with_optional(issue: Document, values: Document) -> Document:
    """An empty value takes its key out."""
    return {key: value for key, value in (issue | values).items() if value or key not in values}
