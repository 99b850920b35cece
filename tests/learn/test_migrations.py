"""Forms of fix that real migrations take, each with code that no example shows."""

import dataclasses

import pytest

GUARDED = "package p\n\nfunc f() {{\n\t{}\n}}"
IN_RUST = "fn f() {{\n    {};\n}}"


@pytest.mark.parametrize(
    ("regex", "ending", "examples", "code", "fixed"),
    [
        pytest.param(
            r"\bspan!\(",
            "rs",
            [('span!(Level::INFO, "a")', 'info_span!("a")'), ('span!(Level::INFO, "b")', 'info_span!("b")')],
            'span!(Level::INFO, "load", ?id, n = a.len())',
            'info_span!("load", ?id, n = a.len())',
            id="the last arguments of a macro",
        ),
        pytest.param(
            r"\bspan!\(",
            "rs",
            [('span!(Level::INFO, "a")', 'info_span!("a")'), ('span!(Level::INFO, "b")', 'info_span!("b")')],
            'span!(Level::WARN, "load")',
            None,
            id="a macro with another first argument",
        ),
        pytest.param(
            r"\.(args|groups|aliases)\(&\[",
            "rs",
            [("a.args(&[x])", "a.args([x])"), ("a.groups(&[y])", "a.groups([y])")],
            "b.aliases(&[z, w])",
            "b.aliases([z, w])",
            id="a rename beside any of the listed methods",
        ),
        pytest.param(
            r"errors\.Wrapf\(",
            "go",
            [
                ('e = errors.Wrapf(err, "no %s here", a)', 'e = fmt.Errorf("no %s here: %w", a, err)'),
                ('e = errors.Wrapf(err, "bad %d now", b)', 'e = fmt.Errorf("bad %d now: %w", b, err)'),
            ],
            'e = errors.Wrapf(cause, "%s of %q", c, d)',
            'e = fmt.Errorf("%s of %q: %w", c, d, cause)',
            id="a format that gains a slot",
        ),
        pytest.param(
            r"range strings\.Split\(",
            "go",
            [("for _, a := range strings.Split(s, t) { g(a) }", "for a := range strings.SplitSeq(s, t) { g(a) }")],
            'for _, b := range strings.Split(u(), ",") { h(b) }',
            'for b := range strings.SplitSeq(u(), ",") { h(b) }',
            id="a loop that takes fewer names",
        ),
        pytest.param(
            r"if .*err != nil \{\s*t\.Fatal\(",
            "go",
            [
                ("if err := a.Stop(t); err != nil {\n\t\tt.Fatal(err)\n\t}", "must(t, a.Stop(t))"),
                ("if err := a.Wait(t, 2); err != nil {\n\t\tt.Fatal(err)\n\t}", "must(t, a.Wait(t, 2))"),
            ],
            "if err := run(); err != nil {\n\t\tt.Fatal(err)\n\t}",
            "must(t, run())",
            id="a carried call that uses a word of the rule",
        ),
        pytest.param(
            r"is\.Equal\(t, .*err\.Error\(",
            "go",
            [
                ("if is.Failed(t, err) {\n\t\tis.Equal(t, a, err.Error())\n\t}", "is.EqualError(t, err, a)"),
                ("if is.Failed(t, err) {\n\t\tis.Equal(t, b, err.Error())\n\t}", "is.EqualError(t, err, b)"),
            ],
            'if is.Failedf(t, err, "for %s", c) {\n\t\tis.Equal(t, c, err.Error())\n\t}',
            "is.EqualError(t, err, c)",
            id="a needless check that formats its message",
        ),
        pytest.param(
            r"Object\.assign\(\{",
            "js",
            [("x = Object.assign({}, a, { b: 1, c })", "x = { ...a, b: 1, c }")],
            "y = Object.assign({}, d, { e: 2 })",
            "y = { ...d, e: 2 }",
            id="the members of an object",
        ),
        pytest.param(
            r"const \w+ = function",
            "js",
            [("const a = function (b) { const c = b; return c }", "function a(b) { const c = b; return c }")],
            "const d = function () { go() }",
            "function d() { go() }",
            id="a body that uses a word of the rule",
        ),
        pytest.param(
            r"\.forEach\(",
            "js",
            [("all.forEach(a => { go(a) })", "for (const a of all) { go(a) }")] * 2,
            "rows.forEach(({ b, c }) => { go(b, c) })",
            "for (const { b, c } of rows) { go(b, c) }",
            id="a parameter that takes its value apart",
        ),
        pytest.param(
            r"\.forEach\(",
            "js",
            [("all.forEach(a => { go(a) })", "for (const a of all) { go(a) }")] * 2,
            "rows.forEach(({ b } = {}) => { go(b) })",
            None,
            id="a parameter with a default",
        ),
        pytest.param(
            r"\bloop=",
            "py",
            [("start(a, b, loop=loop)", "start(a, b)"), ("wait(loop=loop)", "wait()")],
            "c.stop(loop=loop, wait=True)",
            "c.stop(wait=True)",
            id="a keyword argument that goes",
        ),
        pytest.param(
            r"\bloop=",
            "py",
            [("start(a, b, loop=loop)", "start(a, b)"), ("wait(loop=loop)", "wait()")],
            "stop(loop=other)",
            None,
            id="a keyword argument with a value that nobody dropped",
        ),
        pytest.param(
            r"\bloop=",
            "py",
            [("start(a, loop=loop)", "start(a)"), ("wait(loop=self.loop)", "wait()")],
            "stop(b, loop=other)",
            "stop(b)",
            id="a keyword argument with any value",
        ),
        pytest.param(
            r"\bnear\(",
            "py",
            [(f"x = near(a, b, places={n})", f"x = a == approx(b, abs=1e-{n})") for n in (2, 5)],
            "y = near(c, d, places=3)",
            "y = c == approx(d, abs=1e-3)",
            id="a number that moves into a literal",
        ),
        pytest.param(
            r"\bnear\(",
            "py",
            [(f"x = near(a, b, places={n})", f"x = a == approx(b, abs=1e-{n})") for n in (2, 5)],
            "y = near(c, d, places=n)",
            None,
            id="a name where that number stood",
        ),
        pytest.param(
            r"\[:\d+\] [!=]= ",
            "py",
            [("x = a[:2] == 'ab'", "x = a.startswith('ab')"), ("x = (b[:3] == 'abc')", "x = b.startswith('abc')")],
            "y = c[:1] != 'a'",
            "y = not c.startswith('a')",
            id="the opposite of a template that a later fix widened",
        ),
        pytest.param(
            r"\bclass \w+:",
            "py",
            [("class A:\n    x = 1", "class A(Base):\n    x = 1")],
            "class B:\n\n    # Why.\n    y = 2",
            "class B(Base):\n\n    # Why.\n    y = 2",
            id="a header that grows behind its name",
        ),
        pytest.param(
            r"\bsum\(\[.* for\b",
            "py",
            [("x = [sum([a for a in b]) for b in c]", "x = [sum(a for a in b) for b in c]")],
            "y = sum([d.n for d in e if d])",
            "y = sum(d.n for d in e if d)",
            id="a regex that runs on, and a comprehension with a filter",
        ),
        pytest.param(
            r"\benv\.name\b",
            "py",
            [("x = self.env.name", "x = self.env.page.name")],
            "y = env.name + my_env.name",
            "y = env.page.name + my_env.name",
            id="a member that is a variable elsewhere",
        ),
        pytest.param(
            r"\bOrderedDict\(",
            "py",
            [("x = OrderedDict()", "x = {}")],
            "y = OrderedDict()",
            "y = {}",
            id="a call that becomes an empty literal",
        ),
        pytest.param(
            r"\w+: \w+ = None",
            "py",
            [("def f(a: int = None): pass", "def f(a: Optional[int] = None): pass")],
            "def g(b, *, c: str = None) -> None: pass",
            "def g(b, *, c: Optional[str] = None) -> None: pass",
            id="a parameter",
        ),
        pytest.param(
            r"(\w+) && \1\.",
            "js",
            [("x = a && a.size", "x = a?.size"), ("x = b && b.name", "x = b?.name")],
            "y = c && c.parent",
            "y = c?.parent",
            id="any member of the same value",
        ),
        pytest.param(
            r"\.format\(",
            "py",
            [("x = 'at {:.2f}'.format(a)", "x = f'at {a:.2f}'")],
            "y = 'Sum: {:.2f}.'.format(b)",
            "y = f'Sum: {b:.2f}.'",
            id="a text with the marks of its slot",
        ),
        pytest.param(
            r"\bencoding=",
            "py",
            [(f"loads({name}, encoding='utf-8')", f"loads({name})") for name in "ab"],
            "bytes(c, encoding='utf-8')",
            None,
            id="a keyword argument that only one function lost",
        ),
        pytest.param(
            r"\bprefix=",
            "py",
            [("f(a, prefix='$HOME')", "f(a)")] * 2,
            "f(b, prefix='/srv')",
            None,
            id="a text that looks like a variable",
        ),
        pytest.param(
            r"new Object\(",
            "js",
            [("x = new Object()", "x = {}")],
            "y = () => new Object()",
            "y = () => ({})",
            id="an empty object that would be a body",
        ),
        pytest.param(
            r'println!\("\{\}", ',
            "rs",
            [(f'println!("{{}}", "{text}")', f'println!("{text}")') for text in ("bad", "good")],
            'println!("{}", error)',
            None,
            id="an argument that would become the format",
        ),
        pytest.param(
            r"\.(left|right|top)\.(left|right|top)\b",
            "js",
            [(f"x.{side}.{side}(1)", f"x.{side}(1)") for side in ("left", "right")],
            "y.top.top(y.left.right(2))",
            "y.top(y.left.right(2))",
            id="a name that stands twice",
        ),
        pytest.param(
            r"\bsimplejson\b",
            "py",
            [("import simplejson", "import json")],
            "import simplejson\n\nx = 1",
            "import json\n\nx = 1",
            id="an import that nothing uses",
        ),
        pytest.param(
            r"\./lib/make\.js",
            "js",
            [(f"import b from '{up}lib/make.js'", "import b from '#make'") for up in ("./", "../")],
            "import b from '../../lib/make.js'",
            "import b from '#make'",
            id="a module's path from another folder",
        ),
        pytest.param(
            r"\b(futures|crate)::poll\b",
            "rs",
            [("futures::poll(a)", "std::poll(a)")],
            "crate::poll(b)",
            "std::poll(b)",
            id="another listed module of the same member",
        ),
        pytest.param(
            r"\.startsWith\('.'\)",
            "js",
            [("x = a.startsWith('#')", "x = a[0] === '#'")],
            "y = !b.startsWith('/') && c.startsWith('.')",
            "y = b[0] !== '/' && c[0] === '.'",
            id="a negated call that becomes a comparison",
        ),
        pytest.param(
            r"\(ref \w+",
            "rs",
            [(f"if let Some(ref {a}) = b {{ g({a}) }}", f"if let Some({a}) = &b {{ g({a}) }}") for a in "ac"],
            "if let Some(ref d) = e.f { h(d) }",
            "if let Some(d) = &e.f { h(d) }",
            id="the condition of an if let",
        ),
        pytest.param(
            r"is\.Has\(t, .*err\.Error\(",
            "go",
            [
                (
                    'is.Has(t, err.Error(), a, "got %q here", err.Error())',
                    'is.Fails(t, err, a, "got %q here", err.Error())',
                )
            ],
            "is.Has(t, err.Error(), b)",
            "is.Fails(t, err, b)",
            id="a message whose values use a word of the rule",
        ),
        pytest.param(
            r"\bNew\(Config",
            "go",
            [("b = New(Config{T: t, Files: a}).Build()", "b = Test(t, a)")],
            "c = New(Config{T: u, Files: d}).Build()",
            "c = Test(u, d)",
            id="the fields of a struct",
        ),
    ],
)
def test_a_migration_carries_over(pupil, regex, ending, examples, code, fixed):
    frame = {"go": GUARDED, "rs": IN_RUST}.get(ending, "{}")
    taught = pupil(regex, ending).sees_each(*[(frame.format(old), frame.format(new)) for old, new in examples])
    assert taught.fixes(frame.format(code)) == frame.format(fixed or code)


