"""Templates that follow from a learnt one with no example of their own."""

import pytest

FORMAT = ("x = 'at {}'.format(a)", "x = f'at {a}'")
PERCENT = ("x = 'a %s b %s' % (a, b)", "x = f'a {a} b {b}'")
ONE_VALUE = ("x = 'a %s' % a", "x = f'a {a}'")
ABSENT = ("x = a.indexOf(b) === -1", "x = !a.includes(b)")
ITEMS = ("x = a.iteritems()", "x = a.items()")
SHORTHAND = ("report(node, 'Bad')", "report({ node, message: 'Bad' })")


@pytest.mark.parametrize(
    ("regex", "ending", "example", "code", "fixed"),
    [
        (r"\.format\(", "py", FORMAT, "y = '{} of {}: {}'.format(i, n, s.t)", "y = f'{i} of {n}: {s.t}'"),
        (r"\.format\(", "py", FORMAT, "y = '{!r} of {}'.format(i, n)", None),
        (r"\.format\(", "py", FORMAT, "y = '{} of {}'.format(*both)", None),
        (
            "' % ",
            "py",
            ("x = 'a %s b %s' % (a, b)", "x = 'a {0} b {1}'.format(a, b)"),
            "y = '%s, %s or %s' % (i, j, k)",
            "y = '{0}, {1} or {2}'.format(i, j, k)",
        ),
        (
            "' % ",
            "py",
            ("x = 'a %s' % a", "x = 'a {}'.format(a)"),
            "y = '%s or %s' % (i, j)",
            "y = '{} or {}'.format(i, j)",
        ),
        ("' % ", "py", PERCENT, "y = '%s' % (i,)", "y = f'{i}'"),
        ("' % ", "py", PERCENT, "y = '%s and %r' % (i, j)", None),
        ("' % ", "py", ONE_VALUE, "y = 'at %r' % i", "y = f'at {i!r}'"),
        ("' % ", "py", ONE_VALUE, "y = 'at %d' % (i + 1)", "y = f'at {i + 1}'"),
        (r"\.indexOf\(", "ts", ABSENT, "y = c.indexOf(d) !== -1", "y = c.includes(d)"),
        (r"\.indexOf\(", "ts", ABSENT, "y = c.indexOf(d) !== 0", None),
        (r"\bNOTHING\b", "py", ("x = a is NOTHING", "x = empty(a)"), "y = b is not NOTHING", "y = not empty(b)"),
        (r"[!=]= None", "py", ("x = a == None", "x = a is None"), "y = b != None", "y = b is not None"),
        (r" [!=]= ", "js", ("x = a == b", "x = a === b"), "y = c != d && e !== f", "y = c !== d && e !== f"),
        (r"\beq\(", "py", ("eq(a, b)", "assert a == b"), "eq(c, None)", "assert c is None"),
        (r"\.iter(items|keys)\(", "py", ITEMS, "y = b.iterkeys()", "y = b.keys()"),
        (r"\.iter(items|keys)\(", "py", ("x = a.iteritems()", "x = pairs(a)"), "y = b.iterkeys()", None),
        (r"\.iter\w+\(", "py", ITEMS, "y = b.iterkeys()", None),
        (r"\.format\(", "py", ("x = 'a {} {}'.format(a, b)", "x = f'a {b} {a}'"), "y = 'c {}'.format(c)", None),
        (r"' \+|\+ '", "ts", ("x = 'id ' + a", "x = `id ${a}`"), "y = b + ' of ' + c", "y = `${b} of ${c}`"),
        (r"' \+|\+ '", "ts", ("x = 'id ' + a", "x = `id ${a}`"), "y = b + c + ' in all'", None),
        (r"' \+|\+ '", "ts", ("x = 'id ' + a", "x = `id ${a}`"), "y = 'one ' + 'text'", None),
        (r"report\(\w", "ts", SHORTHAND, "report(a.parent, m)", "report({ node: a.parent, message: m })"),
        (r"report\(\w", "ts", SHORTHAND, "report(node, m)", "report({ node, message: m })"),
    ],
)
def test_analogues(pupil, regex, ending, example, code, fixed):
    assert pupil(regex, ending).sees(example).fixes(code) == (fixed or code)


def test_an_analogue_is_only_suggested_and_claims_no_past_fix(pupil):
    _, *others = pupil(r"\.format\(", "py").sees(FORMAT).store.patterns
    assert [(each.tier, each.successes, each.applications) for each in others] == [("silver", 0, 0)] * 2


def test_an_analogue_earns_its_own_record(pupil):
    taught = pupil(r"\.format\(", "py").sees_each(FORMAT, ("x = '{}:{}'.format(a, b)", "x = f'{a}:{b}'"))
    assert [each.successes for each in taught.store.patterns] == [1, 1, 0]


def test_an_analogue_fails_with_its_model(pupil):
    taught = pupil(r"\.format\(", "py").sees_each(FORMAT, ("x = 'to {}'.format(b)", "x = label('to {}', b)"))
    assert taught.fixes("y = '{} {}'.format(i, n)") == "y = '{} {}'.format(i, n)"
