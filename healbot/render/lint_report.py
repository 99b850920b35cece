"""What `lint` found, as text and as JSON."""

import json
from typing import Literal, NamedTuple

from healbot.masking import mask
from healbot.render.check.report import printable
from healbot.render.words import count

LintCode = Literal[
    "invalid",
    "misspelt_key",
    "empty_scope",
    "repeated_id",
    "example",
    "malformed_hint",
    "ineffective_hint",
    "unknown_linter",
    "slow_regex",
]


class Mistake(NamedTuple):
    file: str
    line: int
    check: LintCode
    rule_id: str | None
    message: str
    remedy: str


class LintReport(NamedTuple):
    findings: tuple[Mistake, ...]
    files: int
    rules: int
    scanned: int  # the rules that have a pattern or a list of domains


def lint_text(report: LintReport) -> str:
    blocks = [_block(finding) for finding in report.findings]
    found = count(len(blocks), "finding") if blocks else "No findings"
    summary = f"{found} in {count(report.files, 'contract file')} with {count(report.rules, 'rule')}"
    unscanned = report.rules - report.scanned
    return "\n\n".join([*blocks, summary + (f" ({unscanned:,} with no pattern to scan for)." if unscanned else ".")])


def lint_json(report: LintReport) -> str:
    findings = [finding._replace(message=mask(finding.message))._asdict() for finding in report.findings]
    return json.dumps(report._asdict() | {"findings": findings}, indent=2)


def _block(finding: Mistake) -> str:
    rule = f"{finding.rule_id}: " if finding.rule_id else ""
    lines = (f"{finding.file}:{finding.line}: {rule}{finding.message} [{finding.check}]", f"  {finding.remedy}")
    return "\n".join(printable(mask(line)) for line in lines)