@pytest.mark.parametrize("count", range(2, 8))
def test_a_chain_is_gathered_whole_or_left_alone(pupil, count):
    taught = pupil(r"(\w+) === \d \|\| \1 ===", "js").sees(("x = a === 1 || a === 2", "x = [1, 2].includes(a)"))
    code = "y = " + " || ".join(f"b === {number}" for number in range(count))
    assert taught.fixes(code) == (f"y = {list(range(count))}.includes(b)" if count < 7 else code)


def test_a_result_of_another_shape_is_rewritten_only_where_its_use_is_known(pupil):
    first = "x = a.split(':', 1)[0]", "x = a.partition(':')[0]"
    both = "b, c = a.split('=', 1)", "b, _, c = a.partition('=')"
    for examples in ((first, both), (both, first)):
        taught = pupil(r"\.split\(.*, 1\)", "py").sees_each(*examples)
        assert taught.fixes("d, e = f.split('.', 1)") == "d, _, e = f.partition('.')"
        assert taught.fixes("d = f.split('.', 1)[1]") == "d = f.split('.', 1)[1]"


def test_a_name_that_the_fix_binds_is_not_imported(pupil):
    head = "from texts import _\n\ndef f(a):\n    "
    taught = pupil(r"\.split\(", "py").sees((f"{head}b, c = a.split('=', 1)", f"{head}b, _, c = a.partition('=')"))
    assert taught.fixes("d, e = f.split('.', 1)") == "d, _, e = f.partition('.')"


