"""Holds every rule of every starter pack to its own examples, through the real heal loop."""

import json
import re
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

from healbot.commands.heal import heal_working_tree
from healbot.contracts.regex import find_matches
from healbot.contracts.scope import in_scope
from healbot.settings import Settings
from tests.support.rules import parse_contract

TEXTS = {pack.name: pack.read_bytes() for pack in (files("healbot") / "data" / "packs").iterdir()}
PACKS = {Path(name).stem: parse_contract(name, content) for name, content in sorted(TEXTS.items())}
RULES = {rule.id: rule for pack in PACKS.values() for rule in pack.rules}
PATHS = ("app/cart.jsx", "app/cart.test.js", "app/cart.py", "app/test_cart.py", "app/cart.html")
EDGES = yaml.safe_load(Path(__file__).with_name("edges.yml").read_bytes())

each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def path_for(rule):
    return next(path for path in PATHS if in_scope(rule.scope, path))


def outcome_of(rule):
    return "suggested" if rule.auto_fix.get("review") else "fixed"


def matches(rule, text):
    return [match for pattern in rule.forbidden for match in find_matches(pattern.regex, text)]


def as_windows_saves(text):
    return text.replace("\n", "\r\n")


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


def test_packs_load_whole_and_every_rule_has_edges():
    assert sorted(PACKS) == ["python", "security", "tests", "web"]
    assert [warning for pack in PACKS.values() for warning in pack.warnings] == []
    assert all(rule.id.startswith(f"{name.upper()}-") for name, pack in PACKS.items() for rule in pack.rules)
    assert len(RULES) == sum(len(pack.rules) for pack in PACKS.values()) >= 20
    assert EDGES.keys() == RULES.keys()


def test_lint_finds_no_fault(repo, heal):
    repo.write(dict.fromkeys(PATHS, ""))
    done = repo.healbot("lint", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])


@each_rule
def test_lookalikes_are_not_violations(rule):
    texts = EDGES[rule.id]["leaves"]
    assert [text for text in texts + [as_windows_saves(text) for text in texts] if matches(rule, text)] == []


@each_rule
def test_installed_and_built_code_is_left_alone(rule):
    path = Path(path_for(rule))
    assert not any(in_scope(rule.scope, f"app/{folder}/{path.name}") for folder in ("node_modules", "vendor", "dist"))
    assert not any(in_scope(rule.scope, f"test/{name}") for name in ("cart.min.js", "jquery-3.7.1.js"))


def test_edges_and_crlf_files_are_fixed_exactly_or_left_whole(repo, heal):
    cases = {}
    for rule in RULES.values():
        edges = EDGES[rule.id]
        pairs = [*edges.get("fixes", ()), *((text, text) for text in edges.get("escalates", ()))]
        examples = (*rule.violating_examples, *rule.compliant_examples)
        pairs += [tuple(map(as_windows_saves, pair)) for pair in (*pairs, examples)]
        cases |= {f"{rule.id}/{number}/{path_for(rule)}": pair for number, pair in enumerate(pairs)}
    repo.write({path: before for path, (before, _) in cases.items()})

    run = heal(apply=True)
    assert {path: repo.read(path) for path in cases} == {path: after for path, (_, after) in cases.items()}
    assert {result.file: result.outcome for result in run.results} == {
        path: "escalated" if before == after else "fixed" for path, (before, after) in cases.items()
    }


def test_the_manual_lists_each_rule_with_its_outcome_and_example():
    page = (Path(__file__).parents[2] / "docs" / "packs.md").read_text("utf-8")
    sections = dict(re.findall(r"(?ms)^### (\w+)$(.*?)(?=^#)", page))
    assert sections.keys() == PACKS.keys()
    for name, section in sections.items():
        rows = [line.strip("| ").split(" | ") for line in re.findall(r"(?m)^\| [A-Z]+-.*", section)]
        assert [row[0] for row in rows] == [rule.id for rule in PACKS[name].rules]
        for rule_id, _, fix, before, after in rows:
            rule = RULES[rule_id]
            [violation], [compliant] = rule.violating_examples, rule.compliant_examples
            assert fix == {"fixed": "applied", "suggested": "suggested"}[outcome_of(rule)], rule_id
            assert before.strip("`") in violation
            assert before.strip("`") not in compliant if after == "removed" else after.strip("`") in compliant
