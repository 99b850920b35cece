"""Holds every rule of every starter pack to its examples and to a table of edge cases, through the real heal loop."""

import json
import re
import textwrap
from datetime import UTC, datetime
from importlib.resources import files
from pathlib import Path

import pytest
import yaml

from healbot.commands.heal import heal_working_tree
from healbot.contracts.scope import in_scope
from healbot.detectors.matcher import locate, matchers_of
from healbot.fixes.template import hints_of
from healbot.settings import Settings
from tests.support.rules import parse_contract

HERE = Path(__file__).parent
TEXTS = {pack.name: pack.read_bytes() for pack in (files("healbot") / "data" / "packs").iterdir()}
PACKS = {Path(name).stem: parse_contract(name, content) for name, content in sorted(TEXTS.items())}
RULES = {rule.id: rule for pack in PACKS.values() for rule in pack.rules}
PATHS = ("app/cart.jsx", "app/cart.test.js", "app/cart.py", "app/test_cart.py", "app/cart.html")
EDGES = {key: edges for name in TEXTS for key, edges in yaml.safe_load((HERE / "packs" / name).read_bytes()).items()}

each_rule = pytest.mark.parametrize("rule", RULES.values(), ids=RULES)


def path_for(rule, text=""):
    path = next(path for path in PATHS if in_scope(rule.scope, path))
    return re.sub(r"\.jsx?$", ".ts", path) if text.startswith("// ts") else path


def violations(rule, text):
    path, matchers = path_for(rule, text), matchers_of([(0, rule)])
    hits = [hit for each in matchers if in_scope(each.scope, path) for hit in each.find(path, text, by_line=False)]
    return locate(hits, path, text, matchers)


def as_windows_saves(text):
    return text.replace("\n", "\r\n")


def example_of(rule):
    """The outcome that the manual promises, and the rule's own pair of examples."""
    [before], [after] = rule.violating_examples, rule.compliant_examples
    return "suggested" if all(hint.review for hint in hints_of(rule)) else "fixed", before, after


def cases_of(rule):
    edges = EDGES[rule.id]
    outcome, *example = example_of(rule)
    yield outcome, *example
    yield outcome, *map(as_windows_saves, example)
    yield from (("fixed", *pair) for pair in edges.get("fixes", ()))
    yield from (("suggested", *pair) for pair in edges.get("suggests", ()))
    yield from (("escalated", text, text) for text in edges.get("escalates", ()))


def assert_heals(repo, contracts, cases):
    """Each case is a rule, an outcome and a text before and after. One run serves them all."""
    by_path = {f"{case[0].id}/{number}/{path_for(case[0], case[2])}": case for number, case in enumerate(cases)}
    repo.write({f"docs/contracts/{name}": content for name, content in contracts.items()})
    repo.write({path: before for path, (_, _, before, _) in by_path.items()})

    run = heal_working_tree(repo.root, Settings(), datetime.now(UTC), None, False)

    assert run.warnings == ()
    found = {(each.file, each.rule_id): (each.outcome, (each.after or b"").decode()) for each in run.results}
    assert found == {
        (path, rule.id): (outcome, "" if outcome == "escalated" else after)
        for path, (rule, outcome, _, after) in by_path.items()
    }
    on_disk = {path: after if outcome == "fixed" else before for path, (_, outcome, before, after) in by_path.items()}
    assert {path: repo.read(path) for path in by_path} == on_disk


@pytest.mark.parametrize("pack", PACKS)
def test_violations_are_fixed_suggested_or_escalated_exactly(repo, pack):
    assert_heals(repo, TEXTS, [(rule, *case) for rule in PACKS[pack].rules for case in cases_of(rule)])


def test_copies_of_the_regex_packs_still_heal(repo):
    text = (HERE / "regex_packs.yml").read_bytes()
    cases = [(rule, *example_of(rule)) for rule in parse_contract("old.yml", text).rules]
    joined = [(*case[:3], case[3].replace("\nfrom datetime import timezone", ", timezone")) for case in cases]
    assert len(cases) == 10
    assert_heals(repo, {"old.yml": text}, joined)


