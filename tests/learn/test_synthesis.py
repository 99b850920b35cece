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


def test_a_changed_number_is_one(pupil):
    taught = pupil(r"\.substr\(").sees_each(("s.substr(0, n)", "s.slice(0, n)"), ("t.substr(2, 3)", "t.slice(2, 5)"))
    assert taught.fixes("u.substr(4, k)") == "u.substr(4, k)"


@pytest.mark.parametrize(
    ("regex", "before", "after"),
    [
        (r"\.unwrap\(\)", "a.unwrap()", "a.expect('config')"),
        (r"\bfail\(\)", "fail()", "fail('config missing')"),
        (r"\bvar ", "run(a, 'var b = c + d')", "run(a)"),
    ],
)
def test_one_persons_words_make_no_pattern(pupil, regex, before, after):
    assert pupil(regex).sees((before, after)).templates == []


def test_words_added_to_a_string_carry_over_once_two_strings_gained_them(pupil):
    taught = pupil(r"require\('\w+'").sees(("f(require('fs'))", "f(require('node:fs'))"))
    assert taught.fixes("f(require('os'))") == "f(require('os'))"
    taught.sees(("g(require('net'))", "g(require('node:net'))"))
    assert taught.fixes("f(require('os'))") == "f(require('node:os'))"
    assert taught.scores == [(0.55, "silver")]


def test_three_methods_fixed_alike_stand_for_all_and_need_review(pupil):
    pairs = [(f"_.{name}(a, f)", f"a.{name}(f)") for name in ("map", "filter", "some")]
    taught = pupil(r"\b_\.").sees_each(*pairs[:2])
    assert taught.fixes("_.every(b, g)") == "_.every(b, g)"
    assert taught.sees(pairs[2]).fixes("_.every(b, g)") == "b.every(g)"
    assert taught.templates[0]["review"] is True


def test_methods_that_each_have_their_own_import_are_not_merged(pupil):
    pairs = ((f"d.{name}()", f"from six import {name}\n{name}(d)") for name in ("iteritems", "iterkeys", "iterlists"))
    assert pupil(r"\.iter\w+\(", "py").sees_each(*pairs).fixes("d.itervalues()") == "d.itervalues()"


def test_exceptions_of_one_shape_cover_that_shape(pupil):
    chains = ((f"chalk.{a}.{b}(x)", f"colors.{a}(colors.{b}(x))") for a, b in (("red", "dim"), ("bold", "cyan")))
    taught = pupil(r"\bchalk\.").sees(("chalk.red(x)", "colors.red(x)"), *chains)
    assert taught.fixes("chalk.blue(y); chalk.blue.italic(y)") == "colors.blue(y); chalk.blue.italic(y)"


def test_a_module_that_is_split_between_new_ones_moves_member_by_member(pupil):
    taught = pupil(r"\bold\.", "py").sees(*((f"old.{name}(a)", f"new.{name}(a)") for name in ("p", "q", "r")))
    taught.sees(("old.temp(b)", "other.temp(b)"))
    assert taught.fixes("old.q(x), old.temp(y), old.unseen(z)") == "new.q(x), other.temp(y), old.unseen(z)"


def test_a_fix_that_takes_an_operand_apart_is_a_special_case(pupil):
    def java(statement):
        return f"class A {{ void f() {{ {statement}; }} }}"

    taught = pupil(r"check\(\w+ instanceof ", "java").sees_each(
        (java("check(a instanceof List)"), java("isA(List.class, a)")),
        (java("check(b instanceof Map<?, ?>)"), java("isA(Map.class, b)")),
    )
    assert taught.fixes(java("check(c instanceof Set)")) == java("isA(Set.class, c)")
    assert taught.fixes(java("check(c instanceof Pair<?, ?>)")) == java("check(c instanceof Pair<?, ?>)")


def test_a_list_that_is_emptied_may_hold_anything(pupil):
    def java(value):
        return f"class A {{ Object o = {value}; }}"

    pairs = [("new Bag<E>()", "new Bag<>()"), ("new Table<K, V>(size)", "new Table<>(size)")]
    taught = pupil(r"new \w+<[^>]+>\(", "java").sees_each(*(map(java, pair) for pair in pairs))
    assert taught.fixes(java("new Grid<X, Y, Z>(a, b)")) == java("new Grid<>(a, b)")
    assert taught.templates[0]["review"] is True


def test_a_name_that_the_fix_quotes_follows_its_operand(pupil):
    def pair(name, words):
        return f"if (!{name}) throw new Missing('{words}')", f"need({name}, '{name}')"

    taught = pupil(r"throw new Missing").sees_each(pair("user", "No user here"), pair("cart", "Cart is empty"))
    assert taught.fixes(pair("item", "Where is it")[0]) == "need(item, 'item')"
    assert taught.fixes(pair("a.b()", "Gone")[0]) == pair("a.b()", "Gone")[0]


def test_an_ending_added_to_two_modules_carries_over_to_others(pupil):
    pairs = ((f"import a from './{name}'", f"import a from './{name}.js'") for name in ("one", "two"))
    taught = pupil(r"from '\.[./\w]*(?<!\.js)'").sees_each(*pairs)
    assert taught.fixes("import { b, c } from '../x/y'\nf('z')") == "import { b, c } from '../x/y.js'\nf('z')"