def test_a_declaration_that_is_fixed_in_its_own_way_is_a_special_case(pupil):
    taught = pupil(r"\.getParent\(\)", "js").sees_each(
        ("go(path.getParent())", "go(path.parent)"), ("const parent = path.getParent()", "const { parent } = path")
    )
    assert taught.fixes("const parent = a.getParent()") == "const { parent } = a"
    assert taught.fixes("const up = a.getParent()") == "const up = a.parent"


def test_a_reworded_message_is_no_other_fix(pupil):
    taught = pupil(r"\bfailf\('[^'%]*'\)", "js").sees_each(
        ("failf('no input')", "fail('no input')"), ("failf('it is bad')", "fail('the name is too long')")
    )
    assert taught.scores == [(0.5, "silver")]


@pytest.mark.parametrize(("agreeing", "confidence"), [(2, 0.4), (3, 0.55)])
def test_one_slip_beside_three_that_agree_does_not_fail_a_commit(pupil, agreeing, confidence):
    fixes = [(f"old(a{number})", f"fresh(a{number})") for number in range(agreeing)]
    taught = pupil(r"\bold\(", "js").sees(("old(a)", "fresh(a)")).sees(*fixes, ("old(b)", "other(b)"))
    assert taught.scores[0][0] == confidence


def test_an_analogue_that_was_borne_out_can_be_narrowed(pupil):
    taught = pupil(r"\bcause\(", "js").sees_each(
        ("x = cause(a) === b", "x = is(a, b)"),
        ("x = cause(c) !== d", "x = !is(c, d)"),
        ("x = cause(e) !== null", "x = failed(e)"),
    )
    assert taught.fixes("y = [cause(f) !== g, cause(h) !== null]") == "y = [!is(f, g), failed(h)]"


