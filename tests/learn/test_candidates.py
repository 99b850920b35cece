"""What one example teaches."""

import pytest

# The file's ending, the rule's regex, a person's fix, and other code before and after the learnt fix.
FIXES = {
    "arguments move": (
        "ts", r"assert\.equal\(",
        "assert.equal(total, 3);", "expect(total).toBe(3);",
        "assert.equal(sum(1, 2), want.total)", "expect(sum(1, 2)).toBe(want.total)",
    ),
    "a renamed call takes any arguments": (
        "js", r"console\.log\(", "console.log(a)", "logger.info(a)", "console.log('x', b)", "logger.info('x', b)",
    ),
    "the change reaches past the match": (
        "js", r"\.indexOf\(",
        "if (a.indexOf(b) !== -1) go()", "if (a.includes(b)) go()",
        "x = f().indexOf(1) !== -1; y = c.indexOf(d)", "x = f().includes(1); y = c.indexOf(d)",
    ),
    "one part stands twice": (
        "js", r"\.length - \d\]",
        "x = list[list.length - 1]", "x = list.at(-1)",
        "f(a.b[a.b.length - 2], c[d.length - 1])", "f(a.b.at(-2), c[d.length - 1])",
    ),
    "an argument is added": (
        "js", r"\bparseInt\(\w+\)", "n = parseInt(a)", "n = parseInt(a, 10)", "f(parseInt(b))", "f(parseInt(b, 10))",
    ),
    "a keyword argument follows any others": (
        "py", r"requests\.get\((?!.*timeout)",
        "requests.get(url)", "requests.get(url, timeout=5)",
        "r = requests.get(u, params=p)", "r = requests.get(u, params=p, timeout=5)",
    ),
    "a method becomes a function": (
        "py", r"\.iteritems\(\)",
        "for k in d.iteritems():\n    pass", "for k in iteritems(d):\n    pass",
        "x = list(a.b.iteritems())", "x = list(iteritems(a.b))",
    ),
    "a call becomes a statement": (
        "py", r"\.assertEqual\(",
        "def f(self):\n    self.assertEqual(a, b)", "def f(self):\n    assert a == b",
        "def g(self):\n    self.assertEqual(f(x), [1])", "def g(self):\n    assert f(x) == [1]",
    ),
    "a call is wrapped": (
        "ts", r"(?<!await )\bsave\(",
        "async function f() { save(a) }", "async function f() { await save(a) }",
        "async function g() { save(b, c) }", "async function g() { await save(b, c) }",
    ),
    "an operator changes": ("js", r" == ", "x = a == b", "x = a === b", "if (f() == 2) g()", "if (f() === 2) g()"),
    "a suffix goes": (
        "js", r"\bit\.only\(", "it.only('a', () => { f() })", "it('a', () => { f() })", "it.only('b', g)", "it('b', g)",
    ),
    "a crate is renamed, in macros and types too": (
        "rs", r"\bold_yaml::",
        "fn f() { old_yaml::load(a); }", "fn f() { new_yaml::load(a); }",
        "fn g(v: old_yaml::Value) { assert!(old_yaml::ok(v)); }",
        "fn g(v: new_yaml::Value) { assert!(new_yaml::ok(v)); }",
    ),
    "a macro becomes an operator": (
        "rs", r"\btry!\(",
        "fn f() -> R { let a = try!(b.c(d)); }", "fn f() -> R { let a = b.c(d)?; }",
        "fn g() -> R { try!(open(p, 1)); }", "fn g() -> R { open(p, 1)?; }",
    ),
    "Go arguments are reordered": (
        "go", r"\bcheck\.Equal\(",
        "package a\nfunc f() { check.Equal(t, want, e.Error()) }", "package a\nfunc f() { check.Fails(t, e, want) }",
        'package b\nfunc g() { check.Equal(t, "x", err.Error()) }', 'package b\nfunc g() { check.Fails(t, err, "x") }',
    ),
    "Java": (
        "java", r"\bassertEquals\(",
        "class A { void f() { assertEquals(1, a); } }", "class A { void f() { assertThat(a).isEqualTo(1); } }",
        "class B { void g() { assertEquals(x, b.c()); } }",
        "class B { void g() { assertThat(b.c()).isEqualTo(x); } }",
    ),
    "a part of a string": (
        "js", r"http://", "get('http://a.test/x')", "get('https://a.test/x')",
        'u = "http://b.test"', 'u = "https://b.test"',
    ),
    "a property": (
        "js", r"\bsecure: false", "f({ a, secure: false })", "f({ a, secure: true })",
        "x = { secure: false, b: 1 }", "x = { secure: true, b: 1 }",
    ),
    "an attribute is added to any such element": (
        "tsx", r"<button(?![^>]*type=)",
        "x = <button onClick={a}>Go</button>", 'x = <button onClick={a} type="button">Go</button>',
        "y = <button a={1} b>Stop</button>", 'y = <button a={1} b type="button">Stop</button>',
    ),
    "line breaks are only layout": (
        "js", r"\breport\(\s*\w+,",
        "report(\n  at,\n  'Too long',\n)", "report({\n  node: at,\n  message: 'Too long',\n})",
        "report(n, text)", "report({ node: n, message: text })",
    ),
    "other edits on the line are not learnt": (
        "js", r"\beval\(", "const a = eval(t)", "const b = JSON.parse(t)", "let c = eval(u)", "let c = JSON.parse(u)",
    ),
    "nor are those around it": (
        "js", r"\beval\(",
        "function f() {\n  one()\n  return eval(t)\n}", "// new\nfunction g(x) {\n  one()\n  return JSON.parse(t)\n}",
        "eval(u)", "JSON.parse(u)",
    ),
    "accents and CRLF": (
        "ts", r"assert\.equal\(",
        "// é😀\r\nassert.equal('ü😀', b)\r", "// é😀\r\nexpect('ü😀').toBe(b)\r",
        "assert.equal(é, 1)", "expect(é).toBe(1)",
    ),
    "text moves into an f-string": (
        "py", r"\.format\(",
        "x = 'Got {} of {}'.format(a, ', '.join(b))", "x = f'Got {a} of {\", \".join(b)}'",
        "g('{}: `{}`'.format(c.d, e()))", "g(f'{c.d}: `{e()}`')",
    ),
    "a format moves into an f-string": (
        "py", r"' % ", "x = 'At %.4f' % a", "x = f'At {a:.4f}'", "g('%.4f s' % b.c)", "g(f'{b.c:.4f} s')",
    ),
    "text moves into a template literal, with its spaces": (
        "js", r"' \+ ", "x = a + '  ' + b", "x = `${a}  ${b}`", "f(c.d + ', ' + g())", "f(`${c.d}, ${g()}`)",
    ),
    "a name moves into a format string": (
        "rs", r"\{\}",
        'fn f() { println!("at {}", a); }', 'fn f() { println!("at {a}"); }',
        'fn g() { println!("{} left", n); }', 'fn g() { println!("{n} left"); }',
    ),
    "a field becomes a method, inside a macro": (
        "rs", r"\.kind\b(?!\()",
        "fn f() { assert_eq!(a.b().kind, C::D); }", "fn f() { assert_eq!(a.b().kind(), C::D); }",
        "fn g() { let k = e.kind; check!(x.kind); }", "fn g() { let k = e.kind(); check!(x.kind()); }",
    ),
    "both sides of an assignment change": (
        "js", r"\.__proto__\b",
        "Hook.prototype.__proto__ = a.b", "Hook.prototype = create(a.b, { constructor: Hook })",
        "Test.prototype.__proto__ = c", "Test.prototype = create(c, { constructor: Test })",
    ),
    "a class is carried like a value": (
        "js", r"\.apply\(new ", "c.apply(new Cache(a))", "new Cache(a).apply(c)",
        "d.apply(new Dll())", "new Dll().apply(d)",
    ),
    "the last arguments may be any number": (
        "java", r"isTrue\(\w+ != null",
        "class A { void f() { isTrue(a != null, M); } }", "class A { void f() { notNull(a, M); } }",
        "class B { void g() { isTrue(b != null, N, c); } }", "class B { void g() { notNull(b, N, c); } }",
    ),
    "a name is renamed whatever closes after it": (
        "py", r"\bunicode[),]", "isinstance(a, unicode)", "isinstance(a, str)", "f(unicode, 1)", "f(str, 1)",
    ),
    "a dictionary's key is a value": (
        "py", r"\bdict\(\(", "x = dict((k, f(k)) for k in a)", "x = {k: f(k) for k in a}",
        "y = dict((n, 1) for n in b)", "y = {n: 1 for n in b}",
    ),
    "an import's module changes, whatever is imported": (
        "ts", r"from 'path'", "import { a } from 'path'", "import { a } from 'node:path'",
        "import b, { c, d } from 'path'", "import b, { c, d } from 'node:path'",
    ),
    "parentheses around a long line are only layout": (
        "py", r"\.assertEqual\(", "self.assertEqual(f(a),\n  b)", "assert (f(a) ==\n  b)",
        "self.assertEqual(x, y)", "assert x == y",
    ),
    "empty braces go with a name": (
        "go", r"interface\{\}", "package a\nvar x interface{}", "package a\nvar x any",
        "package b\nfunc f(m map[int]interface{}) {}", "package b\nfunc f(m map[int]any) {}",
    ),
    "an annotation": (
        "py", r"\bOptional\[", "def f(a: Optional[int]): pass", "def f(a: int | None): pass",
        "def g() -> Optional[List[str]]: pass", "def g() -> List[str] | None: pass",
    ),
    "an argument comes to be called": (
        "py", r"\bapply\(", "x = apply(f, a)", "x = f(*a)", "y = apply(g.h, b)", "y = g.h(*b)",
    ),
    "a call becomes an object": (
        "js", r"Object\.assign\(\{\}", "y = Object.assign({}, a, b)", "y = { ...a, ...b }",
        "f(Object.assign({}, q.r, s()))", "f({ ...q.r, ...s() })",
    ),
    "a list of keywords is no prose": (
        "jsx", r"<a (?![^>]*rel=)",
        "x = <a href={a} />", 'x = <a href={a} rel="noopener noreferrer" />',
        "y = <a id={b} />", 'y = <a id={b} rel="noopener noreferrer" />',
    ),
    "a statement that does nothing else goes": (
        "js", r"\bdebugger\b", "a()\ndebugger\nb()", "a()\nb()", "c()\ndebugger;\nd()", "c()\nd()",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("ending", "regex", "before", "after", "code", "fixed"), FIXES.values(), ids=FIXES)
def test_one_fix_carries_over_to_other_code(pupil, ending, regex, before, after, code, fixed):
    taught = pupil(regex, ending).sees((before, after))
    assert taught.fixes(code) == taught.fixes_by_hint(code) == fixed
    assert set(taught.scores) == {(0.5, "silver")}


def test_the_template_reads_as_code(pupil):
    taught = pupil(r"assert\.equal\(").sees(("assert.equal(a, b)", "expect(a).toBe(b)"))
    assert taught.templates == [
        {"match": "assert.equal($A, $B)", "rewrite": "expect($A).toBe($B)", "language": "javascript"}
    ]
    assert taught.store.patterns[0].id == "fix-rule-1-expect-tobe"


LEFT_ALONE = {
    "another number of arguments": (
        "js", r"assert\.equal\(", "assert.equal(a, b)", "expect(a).toBe(b)", "assert.equal(a, b, 'why')",
    ),
    "another value where one was dropped": ("js", r"\bread\(", "read(a, 'utf8')", "text(a)", "read(b, 'hex')"),
    "another method": ("js", r"\bconsole\.", "console.log(a)", "logger.info(a)", "console.table(a)"),
    "another class": (
        "js", r"\.hasOwnProperty\.call\(", "Object.prototype.hasOwnProperty.call(a, b)", "Object.hasOwn(a, b)",
        "Mine.prototype.hasOwnProperty.call(a, b)",
    ),
    "strings and comments": ("js", r"\beval\(", "eval(a)", "parse(a)", "f('eval(b)') // eval(c)"),
    "a member that a module in use may lack": (
        "py", r"\bold\.", "import io\nio.open(old.read(a))", "import io\nio.open(io.read(a))", "old.temp(b)",
    ),
    "a second argument, where the first went into a chain": (
        "js", r"assert\.ok\(", "assert.ok(a)", "expect(a).toBeTruthy()", "assert.ok(b, 'why')",
    ),
    "a longer sum": ("js", r"' \+ ", "x = 'a' + b", "x = `a${b}`", "y = 'c' + d + e + 'f'"),
    "a list without the item that made the other needless": (
        "py", r"\bIOError\b", "x = (IOError, OSError, a)", "x = (OSError, a)", "y = (IOError, KeyError, a)",
    ),
}  # fmt: skip


@pytest.mark.parametrize(("ending", "regex", "before", "after", "code"), LEFT_ALONE.values(), ids=LEFT_ALONE)
def test_code_that_the_example_says_nothing_about_is_left(pupil, ending, regex, before, after, code):
    taught = pupil(regex, ending).sees((before, after))
    assert taught.fixes(before) == after
    assert taught.fixes(code) == code


def test_a_pattern_stays_within_its_family_of_languages(pupil):
    taught = pupil(r"\beval\(", "ts").sees(("eval(a)", "JSON.parse(a)"))
    assert taught.fixes("eval(b)", "a.jsx") == "JSON.parse(b)"
    assert taught.fixes("eval(b)", "a.py") == "eval(b)"


def test_a_new_host_keeps_any_path(pupil):
    taught = pupil(None, forbidden_domains=("old.test",)).sees(("f('https://old.test/a')", "f('https://new.test/a')"))
    assert taught.fixes("u = 'https://old.test/b?c=1'") == "u = 'https://new.test/b?c=1'"


def test_a_call_that_gained_a_required_pattern_teaches_a_suggestion(pupil):
    taught = pupil("requireUser", required=True).sees(("app.post('/a', save)", "app.post('/a', requireUser, save)"))
    assert (
        taught.fixes("app.post('/b', load)\ncache.post(a, b)") == "app.post('/b', requireUser, load)\ncache.post(a, b)"
    )
    assert taught.templates[0]["review"] is True


def test_new_code_that_happens_to_hold_a_required_pattern_teaches_nothing(pupil):
    taught = pupil("requireUser", required=True).sees(("f()", "f()\napp.post('/a', requireUser, save)"))
    assert (taught.templates, taught.store.pending) == ([], {})
