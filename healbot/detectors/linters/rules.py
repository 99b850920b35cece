"""Gives each linter rule that fired a `Rule`, so that its findings can be treated like any other violations."""

import dataclasses
from collections.abc import Iterable

from healbot.contracts.dialects import is_scanned
from healbot.contracts.scope import in_scope
from healbot.model import Contracts, Rule, Violation

_EVERY_FILE = (".",)


def with_linter_rules(contracts: Contracts, violations: Iterable[Violation]) -> tuple[Contracts, list[Violation]]:
    """The contracts with the missing rules added at the end, and the violations with their `rule_index` set.

    A contract rule with a linter rule's id and no pattern is its hint: within its scope, if it has one, it gives the
    `auto_fix`, title and examples. Indexes that are in use stay valid, so this may be called again with its result.
    """
    rules = list(contracts.rules)
    indexes = {(rule.id, rule.contract, rule.line): index for index, rule in enumerate(rules) if rule.linter}
    hints: dict[str, list[Rule]] = {}
    for rule in (each for each in rules if not each.linter and not is_scanned(each)):
        hints.setdefault(rule.id, []).append(rule)

    def indexed(violation: Violation) -> Violation:
        fitting = (each for each in hints.get(violation.rule_id, ()) if _fits(each, violation.file))
        rule = next(fitting, None) or Rule(violation.rule_id)
        key = rule.id, rule.contract, rule.line
        if key not in indexes:
            indexes[key] = len(rules)
            rules.append(dataclasses.replace(rule, scope=rule.scope or _EVERY_FILE, linter=rule.id.partition("/")[0]))
        return dataclasses.replace(violation, rule_index=indexes[key])

    found = [indexed(violation) if violation.kind == "linter" else violation for violation in violations]
    return dataclasses.replace(contracts, rules=tuple(rules)), found


def _fits(hint: Rule, path: str | None) -> bool:
    return not hint.scope or (path is not None and in_scope(hint.scope, path))
