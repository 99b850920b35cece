"""`check` as JSON."""

import json
from collections.abc import Iterable

from healbot.model import Violation
from healbot.render.check.report import CheckReport

_FIELDS = ("rule_id", "kind", "file", "line", "column", "match", "message")


def render(report: CheckReport) -> str:
    document = {"violations": _entries(report.violations), "warnings": report.warnings}
    if report.linters:
        document |= {"linters": report.linters, "build_errors": _entries(report.build_errors)}
    return json.dumps(document, indent=2, ensure_ascii=False)


def _entries(violations: Iterable[Violation]) -> list[dict[str, object]]:
    return [{name: getattr(violation, name) for name in _FIELDS} for violation in violations]