@each_rule
def test_lookalikes_and_fixed_code_are_not_violations(rule):
    texts = [*EDGES[rule.id]["leaves"], *(after for _, before, after in cases_of(rule) if after != before)]
    assert [text for text in (*texts, *map(as_windows_saves, texts)) if violations(rule, text)] == []


@each_rule
def test_quoted_commented_and_generated_code_is_no_violation(rule):
    [code], suffix = rule.violating_examples, Path(path_for(rule)).suffix
    comment, quote = {".py": ("# {}\n", "'''\n{}'''\n"), ".html": ("<!-- {} -->\n",) * 2}.get(
        suffix, ("// {}\n", "const sample = `\n{}`;\n")
    )
    # The imports stay, so that it is the quoting that hides the violation.
    imports = "".join(re.findall(r"(?m)^(?:import|from|const .* require).*\n", code))
    commented = "".join(map(comment.format, code.splitlines()))
    generated = comment.format("This file was automatically generated.") + code
    assert violations(rule, code)
    texts = [imports + quote.format(textwrap.indent(code, "  ")), imports + commented, generated]
    assert [text for text in texts if violations(rule, text)] == []


@each_rule
def test_installed_and_built_code_is_left_alone(rule):
    path = Path(path_for(rule))
    scopes = [each.scope for each in matchers_of([(0, rule)])]
    paths = [f"app/{folder}/{path.name}" for folder in ("node_modules", "vendor", "dist")]
    assert not any(in_scope(scope, each) for scope in scopes for each in (*paths, "test/cart.min.js", "jquery-3.js"))


def test_packs_load_whole_and_every_rule_has_edges():
    assert sorted(PACKS) == ["python", "security", "tests", "web"]
    assert [warning for pack in PACKS.values() for warning in pack.warnings] == []
    assert all(rule.id.startswith(f"{name.upper()}-") for name, pack in PACKS.items() for rule in pack.rules)
    assert len(RULES) == sum(len(pack.rules) for pack in PACKS.values())
    assert EDGES.keys() == RULES.keys()


@pytest.mark.parametrize("name", TEXTS)
def test_any_rule_can_be_deleted_from_a_copy(name):
    for rule in re.split(r"(?m)^    - id: ", TEXTS[name].decode())[1:]:
        head = TEXTS[name].decode().partition("    - id: ")[0]
        assert len(yaml.load(f"{head}    - id: {rule}", yaml.CSafeLoader)["rules"]["non_negotiable"]) == 1


def test_lint_finds_no_fault(repo):
    repo.write({f"docs/contracts/{name}": content for name, content in TEXTS.items()} | dict.fromkeys(PATHS, ""))
    done = repo.healbot("lint", "--format", "json")
    assert (done.returncode, json.loads(done.stdout)["findings"]) == (0, [])


def test_the_manual_lists_each_rule_with_its_outcome_and_example():
    page = (HERE.parents[1] / "docs" / "packs.md").read_text("utf-8")
    sections = dict(re.findall(r"(?ms)^### (\w+)$(.*?)(?=^#)", page))
    assert sections.keys() == PACKS.keys()
    for name, section in sections.items():
        rows = [line.strip("| ").split(" | ") for line in re.findall(r"(?m)^\| [A-Z]+-.*", section)]
        assert [row[0] for row in rows] == [rule.id for rule in PACKS[name].rules]
        for rule_id, _, fix, before, after, _ in rows:
            outcome, violation, compliant = example_of(RULES[rule_id])
            assert fix == {"fixed": "applied", "suggested": "suggested"}[outcome], rule_id
            assert before.strip("`") in violation
            assert before.strip("`") not in compliant if after == "removed" else after.strip("`") in compliant