def test_parentheses_that_change_nothing_are_no_disagreement(pupil):
    taught = pupil(r"\beq\(", "py").sees_each(("eq(a, b)", "assert a == b"), ("eq(c,\n  d)", "assert (c ==\n  d)"))
    assert taught.scores[0] == (0.55, "silver")


def test_a_strings_prefix_goes_whatever_its_text(pupil):
    taught = pupil(r'\bu"', "py").sees_each(('x = u"a"', 'x = "a"'), ('f(u"Two words")', 'f("Two words")'))
    assert taught.fixes('g(u"b c", u"")') == 'g("b c", "")'


@pytest.mark.parametrize("step", [1, -1])
def test_a_comparison_by_identity_is_for_its_own_value_alone(pupil, step):
    pairs = [("eq(a, 1)", "assert a == 1"), ("eq(b, None)", "assert b is None")][::step]
    taught = pupil(r"\beq\(", "py").sees_each(*pairs)
    assert taught.fixes("eq(x, None)\neq(y, z)") == "assert x is None\nassert y == z"


@pytest.mark.parametrize(
    ("ending", "regex", "before", "after"),
    [
        ("js", r"parseInt\(", "x = parseInt(NAME)", "x = NAME"),
        ("js", r"hasOwnProperty", "if (o.hasOwnProperty(k)) f(NAME)", "f(NAME)"),
        ("js", r"typeof ", "if (typeof NAME) f()", "for (const k in NAME) f()"),
        ("java", "== null", "class A { A() { if (NAME == null) { throw b; } } }", "class A { A() { need(NAME, b); } }"),
    ],
)
def test_what_may_be_a_refactoring_takes_two_examples(pupil, ending, regex, before, after):
    first, second, third = ([text.replace("NAME", name) for text in (before, after)] for name in ("p", "q", "r"))
    taught = pupil(regex, ending).sees(first)
    assert taught.templates == []
    assert taught.sees(second).fixes(third[0]) == third[1]


def test_a_variable_that_was_renamed_with_the_fix_makes_no_pattern(pupil):
    pair = ("f = (old) => typeof old != a", "f = (env) => typeof env !== a")
    assert pupil(r"typeof \w+ != ").sees(pair).templates == []


def test_operands_that_were_equal_by_chance_may_differ(pupil):
    taught = pupil(r"\bdict\(\(", "py").sees(("d = dict((k, v) for k, v in a)", "d = {\n    k: v for k, v in a\n}"))
    assert taught.fixes("e = dict((x.id, f(x)) for x in b)") == "e = {x.id: f(x) for x in b}"
    taught = pupil(r"\bdict\(\(", "py").sees(("d = dict((k, f(k)) for k in a)", "d = {k: f(k) for k in a}"))
    assert taught.fixes("e = dict((x.id, y) for x, y in b)") == "e = {x.id: y for x, y in b}"


def test_operands_that_the_fix_merges_must_be_equal(pupil):
    taught = pupil(r" && \w+\.").sees(("x = a && a.id", "x = a?.id"))
    assert taught.fixes("y = b && c.id; z = b && b.id") == "y = b && c.id; z = b?.id"


def test_the_same_fix_inside_another_is_no_disagreement(pupil):
    taught = pupil(r"' \+ \w").sees_each(
        ("x = 'id ' + a", "x = `id ${a}`"), ("y = red('- ' + b) + ','", "y = `${red(`- ${b}`)},`")
    )
    assert taught.fixes("z = 'at ' + c") == "z = `at ${c}`"


def test_a_declaration_and_an_assignment_each_get_their_template(pupil):
    taught = pupil(r"= \{\}", "js").sees(("this.a = {};", "this.a = blank();"), ("let b = {};", "let b = blank();"))
    assert taught.fixes("const c = {}; d.e = {};") == "const c = blank(); d.e = blank();"


def test_a_java_declaration_gets_its_template(pupil):
    old, new = "class A {{ void f() {{ Text {} = null; }} }}", "class A {{ void f() {{ Text {} = Text.none(); }} }}"
    taught = pupil(r"= null", "java").sees((old.format("a"), new.format("a")))
    assert taught.fixes(old.format("b")) == new.format("b")


@pytest.mark.parametrize(
    ("regex", "ending", "example", "code", "fixed"),
    [
        (
            r"\.filter\(",
            "js",
            ("a = b.filter(x => !!x)", "a = compact(b)"),
            "c = d.filter(row => !!row); e = d.filter(row => !!other)",
            "c = compact(d); e = d.filter(row => !!other)",
        ),
        (
            r"metadata\(",
            "rs",
            ("fn f() { metadata(p).map(|m| m.is_file()).unwrap_or(false); }", "fn f() { p.is_file(); }"),
            "fn g() { metadata(q).map(|it| it.is_file()).unwrap_or(false); }",
            "fn g() { q.is_file(); }",
        ),
        (r"\[\w+ for", "py", ("a = [x for x in b]", "a = list(b)"), "c = [row for row in d]", "c = list(d)"),
    ],
)
def test_a_name_that_the_old_code_binds_may_be_any_name(pupil, regex, ending, example, code, fixed):
    assert pupil(regex, ending).sees(example, example).fixes(code) == fixed
