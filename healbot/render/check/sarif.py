"""`check` as SARIF 2.1.0, for code scanning and editors."""

import json
import os
import re
from typing import Any
from urllib.parse import quote

from healbot import __version__
from healbot.masking import mask
from healbot.model import Rule, Violation
from healbot.render.check.report import CheckReport
from healbot.settings import SETTINGS_FILE


def render(report: CheckReport) -> str:
    indexes = {rule.id: index for index, rule in enumerate(report.rules)}
    notifications: list[dict[str, Any]] = [
        {"level": "warning", "message": _message(warning)} for warning in report.warnings
    ]
    notifications += (
        {"level": "error", "message": _message(error.message), "locations": [_location(error, Rule(error.rule_id))]}
        for error in report.build_errors
    )
    run = {
        "tool": {"driver": {"name": "healbot", "version": __version__, "rules": list(map(_rule, report.rules))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, indexes[each.rule_id], report.rules) for each in report.violations],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2, ensure_ascii=False)


def _rule(rule: Rule) -> dict[str, Any]:
    title = {"text": mask(rule.title) or rule.id}
    return {
        "id": rule.id,
        "shortDescription": title,
        "fullDescription": title,
        "help": {
            "text": f"See {rule.contract}, line {rule.line}." if rule.contract else f"See the manual of {rule.linter}."
        },
        "defaultConfiguration": {"level": "error"},
    }


def _result(violation: Violation, index: int, rules: tuple[Rule, ...]) -> dict[str, Any]:
    return {
        "ruleId": violation.rule_id,
        "ruleIndex": index,
        "level": "error",
        "message": _message(violation.message),
        "locations": [_location(violation, rules[index])],
    }


def _location(violation: Violation, rule: Rule) -> dict[str, Any]:
    # Code scanning drops a result without a place, so one that no file owns is put where its rule is set up.
    path, line = (
        violation.file or rule.contract or SETTINGS_FILE,
        (violation.line if violation.file else rule.line) or 1,
    )
    region: dict[str, Any] = {"startLine": line}
    if violation.column:
        region["startColumn"] = violation.column
        if "\n" not in (violation.match or "") and violation.end > violation.start:
            region["endColumn"] = violation.column + violation.end - violation.start
    uri = quote(os.fsencode(path))
    artifact = {"uri": f"file://{uri}"} if path.startswith("/") else {"uri": uri, "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _message(text: str) -> dict[str, str]:
    """In a SARIF message, `[text](target)` is a link and `{0}` is a placeholder."""
    text = re.sub(r"\[([^\[\]]*)\](?=\()", r"\\[\1\\]", text)
    return {"text": re.sub(r"\{\d+\}", r"{\g<0>}", text)}
