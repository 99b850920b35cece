"""Changes that teach nothing."""

import pytest

from healbot.patterns.store import dump_store

SKIPPED = {
    "silenced by an ignore comment": ("js", "eval(a)", "eval(b) // healbot: ignore RULE-1"),
    "in a file that does not parse": ("js", "eval(a); if (", "parse(a); if ("),
    "in a language that healbot has no grammar for": ("rb", "eval(a)", "parse(a)"),
    "in a comment": ("js", "f() // eval(a)", "f() // parse(a)"),
    "deleted or moved with the code around it": ("js", "f()\nfunction g() {\n  return eval(a)\n}", "f()"),
    "rewritten at too great a length": ("js", "x = eval(a)", f"x = [{'new Thing(a), ' * 100}]"),
}


@pytest.mark.parametrize("cause", SKIPPED)
def test_each_skip_has_its_cause(pupil, cause):
    ending, before, after = SKIPPED[cause]
    taught = pupil(r"\beval\(", ending).sees((before, after))
    assert (taught.skipped, taught.templates, taught.store.pending) == ({cause: 1}, [], {})


SECRETS = [
    (r"password = ['\"]", "const password = 'hunter2-x9'", "const password = process.env.PASSWORD"),
    (r"\bconnect\(", "connect(a)", "open(a, { token: 'hunter2-x9' })"),
    (r"\bconnect\(", "connect({ apiKey: 'hunter2-x9' })", "open({ apiKey: 'hunter2-x9' })"),
    (r"\bconnect\(", "connect('db://me:hunter2-x9@db.test')", "open('db://me:hunter2-x9@db.test')"),
    (r"\bconnect\(", "const secret = 'hunter2-x9'\nconnect(a)", "const secret = 'hunter2-x9'\nopen(a, 'hunter2-x9')"),
]


@pytest.mark.parametrize(("regex", "before", "after"), SECRETS)
def test_a_secret_never_reaches_the_store(pupil, regex, before, after):
    taught = pupil(regex).sees_each((before, after), (before, after))
    assert b"hunter2" not in dump_store(taught.store)


def test_nor_does_a_literal_that_a_rule_about_secrets_matched(pupil):
    taught = pupil(r"\blogin\('", message="No hard-coded credentials").sees(("login('hunter2-x9')", "login(env.PW)"))
    assert (taught.skipped, taught.store.pending) == ({"holding a secret": 1}, {})


PARTS_OF_A_FIX = {
    "a new default and its check": (
        "py", r"=\[\]", "def f(a=[]):\n    return a", "def f(a=None):\n    a = a or list()\n    return a",
    ),
    "code that is commented out": ("js", r"\bdebugger\b", "f()\ndebugger", "f()\n// off: debugger_"),
}  # fmt: skip


@pytest.mark.parametrize(("ending", "regex", "before", "after"), PARTS_OF_A_FIX.values(), ids=PARTS_OF_A_FIX)
def test_a_part_of_a_larger_fix_is_not_learnt_alone(pupil, ending, regex, before, after):
    assert pupil(regex, ending).sees_each((before, after), (before, after)).templates == []


def test_each_of_several_fixes_in_a_file_finds_its_own_line(pupil):
    before = "a()\nassert.equal(x, 1)\nassert.equal(y, null)\nassert.equal(kept, 3)\nb()"
    after = "first()\na()\nexpect(x).toBe(1)\nexpect(y).toBeNull()\nassert.equal(kept, 3)\nb()"
    taught = pupil(r"assert\.equal\(").sees((before, after))
    assert sorted(template["rewrite"] for template in taught.templates) == [
        "expect($A).toBe($B)",
        "expect($A).toBeNull()",
    ]
