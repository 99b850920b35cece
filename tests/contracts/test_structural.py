import pytest

from healbot.contracts.dialects import read_contract
from healbot.model import Query


def read(pattern, scope="'src/**'", files=("src/a.js", "src/notes.md", "src/ci.yml"), more=""):
    patterns = f"    forbidden_patterns:\n      - {pattern}\n      - /sound/\n"
    text = f"rules:\n  - id: R-1\n    scope: {scope}\n{patterns}{more}"
    contract = read_contract("c.yml", text.encode(), lambda scope: files)
    return contract.rules[0], [str(problem) for problem in contract.problems]


def test_a_structural_pattern_is_read_with_its_conditions():
    keys = "constraints: {A: {regex: 404}}, unless: f(1), language: JS, names: {f: global}, message: No"
    rule, problems = read(f"{{Match: f($A), {keys}}}")
    query = Query("f($A)", None, {"A": {"regex": "404"}}, ("f(1)",), "JS", {"f": "global"})
    assert (rule.forbidden[0].query, rule.forbidden[0].message, rule.forbidden[0].line) == (query, "No", 5)
    assert (rule.forbidden[0].words, problems) == ({"f", "404"}, [])


@pytest.mark.parametrize(
    ("pattern", "scope", "files"),
    [
        ("match: true", "src", ["src/a.js"]),
        ("match: {kind: identifier, nthChild: {position: 2, reverse: true}}", "src", ["src/a.js"]),
        ("match: $A as any", "'**/*.{js,ts}'", []),
        ("match: $A as any", "'**/*.vue'", []),
        ("match: 'debug: $A'", "src", ["src/a.go", "src/ci.yml"]),
        ("match: {kind: decorated_definition}", "src", []),
        ("{match: {kind: decorated_definition}, language: python}", "src", ["src/a.js"]),
    ],
)
def test_a_pattern_needs_to_compile_for_only_one_language_that_it_may_be_meant_for(pattern, scope, files):
    rule, problems = read(pattern, scope, files)
    assert (len(rule.forbidden), problems) == (2, [])


@pytest.mark.parametrize(
    ("pattern", "cause"),
    [
        ("match: f(", "`f(` is not one expression or statement in javascript"),
        ("match: not valid code", "`not valid code` is not one expression or statement in javascript"),
        ("match: ''", "is not one expression"),
        ("match: [a, b]", "neither a pattern nor a rule object"),
        ("match: {kind: decorated_definition}", "no kind `decorated_definition` in javascript"),
        ("match: {kind: identifier, insde: {kind: arguments}}", "unknown field `insde`"),
        ("match: {kind: identifier, has: {kind: string, stopBy: never}}", "never"),
        ("{match: f($A), language: cobol}", "no grammar for cobol"),
        ("{match: f($A), constraints: {B: {regex: a}}}", "the pattern has no $B"),
        ("{match: f($A), constraints: [A]}", "`constraints` is not a mapping"),
        ("{match: f($A), names: {g: global}}", "`names` has g"),
        ("{match: f($A), names: {f: local}}", "must be `global`"),
        ("{match: f($A), names: {f: {form: lib}}}", "must be `global`"),
        ("{match: f($A), scope: '*.sql'}", "no grammar for the files in its scope"),
    ],
)
def test_a_pattern_that_does_not_compile_is_a_warning_with_its_line_and_the_rest_is_kept(pattern, cause):
    rule, [problem] = read(pattern)
    assert problem.startswith("c.yml:5: R-1: not a valid structural pattern, skipped: ")
    assert cause in problem
    assert [each.written for each in rule.forbidden] == ["/sound/"]


def test_twins_and_flags_are_read_and_a_wrong_one_is_named():
    more = "    twins: {ESLint: no-var, golangci-lint: [a, b], jshint: W1}\n    skip_generated: True\n"
    rule, problems = read("{pattern: /a/, code_only: maybe}", more=more)
    assert (rule.twins, rule.skip_generated) == ({"eslint": ("no-var",), "golangci-lint": ("a", "b")}, True)
    assert [problem[:36] for problem in problems] == [
        "c.yml:5: R-1: code_only is neither t",
        "c.yml:7: R-1: twins must list rule n",
    ]
