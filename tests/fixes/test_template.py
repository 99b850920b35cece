import pytest

from healbot.fixes.template import from_hint, from_pattern, to_fix_template, to_hint
from tests.fixes.harness import CONTRACT, rule_of, run

GOOD = {"forbid": "/old/", "fix": {"strategy": "replace_with", "find": "old", "replace": "fresh"}}
REPLACE = {"strategy": "replace_with"}
MALFORMED = [
    ("auto_fix", "remove it"),
    ("auto_fix", [{"strategy": "remove_pattern"}, "remove it"]),
    ("match", {"rewrite": "x"}),
    ("strategy", {"find": "bad"}),
    ("strategy", {"strategy": "delete"}),
    ("replace", REPLACE | {"find": "bad"}),
    ("replace", REPLACE | {"find": "bad", "replace": 1}),
    ("replase", REPLACE | {"find": "bad", "replase": "x"}),
    ("find", REPLACE | {"find": "/(/", "replace": "x"}),
    ("find", REPLACE | {"find": " ", "replace": "x"}),
    ("rewrite", REPLACE | {"match": "bad($A)"}),
    ("rewrite", REPLACE | {"match": "bad($A)", "rewrite": "x($B)"}),
    ("match", REPLACE | {"match": "bad($A", "rewrite": "x($A)"}),
    ("language", REPLACE | {"match": "bad($A)", "rewrite": "x($A)", "language": "cobol"}),
    ("constraints", REPLACE | {"match": "bad($A)", "rewrite": "x($A)", "constraints": {"A": {"colour": 1}}}),
    ("import_line", {"strategy": "add_import"}),
    ("import_line", {"strategy": "add_import", "import_line": {"from": "a"}}),
    ("wrap_pattern", {"strategy": "wrap_with"}),
    ("position", {"strategy": "wrap_with", "wrapper": "a", "position": "first"}),
    ("add", {"strategy": "add_attribute"}),
    ("review", {"strategy": "remove_pattern", "review": "yes"}),
]


@pytest.mark.parametrize(("key", "hint"), MALFORMED)
def test_a_malformed_hint_is_named_and_stops_only_its_rule(key, hint):
    rules = [rule_of({"forbid": "/bad/", "fix": hint}, "BAD-001"), rule_of(GOOD, "GOOD-001")]
    done, files = run(rules, {"src/a.ts": "bad(old)\n"})

    assert [(each.rule_id, each.outcome) for each in done.results] == [("BAD-001", "escalated"), ("GOOD-001", "fixed")]
    assert files["src/a.ts"] == "bad(fresh)\n"
    for text in (done.results[0].rca, *done.warnings):
        assert all(part in text for part in (CONTRACT, "BAD-001", f"`{key}`"))


@pytest.mark.parametrize(
    "hint",
    [
        REPLACE | {"find": "a.b(", "replace": "c(", "import_line": ["import a", "import b"], "review": True},
        REPLACE | {"find": "/a(.)/i", "replace": "$1"},
        REPLACE | {"match": "f($A)", "rewrite": "g($A)", "language": "python", "needs": "g"},
        {"strategy": "wrap_with", "wrapper": "a", "position": "around"},
        {"strategy": "remove_pattern", "replace": "", "wrapper": "a", "constraints": {"A": {"kind": "string"}}},
    ],
)
def test_a_hint_is_written_back_as_it_was_read(hint):
    assert to_hint(from_hint(hint)) == hint
    assert len({from_hint(hint), from_hint(hint)}) == 1


def test_plain_text_stays_plain_in_the_store():
    stored = to_fix_template(from_hint(REPLACE | {"find": "a.b(", "replace": "$1("}))

    assert stored == {"find": r"a\.b\(", "replace_pattern": "$$1("}
    assert from_pattern("replace_with", stored).literal == "a.b("


def test_each_match_takes_the_first_hint_that_fits():
    hints = [{"match": "bad($A)", "rewrite": "one($A)"}, {"match": "bad($$$A)", "rewrite": "many($$$A)"}]
    _, files = run([rule_of({"forbid": "/bad/", "fix": hints}, "BAD-001")], {"src/a.ts": "bad(1, 2)\nbad(1)\n"})

    assert files["src/a.ts"] == "many(1, 2)\none(1)\n"
