"""Code that a template leaves alone because its examples do not speak for it."""

import pytest

SHOULD = r"\.should\.eql\("
SCALARS = (("a.should.eql('x')", "expect(a).toBe('x')"), ("b.should.eql(2)", "expect(b).toBe(2)"))


@pytest.mark.parametrize("value", ["{ id: 1 }", "{}", "[1, 2]", "[]"])
def test_a_fix_seen_only_on_scalars_leaves_objects_alone(pupil, value):
    taught = pupil(SHOULD).sees_each(*SCALARS)
    assert taught.fixes(f"c.should.eql({value}); d.should.eql(e)") == f"c.should.eql({value}); expect(d).toBe(e)"


def test_the_same_fix_of_an_object_lifts_the_caution_for_good(pupil):
    more = [(f"n.should.eql({number})", f"expect(n).toBe({number})") for number in range(3, 9)]
    taught = pupil(SHOULD).sees_each(*SCALARS).sees(*more, ("c.should.eql({})", "expect(c).toBe({})"))
    taught.sees(("d.should.eql(null)", "expect(d).toBeNull()"))
    assert taught.fixes("e.should.eql([1])") == "expect(e).toBe([1])"


def test_another_fix_of_an_object_does_not_fail_the_fix_of_scalars(pupil):
    taught = pupil(SHOULD).sees_each(*SCALARS, ("c.should.eql([1])", "expect(c).toEqual([1])"))
    assert taught.scores == [(0.55, "silver")]


@pytest.mark.parametrize(
    "member",
    [
        "void f() { final FileReader r = new FileReader(p); }",
        "void f() { try (FileReader r = new FileReader(p)) { use(r); } }",
        "private FileReader r = new FileReader(p);",
        "FileReader f() { return new FileReader(p); }",
    ],
)
def test_a_constructor_stays_where_its_type_is_declared(pupil, member):
    old, new = (f"class A {{ Reader r = {code}; }}" for code in ("new FileReader(f)", "Files.reader(f, UTF_8)"))
    taught = pupil(r"new FileReader\(", "java").sees((old, new))
    assert taught.fixes(old) == new
    assert taught.fixes(f"class B {{ {member} }}") == f"class B {{ {member} }}"


@pytest.mark.parametrize("listed", ["(OSError, IOError)", "(KeyError, IOError, OSError)"])
def test_an_exception_for_a_list_holds_for_any_order_and_length(pupil, listed):
    taught = pupil(r"\bIOError\b", "py").sees_each(
        ("check(e, IOError)", "check(e, OSError)"), ("check(e, (IOError, OSError))", "check(e, OSError)")
    )
    assert taught.fixes(f"f({listed}, IOError)") == f"f({listed}, OSError)"


def test_an_exception_for_type_arguments_holds_for_any_number(pupil):
    def java(code):
        return f"class A {{ void f() {{ {code}; }} }}"

    taught = pupil(r"check\(.* instanceof ", "java").sees(
        (java("check(a instanceof Foo)"), java("isA(Foo.class, a)")),
        (java("check(b instanceof Map<?, ?>)"), java("isA(Map.class, b)")),
    )
    assert taught.fixes(java("check(c instanceof Bar)")) == java("isA(Bar.class, c)")
    assert taught.fixes(java("check(c instanceof List<?>)")) == java("check(c instanceof List<?>)")


@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize(
    "other", [("s.substr(1, s.length - 4)", "s.slice(1, -3)"), ("s.substr(2, 3)", "s.slice(2, 5)")]
)
def test_a_rename_keeps_to_its_number_of_arguments_if_another_was_fixed_otherwise(pupil, other, step):
    examples = [other, ("a.substr(1)", "a.slice(1)"), ("b.substr(n)", "b.slice(n)")]
    taught = pupil(r"\.substr\(").sees_each(*examples[::step])
    assert taught.fixes("x\n  .substr(4); y.substr(i, k)") == "x\n  .slice(4); y.substr(i, k)"


def test_a_member_named_like_one_that_was_renamed_stays(pupil):
    def files(*pairs):
        return [(f"import old from 'old'\nold.{a}(x)", f"import io from 'io'\nio.{b}(x)") for a, b in pairs]

    taught = pupil(r"\bold\.").sees(*files(("open", "open"), ("close", "close"), ("readSync", "read")))
    assert taught.fixes("old.stat(a); old.writeSync(b)").endswith("io.stat(a); old.writeSync(b)")
