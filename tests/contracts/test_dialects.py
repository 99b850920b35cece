import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from healbot.contracts.dialects import read_contract
from healbot.model import Regex, RulePattern
from tests.support.rules import parse_contract

STANDARD = """\
rules:
  non_negotiable:
    - id: LOG-001
      title: Errors reach the log service
      scope: ["src/**", "!**/*.test.*"]
      behavior:
        forbidden_patterns:
          - {pattern: '/console\\.error\\(/', message: Use the logger}
        required_patterns: [{pattern: /logger/i}]
        allowed_domains: [shop.test]
        example_violation: console.error(1)
        example_compliant: logger.error(1)
      auto_fix: {strategy: replace_with, review: true}
"""


def read(text):
    return parse_contract("a.yml", text.encode())


def test_the_standard_form():
    contracts = read(STANDARD)
    (rule,) = contracts.rules
    assert (rule.id, rule.contract, rule.line, rule.scope) == ("LOG-001", "a.yml", 3, ("src/**", "!**/*.test.*"))
    assert rule.forbidden == (RulePattern(Regex(r"console\.error\("), "Use the logger", None, 8),)
    assert rule.required == (RulePattern(Regex("logger", "i"), "Errors reach the log service", None, 9),)
    assert (rule.violating_examples, rule.compliant_examples) == (("console.error(1)",), ("logger.error(1)",))
    assert (rule.allowed_domains, rule.auto_fix) == (("shop.test",), {"strategy": "replace_with", "review": True})
    assert not contracts.warnings


@pytest.mark.parametrize(
    "content",
    [STANDARD.replace("\n", "\r\n").encode("utf-8-sig"), STANDARD.encode("utf-16"), f"{STANDARD}\n---\n\n".encode()],
)
def test_other_ways_of_saving_give_the_same_rule(content):
    assert repr(parse_contract("a.yml", content)) == repr(read(STANDARD))


@pytest.mark.parametrize(
    "text",
    [
        "invariants: [{id: A, description: Why, pattern_forbidden: [eval], files: [src]}]",
        "safety_rules: [{id: A, scope: src, behavior_spec: {forbidden_patterns: [{pattern: eval, message: Why}]}}]",
        "non_negotiable_rules: [{id: A, forbidden_patterns: [{pattern: eval, in_files: src, description: Why}]}]",
        "contracts: [{id: A, name: Why, behavior: {forbidden_patterns: {pattern: /eval/, scope: [src]}}}]",
        "requirements: [{id: P, invariants: [{id: A, rule: Why, files: src, pattern_forbidden: eval}]}]",
        "- {ID: A, Title: Why, Scope: src, Behaviour: {Forbidden-Patterns: [eval]}}",
        "{id: A, title: Why, scope: src, forbidden_patterns: [eval]}",
        "base: &b {scope: src, title: Old}\nrules: [{<<: *b, id: A, title: Why, pattern_forbidden: eval}]",
        "s: &s [src]\nrules: [{id: A, title: Why, scope: [*s], pattern_forbidden: eval}]",
        "contract_meta: {id: first}\n---\nrules: [{id: A, title: Why, scope: src, pattern_forbidden: eval}]",
    ],
)
def test_dialects(text):
    contracts = read(text)
    rule = contracts.rules[-1]
    (pattern,) = rule.forbidden
    assert (rule.id, pattern.regex, pattern.message, pattern.scope or rule.scope) == (
        "A",
        ("eval", ""),
        "Why",
        ("src",),
    )
    assert not contracts.warnings


def test_values_are_read_as_they_are_spelt():
    (rule,) = read("- id: 010\n  required_pattern: 1.10\n  scope:\n    - src\n    - !src/old/**\n").rules
    assert (rule.id, rule.required[0].regex.source, rule.scope) == ("010", "1.10", ("src", "!src/old/**"))


def test_grouped_examples():
    (rule,) = read("- {id: A, examples: {compliant: [a, {code: b}], violations: c}}").rules
    assert (rule.compliant_examples, rule.violating_examples) == (("a", "b"), ("c",))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.yml", "rules: {soft: [{id: A}]}\nsoft_rules: [{id: B}]\ncontract_meta: {id: C, covers: [{id: D}]}"),
        ("a.yml", "journey_meta: {id: J}\nsteps: [{id: A}]"),
        ("a.yml", "contracts: [{id: A, file: feature.yml}]"),
        ("a.yml", "anti_patterns: [{pattern: eval}]"),
        ("a.yml", ""),
        ("a.yml", "just text"),
        ("CONTRACT_INDEX.yml", "contracts: [{id: A}]"),
    ],
)
def test_what_holds_no_rule(name, text):
    contracts = parse_contract(name, text.encode())
    assert (contracts.rules, contracts.warnings, contracts.files) == ((), (), (name,))


