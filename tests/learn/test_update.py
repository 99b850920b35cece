"""Scores, and what the store keeps."""

from datetime import date

from healbot.model import Revision
from healbot.patterns.scores import apply_change
from healbot.patterns.store import Store, dump_store
from healbot.settings import Settings

EQUAL = r"assert\.equal\("


def to_be(number):
    return f"assert.equal(a, {number})", f"expect(a).toBe({number})"


def revise(taught, **values):
    taught.store = apply_change(taught.store, Revision(taught.store.patterns[0].id, values), date(2026, 1, 1))


def test_eight_commits_make_gold_and_keep_few_examples(pupil):
    taught = pupil(EQUAL).sees_each(*map(to_be, range(7)))
    assert taught.scores == [(0.8, "silver")]
    assert taught.sees(to_be(7)).scores == [(0.85, "gold")]
    assert len(taught.store.patterns[0].fields["learnt"]["examples"]) == 6


def test_a_commit_scores_once_and_fails_if_any_place_does(pupil):
    taught = pupil(EQUAL).sees(to_be(0)).sees(*map(to_be, range(1, 5)))
    assert taught.scores == [(0.55, "silver")]
    assert taught.sees(to_be(6), ("assert.equal(b, c)", "same(b, c)")).scores == [(0.45, "bronze")]


def test_the_same_fix_in_the_same_file_counts_once(pupil):
    assert pupil(EQUAL).sees(to_be(1), path="a.ts").sees(to_be(1), path="a.ts").scores == [(0.5, "silver")]


def test_deleted_code_scores_nothing_and_teaches_nothing(pupil):
    taught = pupil(EQUAL).sees(to_be(1))
    taught.sees_each(*((f"f()\nassert.equal(b, {number})", "f()") for number in range(3)))
    assert (taught.scores, taught.store.pending) == ([(0.5, "silver")], {})


def test_removing_a_diagnostic_is_learnt_from_two_examples(pupil):
    taught = pupil(r"console\.").sees(("f()\nconsole.log(a)", "f()"))
    assert taught.templates == []
    taught.sees(("console.log('b', c)\ng()", "g()"))
    assert taught.fixes("console.log(x)\nconsole.error(y)") == "console.error(y)"


def test_a_pattern_that_a_person_wrote_is_scored_and_not_learnt_again(pupil):
    written = {
        "id": "fix-mine",
        "contract_rule": "RULE-1",
        "violation_signature": "not  ALLOWED",
        "fix_strategy": "replace_with",
        "fix_template": {"find": "eval", "replace_pattern": "JSON.parse"},
        "confidence": 0.8,
    }
    taught = pupil(r"\beval\(")
    taught.store = Store({"patterns": [written]})
    assert taught.sees(("eval(a)", "JSON.parse(a)")).scores == [(0.85, "gold")]


def test_a_template_that_a_person_edited_is_never_revised(pupil):
    taught = pupil(EQUAL).sees(to_be(1))
    edited = taught.templates[0] | {"rewrite": "expect($A).toEqual($B)"}
    revise(taught, fix_template=edited)
    taught.sees(("assert.equal(b, 2)", "expect(b).toEqual(2)"))
    assert (taught.templates, taught.scores) == ([edited], [(0.55, "silver")])


def test_an_archived_pattern_is_not_learnt_again(pupil):
    taught = pupil(EQUAL).sees(to_be(0))
    taught.sees_each(*((f"assert.equal(a, {name})", f"{name}Equal(a, {name})") for name in "xyz"))
    assert [pattern.id for pattern in taught.store.archived] == ["fix-rule-1-expect-tobe"]
    assert taught.sees(*map(to_be, range(1, 20))).templates == []


def test_a_disabled_pattern_is_neither_scored_nor_learnt(pupil):
    taught = pupil(EQUAL, settings=Settings(disabled_patterns=("fix-rule-1-expect-tobe",)))
    assert taught.sees(to_be(1)).templates == []
    taught.store = pupil(EQUAL).sees(to_be(1)).store
    assert taught.sees(to_be(2)).scores == [(0.5, "silver")]


def test_what_the_contracts_hint_does_is_not_learnt(pupil):
    hint = {"strategy": "replace_with", "find": "eval", "replace": "JSON.parse"}
    assert pupil(r"\beval\(", auto_fix=hint).sees(("eval(a)", "JSON.parse(a)")).templates == []


def test_damaged_examples_are_passed_over(pupil):
    taught = pupil(EQUAL).sees(to_be(1))
    learnt = taught.store.patterns[0].fields["learnt"]
    damaged = [7, {"file": 1}, learnt["examples"][0] | {"site": [3, 900]}, learnt["examples"][0] | {"after": "(("}]
    revise(taught, learnt=learnt | {"examples": damaged})
    taught.store = Store({**taught.store.document, "pending_examples": {"RULE-1": damaged}})
    assert taught.sees(to_be(2)).scores == [(0.55, "silver")]


def test_long_operands_are_not_stored(pupil):
    body = "() => {\n" + "  doSomethingPrivate()\n" * 200 + "}"
    taught = pupil(r"\bsoon\(").sees((f"soon({body}, 5)", f"later(5, {body})"))
    assert taught.fixes("soon(f, n)") == "later(n, f)"
    assert b"doSomethingPrivate" not in dump_store(taught.store)


def test_fixes_tangled_with_other_edits_fail_a_pattern_only_where_they_prevail(pupil):
    tangled = ("guard(b)\nassert.equal(b, 2)", "must(b, 2)")
    assert pupil(EQUAL).sees(to_be(0)).sees(to_be(1), tangled).scores == [(0.55, "silver")]
    assert pupil(EQUAL).sees(to_be(0)).sees(tangled).scores == [(0.4, "bronze")]


def test_two_violations_merged_into_one_statement_teach_nothing(pupil):
    taught = pupil(r"\bhas\(").sees(("has('a', out)\nhas('b', out)", "that(out).holds('a').holds('b')"))
    assert (taught.templates, taught.store.pending) == ([], {})
