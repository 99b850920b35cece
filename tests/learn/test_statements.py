"""Fixes that reach beyond one expression, and what a person would leave open in them."""

import pytest

CHAINED = "try:\n    f()\nexcept {} as exc:\n    raise Bad({}){}"


def test_a_name_that_the_handler_binds_is_taken_from_the_handler_at_hand(pupil):
    taught = pupil(r"raise Bad\(\w\)\n", "py").sees(tuple(CHAINED.format("A", "a", end) for end in ("", " from exc")))
    other = CHAINED.replace("exc:", "error:")
    assert taught.fixes(other.format("B", "b", "")) == other.format("B", "b", " from error")
    assert taught.fixes("raise Bad(c)") == "raise Bad(c)"


@pytest.mark.parametrize(
    ("regex", "ending", "example", "code", "fixed"),
    [
        pytest.param(
            r"\.apply\(",
            "js",
            ("list.push.apply(list, more)", "list.push(...more)"),
            "a.b.unshift.apply(a.b, c)",
            "a.b.unshift(...c)",
            id="a receiver that is passed again",
        ),
        pytest.param(
            r"\.apply\(",
            "js",
            ("list.push.apply(list, more)", "list.push(...more)"),
            "a.push.apply(b, c)",
            None,
            id="another object than the receiver",
        ),
        pytest.param(
            r"log\.\w+\('[^']*' % ",
            "py",
            ("log.info('a %s' % a)", "log.info('a %s', a)"),
            "log.error('b %s' % b)",
            "log.error('b %s', b)",
            id="a method that the rule leaves open",
        ),
        pytest.param(
            r"log\.\w+\('[^']*' % ",
            "py",
            ("log.info('a %s' % a)", "log.info('a %s', a)"),
            "log.info('b %s %s' % (b, c))",
            None,
            id="one value says nothing of a tuple",
        ),
        pytest.param(
            r"\] \+ ",
            "py",
            ("x = [a] + b", "x = [a, *b]"),
            "y = [c, d] + e",
            "y = [c, d, *e]",
            id="the items of a list",
        ),
        pytest.param(
            r"assertRaises\(",
            "py",
            ("self.assertRaises(E, f, a)", "with raises(E):\n    f(a)"),
            "self.assertRaises(F, g.h, b, c=1)",
            "with raises(F):\n    g.h(b, c=1)",
            id="the arguments of a function that is now called",
        ),
        pytest.param(
            r"if .*:\n +if ",
            "py",
            ("if a:\n    if b := f():\n        g(b)", "if a and (b := f()):\n    g(b)"),
            "if c or d:\n    if e and h:\n        i()",
            "if (c or d) and e and h:\n    i()",
            id="parentheses that only the example needed",
        ),
        pytest.param(
            r"\.format\(",
            "py",
            ("x = ('one '\n     'at {}'.format(a))", "x = (f'one '\n     f'at {a}')"),
            "y = 'to {}'.format(b)",
            "y = f'to {b}'",
            id="adjacent strings are one",
        ),
        pytest.param(
            r"\.find\(",
            "js",
            ("x = a.find(b => b.id === 1)", "x = a.findBy(b, b.id === 1)"),
            "y = c.find((d, e) => d.id === 1)",
            None,
            id="several parameters are not one name",
        ),
    ],
)
def test_what_is_left_open(pupil, regex, ending, example, code, fixed):
    assert pupil(regex, ending).sees(example).fixes(code) == (fixed or code)


def test_a_needless_check_goes_whatever_its_message_once_another_example_drops_one_too(pupil):
    guarded = "if (!{0}) fail({1})\nequal({0}.message, {2})"
    first = (guarded.format("e", "'no error'", "a"), "failsWith(e, a)")
    code = guarded.format("problem", "'it ran %s', name", "c")
    taught = pupil(r"\bequal\(", "js").sees(first)
    assert taught.fixes(code) == code
    taught.sees(("if (isError(e)) {\n  equal(e.message, b)\n}", "failsWith(e, b)"))
    assert taught.fixes(code) == "failsWith(problem, c)"


def test_a_changed_result_type_takes_only_the_end_of_the_signature(pupil):
    taught = pupil(r"-> List\[", "py").sees(tuple(f"def f(a) -> {t}[int]:\n    return a" for t in ("List", "list")))
    code = "async def g(b, c=1) -> {}[str]:\n    pass"
    assert taught.fixes(code.format("List")) == code.format("list")
    assert "return" not in str(taught.templates)


def test_a_method_of_what_was_an_argument_needs_the_type_of_the_examples(pupil):
    code = "def f(p: {}):\n    return {}"
    old, new = "os.path.exists(p)", "p.exists()"
    taught = pupil(r"os\.path\.exists\(", "py").sees((code.format("Path", old), code.format("Path", new)))
    assert taught.fixes(code.format("Path", old)) == code.format("Path", new)
    assert taught.fixes(code.format("str", old)) == code.format("str", old)


@pytest.mark.parametrize(
    ("ending", "respelt"),
    [
        ("js", "x = window['eval'](a)"),
        ("js", "x = (0, eval)(a)"),
        ("js", "x = eval.call(null, a)"),
        ("js", "x = (eval)(a)"),
        ("py", "x = getattr(builtins, 'eval')(a)"),
        ("py", "x = eval.__call__(a)"),
    ],
)
def test_a_respelling_teaches_nothing(pupil, ending, respelt):
    taught = pupil(r"\beval\(", ending).sees(("x = eval(a)", respelt))
    assert (taught.templates, taught.skipped) == ([], {"only respelled to get past the rule": 1})
