"""Every strategy, on the matches of a structural rule."""

import pytest

from tests.fixes.test_reading import healed

REMOVE = {"strategy": "remove_pattern"}
ROUTE = {"pattern": "router.$VERB($PATH, $$$REST)", "not": {"has": {"pattern": "auth", "stopBy": "end"}}}
NO_ALT = {"kind": "jsx_self_closing_element", "regex": "^<img", "not": {"has": {"regex": "^alt="}}}
VIEW = {
    "kind": "decorated_definition",
    "has": {"kind": "decorator", "regex": "route"},
    "not": {"has": {"kind": "decorator", "regex": "guard"}},
}
GETTER = {"kind": "call_expression", "all": [{"has": {"field": "function", "regex": "^old$"}}]}
ARGUMENTS = {"has": {"field": "arguments", "has": {"pattern": "$A", "nthChild": 1}}}


@pytest.mark.parametrize(
    ("path", "match", "fix", "before", "outcome", "after"),
    [
        ("a.js", "console.log($$$A)", REMOVE, "a()\nconsole.log(\n  b,\n)\nc()\n", "fixed", "a()\nc()\n"),
        ("a.js", "console.log($$$A)", REMOVE, "a()\nconsole.log(save(b))\n", "suggested", "a()\n"),
        ("a.js", "console.log($$$A)", REMOVE, "a()\nconsole.log(b++)\n", "suggested", "a()\n"),
        ("a.js", "console.log($$$A)", REMOVE, "a = console.log(b)\n", "escalated", "value-used"),
        ("a.js", {"kind": "debugger_statement"}, REMOVE, "a()\ndebugger;\n", "fixed", "a()\n"),
        ("a.jsx", {"kind": "jsx_attribute", "regex": "^bg"}, REMOVE, "<p bg='a' b />\n", "fixed", "<p b />\n"),
        ("a.py", "print($$$A)", REMOVE, "if a:\n    print(a)\n", "fixed", "if a:\n    pass\n"),
        ("a.py", "print($$$A)", REMOVE, "b = 1\nprint(a.pop())\n", "suggested", "b = 1\n"),
        ("a.js", "$A.debug()", REMOVE, "a()\nstart().debug()\n", "escalated", "value-used"),
        ("a.js", "debug($$$A)", REMOVE, "a()\ndebug(b).then(c)\n", "escalated", "value-used"),
        (
            "a.js",
            ROUTE,
            {"strategy": "wrap_with", "wrapper": "auth"},
            "router.get('/a', auth, a)\nrouter.get('/b', limit(5), b)\n",
            "fixed",
            "router.get('/a', auth, a)\nrouter.get('/b', limit(5), auth, b)\n",
        ),
        (
            "a.js",
            ROUTE,
            {"strategy": "wrap_with", "wrapper": "auth", "position": "around"},
            "router.get('/b', b)\n",
            "fixed",
            "router.get('/b', auth(b))\n",
        ),
        (
            "a.js",
            {"pattern": "$R.post($$$A)", "not": {"has": {"pattern": "auth", "stopBy": "end"}}},
            {"strategy": "wrap_with", "wrapper": "auth"},
            "app.route('/b').post(b)\n",
            "fixed",
            "app.route('/b').post(auth, b)\n",
        ),
        (
            "a.js",
            {"pattern": "request.body", "not": {"inside": {"kind": "arguments"}}},
            {"strategy": "wrap_with", "wrap_pattern": "clean({captured})"},
            "a = request.body\n",
            "fixed",
            "a = clean(request.body)\n",
        ),
        (
            "a.py",
            VIEW,
            {"strategy": "wrap_with", "wrapper": "@guard", "import_line": "from auth import guard"},
            "from auth import guard\n@app.route('/')\ndef a():\n    pass\n",
            "fixed",
            "from auth import guard\n@app.route('/')\n@guard\ndef a():\n    pass\n",
        ),
        ("a.jsx", NO_ALT, {"strategy": "add_attribute", "add": 'alt=""'}, "<img a />\n", "fixed", '<img a alt="" />\n'),
        (
            "a.jsx",
            {"kind": "jsx_element", "has": {"field": "open_tag", "regex": "^<button>"}},
            {"strategy": "add_attribute", "add": 'type="button"'},
            "<p><button>Go</button></p>\n",
            "fixed",
            '<p><button type="button">Go</button></p>\n',
        ),
        (
            "a.js",
            "$A.trimLeft()",
            {"strategy": "replace_with", "find": "trimLeft", "replace": "trimStart"},
            "a.trimLeft()\n",
            "fixed",
            "a.trimStart()\n",
        ),
        ("a.ts", "Array<$T>", {"rewrite": "$T[]"}, "let a: Array<1 | 2>\n", "fixed", "let a: (1 | 2)[]\n"),
        ("a.ts", "Array<$T>", {"rewrite": "$T[]"}, "let a: Array<() => 1>\n", "fixed", "let a: (() => 1)[]\n"),
        ("a.ts", "Array<$T>", {"rewrite": "$T[]"}, "let a: Array<keyof T>\n", "fixed", "let a: (keyof T)[]\n"),
        ("a.ts", "Array<$T>", {"rewrite": "$T[]"}, "let a: Array<Set<1>>\n", "fixed", "let a: Set<1>[]\n"),
        ("a.py", "Optional[$T]", {"rewrite": "$T | None"}, "a: Optional[int]\n", "fixed", "a: int | None\n"),
        ("a.js", "f($A)", {"rewrite": "g($A)"}, "f(f(f(1)))\n", "fixed", "g(g(g(1)))\n"),
        (
            "a.js",
            {"any": [{"pattern": "f($A)"}, {"pattern": "h(0, $A)"}]},
            {"rewrite": "g($A)"},
            "f(1); h(0, 2)\n",
            "fixed",
            "g(1); g(2)\n",
        ),
        ("a.js", GETTER | ARGUMENTS, {"rewrite": "g($A)"}, "old(1)\n", "fixed", "g(1)\n"),
        ("a.js", GETTER | ARGUMENTS, {"rewrite": "g($A)"}, "old(1, b)\n", "suggested", "g(1)\n"),
        ("a.js", {"kind": "identifier", "regex": "^old(er)?$"}, {"rewrite": "g"}, "older(1)\n", "fixed", "g(1)\n"),
        ("a.js", {"pattern": "var $A = $B"}, {"rewrite": "let $A = $B"}, "var a = 1, b = 2\n", "escalated", "no-match"),
        ("a.js", "load('$A.js')", {"rewrite": "load('$A.mjs')"}, 'load("a.js")\n', "fixed", 'load("a.mjs")\n'),
        (
            "a.rs",
            "$A.len() == 0",
            {"rewrite": "$A.is_empty()"},
            "fn f() { assert!(a.len() == 0); g(a.len() == 0); }\n",
            "fixed",
            "fn f() { assert!(a.is_empty()); g(a.is_empty()); }\n",
        ),
    ],
)
def test_a_strategy_follows_a_structural_match(path, match, fix, before, outcome, after):
    """For an escalation, `after` is the code of its diagnostic."""
    result, text = healed(path, before, {"match": match}, fix)
    assert (result, text.partition(":")[0] if outcome == "escalated" else text) == (outcome, after), text


def test_a_rewrite_leaves_a_match_that_is_exempt_even_inside_one_that_is_not():
    text = "f(\n  1 +\n  // healbot: ignore R\n  f(2))\n"
    assert healed("a.js", text, {"match": "f($A)"}, {"rewrite": "g($A)"}) == ("fixed", "g" + text[1:])
