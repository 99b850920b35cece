"""A scan's findings, made safe to print in any format."""

import dataclasses
import functools
import os
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from healbot.contracts.dialects import is_scanned
from healbot.contracts.scan import Scan
from healbot.masking import mask, mask_violation, rule_secrets
from healbot.model import Contracts, Rule, Violation

_MATCH_SHOWN = 300
# How much of a line is searched for secrets on each side of a match. A minified file is one line with many matches.
_CONTEXT = 400


class CheckReport(NamedTuple):
    violations: tuple[Violation, ...]
    warnings: tuple[str, ...]
    rules: tuple[Rule, ...]  # the rules that were scanned for, one for each id
    unfinished: frozenset[str]  # ids of rules that lost a pattern, or whose regex was stopped


def check_report(contracts: Contracts, scan: Scan, disabled: Collection[str] = ()) -> CheckReport:
    rules: dict[str, Rule] = {}
    for rule in contracts.rules:
        if rule.id not in disabled and (is_scanned(rule) or rule.id in contracts.broken_rules):
            rules.setdefault(rule.id, rule)
    return CheckReport(
        violations=tuple(_shown(scan.violations, contracts)),
        warnings=tuple(printable(mask(warning)) for warning in (*contracts.warnings, *scan.warnings)),
        rules=tuple(rules.values()),
        unfinished=contracts.broken_rules | {unit.rule_id for unit in scan.timeouts},
    )


def printable(text: str) -> str:
    """One line, with escapes for control characters and for the bytes of a file name that are not UTF-8."""
    if text.isprintable():
        return text
    return "".join(each if each.isprintable() else each.encode("unicode_escape").decode() for each in text)


def _near_match(violation: Violation) -> Violation:
    line, match = violation.source_line, violation.match
    if match is None or len(line) <= 2 * _CONTEXT:
        return violation
    # The line is trimmed, so the match lies before its column by as much as the line was indented.
    column = (violation.column or 1) - 1
    start = line.rfind(match.strip()[:_CONTEXT].partition("\n")[0].rstrip(), 0, column + len(match))
    start = column if start < 0 else start
    return dataclasses.replace(violation, source_line=line[max(start - _CONTEXT, 0) : start + len(match) + _CONTEXT])


def _shown(violations: Sequence[Violation], contracts: Contracts) -> Iterator[Violation]:
    """Masks every secret, also where it shows in another rule's match, and shortens long matches."""
    found = [(_near_match(violation), contracts.rules[violation.rule_index]) for violation in violations]
    nearby: dict[tuple[str | None, str], set[str]] = defaultdict(set)
    for violation, rule in found:
        nearby[violation.file, violation.source_line] |= rule_secrets(rule, violation)
    secrets = frozenset().union(*nearby.values())
    hide = functools.cache(lambda text: mask(text, secrets))
    for violation, rule in found:
        # Another rule's secret on this line may lie only partly inside this match.
        near = nearby[violation.file, violation.source_line]
        match = (mask_violation(violation, rule, near) if near else violation).match
        match = match and hide(match)
        if match and len(match) > _MATCH_SHOWN:
            match = match[:_MATCH_SHOWN] + "..."
        file = violation.file and os.fsencode(violation.file).decode(errors="backslashreplace")
        yield dataclasses.replace(violation, file=file, match=match, message=hide(violation.message), source_line="")
