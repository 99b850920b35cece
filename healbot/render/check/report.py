"""A scan's findings, made safe to print in any format."""

import dataclasses
import functools
import os
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from healbot.contracts.dialects import is_scanned
from healbot.detectors.scan import Scan
from healbot.masking import mask, mask_violation, rule_secrets
from healbot.model import Contracts, Rule, Violation

_MATCH_SHOWN = 300


class CheckReport(NamedTuple):
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...]
    rules: tuple[Rule, ...]  # one for each id: the rules that were scanned for, and the linters' rules that fired
    unfinished: frozenset[str]  # ids of rules that lost a pattern, or whose regex was stopped
    has_files: bool  # false when no rule's scope holds a file
    linters: tuple[str, ...] = ()  # the names of those that ran
    build_errors: tuple[Violation, ...] = ()  # the first syntax, compiler or type error that linters met in each file


def check_report(
    contracts: Contracts,
    scan: Scan,
    disabled: Collection[str] = (),
    linters: Sequence[str] = (),
    build_errors: Sequence[Violation] = (),
) -> CheckReport:
    rules: dict[str, Rule] = {}
    for rule in contracts.rules:
        if rule.id not in disabled and (is_scanned(rule) or rule.linter or rule.id in contracts.broken_rules):
            rules.setdefault(rule.id, rule)
    found = [(violation, contracts.rules[violation.rule_index]) for violation in scan.violations]
    shown = tuple(_shown([*found, *((error, Rule(error.rule_id)) for error in build_errors)]))
    return CheckReport(
        violations=shown[: len(found)],
        build_errors=shown[len(found) :],
        linters=tuple(linters),
        warnings=tuple(printable(mask(warning)) for warning in (*contracts.warnings, *scan.warnings)),
        rules=tuple(rules.values()),
        unfinished=contracts.broken_rules | {unit.rule_id for unit in scan.timeouts},
        has_files=scan.has_files,
    )


def printable(text: str) -> str:
    """One line, with escapes for control characters and for the bytes of a file name that are not UTF-8."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def _shown(found: Sequence[tuple[Violation, Rule]]) -> Iterator[Violation]:
    """Masks every secret, also where it shows in another rule's match, and shortens long matches."""
    secrets = frozenset(secret for violation, rule in found for secret in rule_secrets(rule, violation))
    hide = functools.cache(lambda text: mask(text, secrets))
    for violation, rule in found:
        masked = mask_violation(violation, rule, secrets) if secrets else violation
        match = masked.match
        if match and len(match) > _MATCH_SHOWN:
            match = match[:_MATCH_SHOWN] + "..."
        file = violation.file and os.fsencode(violation.file).decode(errors="backslashreplace")
        # No format prints the line. It goes into SARIF's fingerprints, which must not depend on a secret.
        yield dataclasses.replace(masked, file=file, match=match, message=hide(violation.message))
