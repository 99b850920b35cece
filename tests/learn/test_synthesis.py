"""What several examples teach together."""

import pytest

EQUAL = r"assert\.equal\("
TO_BE = ("assert.equal(a, 1)", "expect(a).toBe(1)")
TO_BE_NULL = ("assert.equal(b, null)", "expect(b).toBeNull()")


@pytest.mark.parametrize("order", [(TO_BE, TO_BE_NULL), (TO_BE_NULL, TO_BE)])
def test_a_special_case_gets_its_own_template_and_fails_nothing(pupil, order):
    taught = pupil(EQUAL).sees_each(*order)
    assert taught.fixes("assert.equal(x, null); assert.equal(y, 2)") == "expect(x).toBeNull(); expect(y).toBe(2)"
    assert taught.scores == [(0.5, "silver")] * 2


@pytest.mark.parametrize(
    "other", ["expect(b).toEqual(2)", "expect(2).toBe(b)", "expect(b).toBeGreaterThan(1)", "expect(ok).toBeTruthy()"]
)
def test_a_disagreement_fails_the_pattern_and_offers_nothing(pupil, other):
    taught = pupil(EQUAL).sees_each(TO_BE, ("assert.equal(b, 2)", other))
    assert taught.scores == [(0.4, "bronze")]
    assert taught.fixes("assert.equal(c, 2)") == "assert.equal(c, 2)"


def test_a_disagreement_within_one_commit_makes_no_pattern(pupil):
    assert pupil(r"\blog\(").sees(("log('a')", "info('a')"), ("log(b)", "warn(b)")).templates == []


def test_many_that_agree_outweigh_one_slip(pupil):
    taught = pupil(r"\blog\(").sees(("log(a)", "warn(a)"))
    taught.sees_each(*((f"log({name})", f"info({name})") for name in "bcd"))
    assert taught.fixes("log(z)") == "info(z)"


def test_the_kind_of_an_argument_tells_repeated_fixes_apart(pupil):
    taught = pupil(EQUAL).sees_each(
        *((f"assert.equal(a, {value})", f"expect(a).toBe({value})") for value in "12"),
        *((f"assert.equal(b, [{value}])", f"expect(b).toEqual([{value}])") for value in "12"),
    )
    assert taught.fixes("assert.equal(x, [y]); assert.equal(x, 7)") == "expect(x).toEqual([y]); expect(x).toBe(7)"


def test_members_of_one_module_may_move_to_two(pupil):
    taught = pupil(r"\bold\.", "py").sees_each(("old.read(a)", "io.read(a)"), ("old.temp(b)", "os.temp(b)"))
    assert taught.fixes("old.read(x), old.temp(y), old.other(z)") == "io.read(x), os.temp(y), old.other(z)"
    assert taught.scores == [(0.5, "silver")] * 2


def test_two_numbers_of_arguments_merge_into_any_number(pupil):
    taught = pupil(r"\bquery\(").sees_each(("query(a)", "run(db, a)"), ("query(b, c)", "run(db, b, c)"))
    assert taught.fixes("query(x, y, z)") == "run(db, x, y, z)"
    assert taught.scores == [(0.55, "silver")]


def test_an_example_with_equal_arguments_is_widened_by_the_next(pupil):
    taught = pupil(EQUAL).sees_each(("assert.equal(x, x)", "expect(x).toBe(x)"), TO_BE)
    assert [template["match"] for template in taught.templates] == ["assert.equal($A, $B)"]


def test_code_is_dropped_only_once_two_people_have_and_then_for_review(pupil):
    taught = pupil(r"\bsuper\(\w", "py").sees(("super(Cart, self).f()", "super().f()"))
    assert taught.templates == []
    taught.sees(("super(Order, self).g(1)", "super().g(1)"))
    assert taught.fixes("super(User, self).h()") == "super().h()"
    assert taught.templates[0]["review"] is True
    assert (taught.scores, taught.store.pending) == ([(0.55, "silver")], {})


@pytest.mark.parametrize("words", [("Team photo", "Our logo", "A map"), ("team", "logo", "map")])
def test_words_that_differ_each_time_never_make_a_pattern(pupil, words):
    taught = pupil(r"<img (?![^>]*alt=)", "tsx")
    for word in words:
        assert taught.sees(("x = <img src={a} />", f'x = <img src={{a}} alt="{word}" />')).templates == []


def test_the_same_words_twice_do(pupil):
    taught = pupil(r"\bfail\(\)").sees_each(*[("fail()", "fail('Not built yet')")] * 2)
    assert taught.fixes("x = fail()") == "x = fail('Not built yet')"


def test_an_edited_operand_is_no_disagreement(pupil):
    taught = pupil(EQUAL).sees_each(TO_BE, ("assert.equal(b, 'x')", "expect(c).toBe('y')"))
    assert (taught.scores, taught.store.pending) == ([(0.5, "silver")], {})