RENAMED = "from app.utils import a, old, z\n\nold(a, z)", "from app.utils import a, fresh, z\n\nfresh(a, z)"


def test_a_renamed_function_is_also_found_behind_its_module(pupil):
    taught = pupil(r"\bold\b", "py").sees(RENAMED)
    code = "from app import utils\n\nutils.{}(job.old)"
    assert taught.fixes(code.format("old")) == code.format("fresh")


def test_a_method_is_learnt_apart_from_the_function_of_its_name(pupil):
    taught = pupil(r"\bold\b", "py").sees_each(RENAMED, ("make().old(1)", "make().fresh(1)"))
    assert taught.fixes("other().old(2)") == "other().fresh(2)"


def test_an_import_that_changed_with_its_uses_teaches_nothing(pupil):
    old, new = (f"const {name} = require('{name}')\n{name}(a)" for name in ("moment", "dayjs"))
    taught = pupil(r"\bmoment\b", "js").sees((old, new))
    code = "const moment = require('moment')\nconst format = require('./format')\nmoment(format)"
    assert taught.fixes(code) == code.replace("moment", "dayjs")
    assert len(taught.templates) == 1


def test_an_import_from_any_module_that_the_examples_took_it_from_will_do(pupil):
    def fix(module):
        return "x = a.pairs()", f"from {module} import pairs\n\nx = pairs(a)"

    taught = pupil(r"\.pairs\(", "py").sees_each(fix("compat"), fix("compat"), fix("six"))
    assert taught.fixes("from six import pairs\n\ny = b.pairs()") == "from six import pairs\n\ny = pairs(b)"
    assert taught.fixes("from cards import pairs\n\ny = b.pairs()") == "from cards import pairs\n\ny = b.pairs()"


def test_a_loop_variable_goes_only_where_the_body_does_not_use_it(pupil):
    def loop(header, value):
        return GUARDED.format(f"for {header} {{\n\t\tprintln({value})\n\t}}")

    taught = pupil(r"for \w+ := 0;", "go").sees_each(
        (loop("i := 0; i < 9; i++", "i"), loop("i := range 9", "i")),
        (loop("i := 0; i < 2; i++", "1"), loop("range 2", "1")),
        (loop("j := 0; j < 3; j++", "4"), loop("range 3", "4")),
    )
    assert taught.fixes(loop("k := 0; k < 5; k++", "k + 1")) == loop("k := range 5", "k + 1")
    assert taught.fixes(loop("k := 0; k < 5; k++", "7")) == loop("range 5", "7")


