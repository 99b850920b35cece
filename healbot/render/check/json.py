"""`check` as JSON."""

import json

from healbot.render.check.report import CheckReport

_FIELDS = ("rule_id", "kind", "file", "line", "column", "match", "message")


def render(report: CheckReport) -> str:
    violations = [{name: getattr(violation, name) for name in _FIELDS} for violation in report.violations]
    return json.dumps({"violations": violations, "warnings": report.warnings}, indent=2, ensure_ascii=False)
