"""The order in which units are healed. A batch is proven together, so it has at most one unit for each file."""

import dataclasses
from collections import Counter, defaultdict
from collections.abc import Sequence

from healbot.heal.assignment import Assignment
from healbot.heal.job import Job

# Each file meets its rules in the order of their ranks, so the fixes of one rank can be one commit.
Rank = tuple[int, int, str]


def ranked(job: Job, assignments: Sequence[Assignment]) -> dict[Rank, list[Assignment]]:
    """Contracts in their own order, then linters' rules: first where a fix is known, so that they share batches."""
    first_index: dict[str, int] = {}
    for each in sorted(assignments, key=lambda each: each.violations[0].rule_index):
        first_index.setdefault(each.unit.rule_id, each.violations[0].rule_index)
    learnt = {pattern.rule_id for pattern in job.store.patterns}

    def rank(each: Assignment) -> Rank:
        rule = job.contracts.rules[each.violations[0].rule_index]
        if not each.is_finding:
            return 0, first_index[rule.id], rule.id
        is_known = rule.auto_fix or rule.id in learnt or any(finding.edits for finding in each.violations)
        return 1 if is_known else 2, each.is_rest, rule.id

    ranks = defaultdict(list)
    parts = (part for each in assignments for part in _safe_fixes_apart(job, each))
    for each in sorted(parts, key=lambda each: (rank(each), each.path)):
        ranks[rank(each)].append(each)
    return dict(ranks)


def _safe_fixes_apart(job: Job, whole: Assignment) -> list[Assignment]:
    """A linter's safe fixes do not wait for the rule's other findings in the file. A hint is meant for them all."""
    safe = tuple(each for each in whole.violations if any(fix.is_safe for fix in each.edits))
    rest = tuple(each for each in whole.violations if not any(fix.is_safe for fix in each.edits))
    if not safe or not rest or not safe[0].is_repeatable or job.contracts.rules[safe[0].rule_index].auto_fix:
        return [whole]
    return [
        dataclasses.replace(whole, violations=safe, excluded=whole.excluded + rest),
        dataclasses.replace(whole, violations=rest, excluded=whole.excluded + safe, is_rest=True),
    ]


def batches(ranks: dict[Rank, list[Assignment]]) -> list[list[Assignment]]:
    """A contract's rule is a batch, since it has a test of its own.

    A linter has to run for each batch, so its findings fill as few as they can: each file's first rule, then each
    file's second, and so on.
    """
    found = defaultdict(list)
    depths: Counter[tuple[int, str]] = Counter()
    for (kind, index, _), assignments in ranks.items():
        for each in assignments:
            found[kind, depths[kind, each.path] if each.is_finding else index].append(each)
            depths[kind, each.path] += 1
    return [found[key] for key in sorted(found)]
