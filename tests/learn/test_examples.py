import pytest

from healbot.learn.examples import hint_from_examples
from healbot.model import Regex, Rule, RulePattern


def hint(regex, violation, compliant, scope="src/**"):
    forbidden = (RulePattern(Regex(regex), "No"),)
    examples = {"violating_examples": (violation,), "compliant_examples": (compliant,) if compliant else ()}
    return hint_from_examples(Rule("RULE-1", scope=(scope,), forbidden=forbidden, **examples))


def test_the_examples_yield_a_hint_with_its_import():
    compliant = "import { expect } from 'vitest'\n// Good\nexpect(a).toBe(1)"
    assert hint(r"assert\.equal\(", "// Bad\nassert.equal(a, 1)", compliant) == {
        "strategy": "replace_with",
        "match": "assert.equal($A, $B)",
        "rewrite": "expect($A).toBe($B)",
        "language": "javascript",
        "import_line": "import { expect } from 'vitest'",
    }


def test_the_scope_names_the_language():
    assert hint(r"\.has_key\(", "d.has_key(k)", "k in d", "app/**/*.py")["language"] == "python"


@pytest.mark.parametrize(
    ("violation", "compliant"),
    [
        ("eval(a)", None),
        ("eval(a)", "eval(b)"),
        ("x = eval(userInput)", "x = handlers[name]()"),
        ("f()\neval(a)", "f()"),
        ("eval(a)\neval(b)", "parse(a)\nrun(b)"),
        ("Never call eval(...) here!", "Use a parser, such as this one."),
    ],
)
def test_examples_that_show_no_one_fix_yield_nothing(violation, compliant):
    assert hint(r"\beval\(", violation, compliant) is None
