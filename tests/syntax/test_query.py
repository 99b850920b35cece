import pytest

from healbot.model import Query
from healbot.syntax import tree
from healbot.syntax.query import fault, find_query, query_spans
from healbot.syntax.registry import grammar_of, language_named
from healbot.syntax.tree import ParsedFile, span

GO = "package a\n\nfunc f() {\n\t%s\n}\n"


def matched(suffix, text, match, **keys):
    """The detector's short way and the fixer's long way must agree."""
    source, query = ParsedFile(grammar_of(f"a.{suffix}"), text), Query(match, **keys)
    assert fault(source.language, query) is None
    spans = query_spans(source, query)
    assert spans == sorted({source.trim(*span(found.node)) for found in find_query(source, query)})
    return [text[start:end] for start, end in spans]


@pytest.mark.parametrize(
    ("suffix", "pattern", "text", "expected"),
    [
        ("js", "f($A)", "// f(1)\n'f(2)'; é('😀', f(3)); `${f(4)}`", ["f(3)", "f(4)"]),
        ("js", "f('a')", "f('a'); f(\"a\"); f('b')", ["f('a')", 'f("a")']),
        ("js", "f($A, $$$REST)", "f(); f(1); f(1, 2)", ["f(1)", "f(1, 2)"]),
        ("js", "var $A = $B", "var a = 1, b = 2", ["var a = 1, b = 2"]),
        ("js", "key: $V", "x = {key: 1}", []),
        ("py", "f('a')", 'f("a")\n', ['f("a")']),
        (
            "py",
            "'$A{}'.format($B)",
            "'a{}'.format(1)\n\"b{}\".format(2)\nc.format(3)\n",
            ["'a{}'.format(1)", '"b{}".format(2)'],
        ),
        ("go", "fmt.Println($A)", GO % "fmt.Println(a)", ["fmt.Println(a)"]),
        ("go", "legacy", GO % "f(legacy)", ["legacy"]),
        ("go", "interface{}", "package a\nvar a interface{}\n", ["interface{}"]),
        ("c", "a = $B", "void f() { a = 1; b = 2; }", ["a = 1"]),
        ("java", "class $A {}", "class A {} class B { int b; }", ["class A {}"]),
        ("java", "Vector<$T>", "class A { Vector<B> a; List<B> b; }", ["Vector<B>"]),
        ("cpp", "std::auto_ptr<$T>", "std::auto_ptr<int> a;", ["std::auto_ptr<int>"]),
        ("ts", "Array<$T>", "let a: Array<B> = []", ["Array<B>"]),
        ("ts", "a[$I]", "let b: a[0] = a[1]", ["a[1]"]),
        (
            "py",
            "Optional[$T]",
            "A = Optional[int]\ndef f(a: Optional[str]): pass\n",
            ["Optional[int]", "Optional[str]"],
        ),
        ("ts", "f($A)", "export type * from 'a'\nf(1)", ["f(1)"]),
    ],
)
def test_a_pattern_matches_alike_alone_and_in_a_rule_object(suffix, pattern, text, expected):
    for match in (pattern, {"pattern": pattern}, {"any": [{"pattern": "never()"}, {"all": [{"pattern": pattern}]}]}):
        assert matched(suffix, text, match) == expected


def test_patterns_under_relations_and_constraints_are_read_as_plain_ones():
    text = GO % "log(fmt.Sprint(a))\n\tlog(b)"
    inner = {"pattern": "fmt.Sprint($X)"}
    assert matched("go", text, {"pattern": "log($A)", "has": inner | {"stopBy": "end"}}) == ["log(fmt.Sprint(a))"]
    assert matched("go", text, "log($A)", constraints={"A": {"not": inner}}) == ["log(b)"]
    assert matched("js", 'f("a"); f("b")', "f($A)", constraints={"A": {"pattern": "'a'"}}) == ['f("a")']


def test_a_relation_sees_the_variables_of_the_pattern_whatever_the_order_of_keys():
    rule = {"not": {"follows": {"pattern": "check($A);"}}, "pattern": "use($A);"}
    assert matched("js", "check(a); use(a); check(a); use(b);", rule) == ["use(b);"]


def test_what_only_a_sibling_grammar_has_matches_nothing_and_the_rest_still_runs():
    rule = {"pattern": "f($A)", "not": {"any": [{"inside": {"kind": "as_expression"}}, {"pattern": "f(<a />)"}]}}
    assert matched("js", "f(1); f(<a />)", rule) == ["f(1)"]
    assert matched("ts", "f(1) as T; f(2)", rule) == ["f(2)"]


@pytest.mark.parametrize(
    ("unless", "expected"),
    [
        ("$A == null", ["a == (b == 1)", "b == 1", "c == 2"]),
        ("g($X)", ["a == null", "a == (b == 1)", "b == 1", "c == 2"]),
        ("a == $B", ["b == 1", "c == 2"]),
        ({"inside": {"kind": "arguments"}}, ["a == null", "a == (b == 1)", "b == 1"]),
        ({"regex": "null"}, ["a == (b == 1)", "b == 1", "c == 2"]),
    ],
)
def test_unless_vetoes_only_what_it_describes(unless, expected):
    assert matched("js", "a == null; a == (b == 1); g(c == 2)", "$A == $B", unless=(unless,)) == expected