def test_only_a_call_that_reports_has_a_twin_with_a_format(pupil):
    def fix(name):
        return GUARDED.format(f"{name} := os.Temp()\n\tdefer os.Remove({name})\n\tg({name})"), GUARDED.format(
            f"{name} := temp()\n\tg({name})"
        )

    taught = pupil(r"os\.Temp\(", "go").sees(fix("a"), fix("b"))
    assert [each["match"] for each in taught.templates] == ["$A := os.Temp()\ndefer os.Remove($A)"]


def test_a_template_with_more_exceptions_than_examples_is_not_offered(pupil):
    tokens = [(f"x = a.type === '{name}'", f"x = a.type === TOKEN.{name}") for name in ("Word", "Sign")]
    nodes = [(f"x = a.type === '{name}'", f"x = a.type === NODE.{name}") for name in ("If", "For", "Try", "Do")]
    assert "TOKEN" not in pupil(r"\.type === '\w+'", "js").sees(*tokens, *nodes).fixes("y = b.type === 'Call'")


def test_new_defaults_that_came_with_code_in_the_body_are_not_learnt_alone(pupil):
    old = "def f(a: dict = {}, b: dict = {}):\n    c = {}\n    return a, b"
    new = "def f(a: dict | None = None, b: dict | None = None):\n    c = {}\n    return a and a, b and b"
    code = "def g(c: dict = {}):\n    return c['d']"
    assert pupil(r"= \{\}", "py").sees((old, new)).fixes(code) == code


def test_a_default_changes_together_with_its_type(pupil):
    fixes = [(f"def f({name}: list[int] = []): pass", f"def f({name}: Sequence[int] = ()): pass") for name in "ac"]
    taught = pupil(r"\[\]", "py").sees(*fixes)
    assert taught.fixes("def g(b: list[str] = []): pass") == "def g(b: Sequence[str] = ()): pass"


@pytest.mark.parametrize(
    ("regex", "ending", "examples"),
    [
        (r"\bloop=", "py", [("start(a, loop=loop)", "start(a)"), ("wait(loop=loop)", "wait()")]),
        (r"(\w+) === \d \|\| \1 ===", "js", [("x = a === 1 || a === 2", "x = [1, 2].includes(a)")]),
        (
            r"for \w+ := 0;",
            "go",
            [tuple(GUARDED.format(f"for i := {each} {{ g(i) }}") for each in ("0; i < 9; i++", "range 9"))],
        ),
    ],
)
def test_a_fix_that_may_not_suit_other_code_is_always_reviewed(pupil, regex, ending, examples):
    assert {each.get("review") for each in pupil(regex, ending).sees(*examples).templates} == {True}


CAUSES = ("x = cause(a) === b", "x = is(a, b)"), ("x = cause(e) === null", "x = ok(e)")


def test_an_analogue_is_narrowed_with_its_model(pupil):
    taught = pupil(r"\bcause\(", "js").sees_each(*CAUSES)
    assert taught.fixes("y = [cause(f) !== g, cause(h) !== null]") == "y = [!is(f, g), !ok(h)]"


def test_a_deleted_analogue_stays_deleted_when_its_model_is_narrowed(pupil):
    taught = pupil(r"\bcause\(", "js").sees(CAUSES[0])
    document = taught.store.document
    taught.store = dataclasses.replace(taught.store, document={**document, "patterns": document["patterns"][:1]})
    assert taught.sees(CAUSES[1]).fixes("y = cause(f) !== g") == "y = cause(f) !== g"


def test_a_listed_name_of_one_letter_leaves_the_regex_whole(pupil):
    assert pupil(r"\.(a|b)\.old\b", "js").sees(("x.b.old", "x.b.fresh")).fixes("y.a.old") == "y.a.fresh"


def test_members_that_went_to_two_modules_say_nothing_about_another(pupil):
    def call(module, name):
        return f'package p\n\nimport "{module}"\n\nvar a = {module.split("/")[-1]}.{name}(b)'

    moves = {"ReadAll": "io", "Discard": "io", "NopCloser": "io", "ReadFile": "os"}
    taught = pupil(r"\bioutil\.", "go").sees(*[(call("io/ioutil", name), call(to, name)) for name, to in moves.items()])
    assert taught.fixes(call("io/ioutil", "WriteFile")) == call("io/ioutil", "WriteFile")