def test_a_stray_pattern_key_leaves_a_rule_known_but_unscanned():
    (rule,) = read("- {id: A, scope: src, pattern: eval, validation: {pattern: eval}}").rules
    assert (rule.forbidden, rule.required) == ((), ())


def test_named_tests():
    text = """
    test_hooks: {tests: [{file: ./t/a b.test.ts, description: Scans app.ts}]}
    rules: [{id: A, test_file: t/b.py, test: x <= 1, scope: [src/a.ts]}]
    latest: notes.md
    """
    assert read(text).tests == ("t/a b.test.ts", "t/b.py")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("pattern_forbidden: ['/(/', eval]", "not a valid JavaScript regex"),
        ("pattern_forbidden: [{message: No}, eval]", "a pattern is missing"),
        ("pattern_forbidden: [{pattern: [a-z]}, eval]", "is not text"),
        ("forbidden_domains: [{a: b}]\n  pattern_forbidden: eval", "is not a domain"),
    ],
)
def test_a_bad_part_is_a_warning_with_its_line_and_the_rest_stays(line, cause):
    contracts = read(f"- id: A\n  scope: src\n  {line}\n")
    (warning,) = contracts.warnings
    assert warning.startswith("a.yml:3: A: ")
    assert cause in warning
    assert [pattern.regex.source for pattern in contracts.rules[0].forbidden] == ["eval"]
    assert contracts.broken_rules == {"A"}


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        ("- id: A\n  pattern_forbidden: eval", 1, "no scope"),
        ("- title: A\n  pattern_forbidden: eval", 1, "no id"),
        ("- id: A\n  pattern_forbidden: eval\n  scope: [src, {a: b}]", 3, "glob is not valid"),
        ("- id: A\n  pattern_forbidden: eval\n  scope: '{1..99999999}'", 3, "alternatives"),
        ("- id: A\n  title: B\n  title: C", 3, "title is repeated"),
        ("- id: A\n  auto_fix: {find: 2025-13-01}", 2, "auto_fix is not valid"),
        ("- id: A\n  auto_fix: !!python/object/apply:os.getcwd []", 2, "auto_fix is not valid"),
        ('a: 1\nb: "\\."', 2, "not valid YAML"),
        ("a:\n\tb: 1", 2, "not tabs"),
        ("```yaml\na: 1\n```", 1, "Markdown fence"),
        ("a: 1\npattern: /a: b/", 2, "single quotes"),
        ("a: 1\nb: *nowhere", 2, "not valid YAML"),
        ("a: 1\nb: \x07", 2, "not valid YAML"),
        ("a: {<<: 1}", 1, "not valid YAML"),
        ("a: &a [*a]", 1, "aliases"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)), 19, "2 MB"),
        ("- " * 100_000, 1, "100 levels"),
        ("a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)), 99, "100 levels"),
        ("#" * 2**21 + "\n", 1, "2 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_problems_name_their_line_and_cause(text, line, cause):
    (problem,) = read_contract("a.yml", text.encode()).problems
    assert (problem.file, problem.line) == ("a.yml", line)
    assert cause in problem.text


KEYS = st.sampled_from(
    [
        "id",
        "scope",
        "files",
        "behavior",
        "forbidden_patterns",
        "required_pattern",
        "pattern",
        "message",
        "examples",
        "compliant",
        "auto_fix",
        "allowed_domains",
        "in_files",
        "test_file",
        "rules",
    ]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.dates() | st.text("a/*[{(!\\,}", max_size=6),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS | st.integers(), inner, max_size=4),
)


@given(st.dictionaries(KEYS, VALUES))
def test_a_rule_of_any_shape_leaves_its_neighbour_whole(odd):
    rules = [{**odd, "id": "ODD"}, {"id": "SOUND", "scope": "src", "pattern_forbidden": "eval"}]
    contracts = read(yaml.safe_dump({"rules": rules}))
    assert (contracts.rules[-1].id, len(contracts.rules[-1].forbidden)) == ("SOUND", 1)
    assert "SOUND" not in contracts.broken_rules