def test_a_match_in_the_arguments_of_a_rust_macro_is_found_and_the_macro_is_no_call():
    source = ParsedFile(language_named("rust"), 'fn f() { a.unwrap(); println!("{}", b.unwrap()); }')
    assert [source.text[a:b] for a, b in query_spans(source, Query("$A.unwrap()"))] == ["a.unwrap()", "b.unwrap()"]
    assert query_spans(source, Query("println($$$A)")) == []


def test_a_rule_object_captures_from_every_part_and_tells_an_inexact_match():
    source = ParsedFile(language_named("js"), "var a = 1, b = 2; var c = f(3)")
    loose, exact = find_query(source, Query({"pattern": "var $A = $B"}))
    assert (loose.is_exact, exact.is_exact) == (False, True)
    [call] = find_query(source, Query({"kind": "call_expression", "has": {"field": "arguments", "pattern": "$ARGS"}}))
    assert (call.pattern, source.text[slice(*call.captures["$ARGS"])]) == ("f$ARGS", "(3)")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        (Query("f("), "`f(` is not one expression or statement"),
        (Query("a(); b()"), "not one expression"),
        (Query({"kind": "nope"}), "no kind `nope`"),
        (Query({"kind": "identifier", "inside": {"kind": "arguments", "field": "nope"}}), "no field `nope`"),
        (Query({"kind": "identifier", "regex": "("}), "unclosed group"),
        (Query({"kinds": "identifier"}), "unknown field `kinds`"),
        (Query({"kind": "identifier", "matches": "helper"}), "helper"),
        (Query({"any": []}), "needs a list"),
        (Query({"kind": "identifier", "has": {"stopBy": "end"}}), "neither a pattern nor a rule object"),
        (Query({"kind": "as_expression"}), "no kind `as_expression`"),
        (Query("f($A)", constraints={"A": {"kind": "nope"}}), "no kind `nope`"),
        (Query("f($A)", unless=("f(",)), "not one expression"),
        (Query("f($A)", language="python"), "it is for python"),
    ],
)
def test_a_query_that_does_not_compile_says_why(query, cause):
    assert cause in fault(language_named("js"), query)


@pytest.mark.parametrize(
    ("query", "parses"),
    [
        (Query("var $A = $B"), 0),
        (Query({"any": [{"pattern": "old($A)"}, {"pattern": "older($A)"}]}), 0),
        (Query({"kind": "call_expression", "has": {"regex": "^(old|older)$"}}), 0),
        (Query("$F($A)", constraints={"F": {"regex": r"^a\.old$"}}), 0),
        (Query("$F($A)", names={"$F": {"from": "a", "name": "old"}}), 0),
        (Query({"pattern": "f($A)", "not": {"has": {"pattern": "old"}}}), 1),
        (Query({"kind": "call_expression", "regex": "(?i)F"}), 1),
        (Query({"any": [{"pattern": "old($A)"}, {"kind": "call_expression"}]}), 1),
    ],
)
def test_only_a_file_that_can_match_is_parsed_and_only_once(monkeypatch, query, parses):
    source, parsed, parse = ParsedFile(language_named("js"), "f(variable)"), [], tree.SgRoot
    assert fault(source.language, query) is None
    monkeypatch.setattr(tree, "SgRoot", lambda *arguments: parsed.append(arguments) or parse(*arguments))
    monkeypatch.setattr(tree, "root_of", None)
    assert query_spans(source, query) == query_spans(source, query) == [(0, 11)] * parses
    assert len(parsed) == parses


LIBRARY = {"from": "@testing-library/*"}
WARN = {"$F": {"from": "logging", "name": "warn"}}


