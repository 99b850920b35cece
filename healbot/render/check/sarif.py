"""`check` as SARIF 2.1.0, for code scanning and editors."""

import json
import os
import re
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any
from urllib.parse import quote

from healbot import __version__
from healbot.masking import mask
from healbot.model import Rule, Violation
from healbot.render.check.report import CheckReport
from healbot.settings import SETTINGS_FILE

# Code scanning rejects a run that has more.
MOST_RESULTS = 25_000


def render(report: CheckReport) -> str:
    indexes = {rule.id: index for index, rule in enumerate(report.rules)}
    notifications: list[dict[str, Any]] = [
        {"level": "warning", "message": _message(warning)} for warning in (*report.warnings, *left_out(report))
    ]
    kept = _capped(report.violations)
    notifications += (
        {"level": "error", "message": _message(error.message), "locations": [_location(error, Rule(error.rule_id))]}
        for error in report.build_errors
    )
    run = {
        "tool": {"driver": {"name": "healbot", "version": __version__, "rules": list(map(_rule, report.rules))}},
        "invocations": [{"executionSuccessful": True, "toolExecutionNotifications": notifications}],
        "columnKind": "unicodeCodePoints",
        "results": [
            _result(violation, indexes[violation.rule_id], report.rules, copy)
            for violation, copy in zip(kept, _ordinals(each.key for each in kept), strict=True)
        ],
    }
    log = {"$schema": "https://json.schemastore.org/sarif-2.1.0.json", "version": "2.1.0", "runs": [run]}
    return json.dumps(log, indent=2, ensure_ascii=False)


def left_out(report: CheckReport) -> list[str]:
    """The warning for a report that has more violations than the log may hold."""
    total = len(report.violations)
    warning = f"The SARIF log has {MOST_RESULTS:,} of the {total:,} violations, since code scanning takes no more."
    return [f"{warning} `--format json` has them all."] if total > MOST_RESULTS else []


def _capped(violations: Sequence[Violation]) -> list[Violation]:
    """The cut falls on the rules with the most violations, so that one noisy rule hides no other."""
    ranks = list(_ordinals(each.rule_id for each in violations))
    return [violations[index] for index in sorted(sorted(range(len(ranks)), key=ranks.__getitem__)[:MOST_RESULTS])]


def _ordinals(values: Iterable[Hashable]) -> Iterator[int]:
    """For each value, how often it has come so far, counting itself."""
    seen: Counter[Hashable] = Counter()
    for value in values:
        seen[value] += 1
        yield seen[value]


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


def _result(violation: Violation, index: int, rules: tuple[Rule, ...], copy: int) -> dict[str, Any]:
    return {
        "ruleId": violation.rule_id,
        "ruleIndex": index,
        "level": "error",
        "message": _message(violation.message),
        "locations": [_location(violation, rules[index])],
        # Code scanning follows an alert from commit to commit by this name alone.
        "partialFingerprints": {"primaryLocationLineHash": f"{violation.key}:{copy}"},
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
