"""Holds every rule of every starter pack to its own examples, through the real heal loop."""

import re
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import pytest

from healbot.commands.heal import heal_working_tree
from healbot.contracts.load import parse_contract
from healbot.contracts.regex import find_matches
from healbot.contracts.scope import in_scope
from healbot.settings import Settings

TEXTS = {pack.name: pack.read_bytes() for pack in (files("healbot") / "data" / "packs").iterdir()}
PACKS = {Path(name).stem: parse_contract(name, content) for name, content in sorted(TEXTS.items())}
RULES = {rule.id: rule for pack in PACKS.values() for rule in pack.rules}
PATHS = ("app/cart.jsx", "app/cart.test.js", "app/cart.py", "app/test_cart.py")

each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def path_for(rule):
    return next(path for path in PATHS if in_scope(rule.scope, path))


def outcome_of(rule):
    return "suggested" if rule.auto_fix.get("review") else "fixed"


def matches(rule, text):
    return [match for pattern in rule.forbidden for match in find_matches(pattern.regex, text)]


@pytest.fixture
def heal(repo):
    """Heal with all the packs in force at once."""
    repo.write({f"docs/contracts/{name}": content for name, content in TEXTS.items()})
    return lambda apply=False: heal_working_tree(repo.root, Settings(), datetime.now(UTC), None, apply)


@each_rule
def test_violation_becomes_the_compliant_example_and_stays_so(repo, heal, rule):
    path, [before], [after] = path_for(rule), rule.violating_examples, rule.compliant_examples
    repo.write({path: before})

    run = heal()
    assert [(result.rule_id, result.outcome) for result in run.results] == [(rule.id, outcome_of(rule))]
    if outcome_of(rule) == "suggested":
        assert repo.read(path) == before
        heal(apply=True)
    assert repo.read(path) == after

    again = heal(apply=True)
    assert (again.results, again.warnings, repo.read(path)) == ((), (), after)