@pytest.mark.parametrize(
    ("suffix", "match", "names", "text", "count"),
    [
        ("js", "fit($$$)", {"fit": "global"}, "fit(1)", 1),
        ("js", "fit($$$)", {"fit": "global"}, "fit(1); function g(fit) { fit(2) }", 1),
        ("js", "fit($$$)", {"fit": "global"}, "fit(1); function fit() {}", 0),
        ("js", "fit($$$)", {"fit": "global"}, "fit = curve; fit(1)", 0),
        ("js", "fit($$$)", {"fit": "global"}, "import { fit } from 'curves'\nfit(1)", 0),
        ("js", "fit($$$)", {"fit": ["global", {"from": "jest"}]}, "import { fit } from 'jest'\nfit(1)", 1),
        ("js", "fit($$$)", {"fit": {"from": "jest"}}, "import { it as fit } from 'jest'\nfit(1)", 0),
        (
            "js",
            "screen.debug()",
            {"screen": LIBRARY},
            "const { screen } = require('@testing-library/dom')\nscreen.debug()",
            1,
        ),
        ("js", "screen.debug()", {"screen": LIBRARY}, "import { screen } from './terminal'\nscreen.debug()", 0),
        ("js", "screen.debug()", {"screen": LIBRARY}, "screen.debug()", 0),
        (
            "js",
            "$F($A)",
            {"$F": {"from": "fs", "name": "exists"}},
            "import * as f from 'node:fs'\nf.exists(a); f.stat(a)",
            1,
        ),
        ("js", "$F($A)", {"$F": {"name": "isNaN"}}, "isNaN(a); window.isNaN(a); Number.isNaN(a); f().isNaN(a)", 2),
        ("js", "$F($A)", {"$F": {"from": "lib"}}, "import d, { a as b } from 'lib'\nb(1); d.c(1); a(1)", 2),
        ("py", "$F($A)", WARN, "import logging as log\nlog.warn(a)\nlog.info(a)\nwarn(a)\n", 1),
        ("py", "$F($A)", WARN, "from logging import warn as w\nw(a)\n", 1),
        ("py", "$F($A)", WARN, "from logging import *\nwarn(a)\n", 1),
        ("py", "$F($A)", WARN, "from warnings import warn\nwarn(a)\n", 0),
        ("py", "$F($A)", WARN, "import logging\nlogging = Mine()\nlogging.warn(a)\n", 0),
        (
            "py",
            "$F($A)",
            {"$F": {"from": "os.path", "name": "join"}},
            "import os.path\nfrom os import path\nos.path.join(a)\npath.join(a)\n",
            2,
        ),
        ("py", "object", {"object": "global"}, "def f():\n    return object\nobject = 1\n", 0),
        (
            "go",
            "$F($A)",
            {"$F": {"from": "io/ioutil", "name": "ReadAll"}},
            'package a\nimport u "io/ioutil"\nvar b = u.ReadAll(a)\n',
            1,
        ),
        (
            "rs",
            "$F($A)",
            {"$F": {"from": "std::mem", "name": "forget"}},
            "use std::mem;\nfn f() { mem::forget(a); forget(a); }",
            1,
        ),
        (
            "java",
            "List.of($A)",
            {"List": {"from": "java.util"}},
            "import java.util.List;\nclass A { Object a = List.of(1); }",
            1,
        ),
    ],
)
def test_names_must_come_from_where_the_query_says(suffix, match, names, text, count):
    assert len(matched(suffix, text, match, names=names)) == count


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("open(1).run(); new open(1)['run'](); (await open()).run()", 3),
        ("open.run(); open().a().run(); open()[run](); other().run()", 0),
        ("const a = open(), b = a; b.run()", 1),
        ("const { run, run: go, stop } = open(); run(); go(); stop()", 2),
        ("let a; setUp(() => { a = open() }); a.run()", 1),
        ("let a = open(); if (b) a = other(); a.run()", 0),
        ("let a = open(); for (a of all) a.run()", 0),
        ("const a = open(); function f(a) { a.run() } { const a = 1; a.run() }", 0),
        ("let a = b, b = a; a.run()", 0),
        ("class A { a() { this.b = open() } c() { this.b.run() } } class B { c() { this.b.run() } }", 1),
        ("const a0 = open();" + "".join(f"const a{n + 1} = a{n};" for n in range(2000)) + "a2000.run()", 0),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_path_is_followed_through_calls_and_assignments(code, count):
    text, origin = f"import {{ open }} from 'db'\n{code}", {"from": "db", "name": "open().r*"}
    assert len(matched("js", text, "$F()", names={"$F": origin})) == count


def test_not_rules_out_a_name_if_any_of_its_values_has_the_origin():
    text = "import db from 'db'; let a = c, b = 1; a = 2; f(db); f(a); f(b); f(c)"
    names = {"$A": {"not": [{"from": "db"}, {"name": "c"}]}}
    assert matched("js", text, "f($A)", names=names) == ["f(b)"]


@pytest.mark.parametrize(
    ("suffix", "text", "expected"),
    [
        ("js", "const a = 1, b = (a), c = 'x'; f(1); f(b); f(c); f(d)", ["f(1)", "f(b)"]),
        ("js", "let a = 1; a = 2; let b = 1; b += c; const { d } = 1; f(a); f(b); f(d)", ["f(a)"]),
        ("js", "let a = a; f(a)", []),
        ("py", "a = 1\ndef g(b=1):\n    f(a)\n    f(b)\ndef h(a):\n    f(a )\n", ["f(a)"]),
    ],
)
def test_values_are_tested_in_place_of_their_variables(suffix, text, expected):
    assert matched(suffix, text, "f($A)", values={"A": {"regex": r"^\d$"}}) == expected


def test_code_anywhere_in_the_file_can_veto_its_matches():
    vetoes = ("mock($A)", {"kind": "class_declaration"})
    texts = ("f(1) // mock(f)", "f(1); g(() => mock(f))", "f(1); class A {}")
    assert [matched("js", text, "f($A)", unless_file_has=vetoes) for text in texts] == [["f(1)"], [], []]


@pytest.mark.parametrize("keys", [{"values": {"A": {"kind": "nonsense"}}}, {"unless_file_has": ({"regex": "("},)}])
def test_a_condition_that_does_not_compile_is_a_fault(keys):
    assert fault(language_named("js"), Query("f($A)", **keys))
