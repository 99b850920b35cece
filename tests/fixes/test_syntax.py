import pytest

from healbot.syntax.registry import syntax_verdict
from tests.fixes.harness import rule_of, run

SOUND_AND_BROKEN = {
    "a.js": ("f(1)\n", "const a = (1;\n"),
    "a.TSX": ("x = <a>Q & A</a>\n", "x = <a>\n"),
    "a.ts": ("export type * from 'a'\n", "let a: = 1\n"),
    "a.py": ("if a:\n    pass\n", "if a:\nb()\n"),
    "a.go": ("package a\n", "package a\nfunc f( {}\n"),
    "a.rs": ("fn f() { try!(a) }\n", "fn f() { let = }\n"),
    "A.java": ("class A {}\n", "class A { int a = 1 }\n"),
    "a.json": ('{"a": 1}\n', '{"a": 1,}\n'),
    "a.yml": ("a: 1\n", "a: b: c\n"),
}
HINTS = [
    {"strategy": "replace_with", "find": "old", "replace": "fresh"},
    {"strategy": "replace_with", "match": "old", "rewrite": "fresh"},
    {"strategy": "remove_pattern"},
    {"strategy": "wrap_with", "wrap_pattern": "f({captured})"},
    {"strategy": "add_attribute", "add": "a"},
]


@pytest.mark.parametrize("path", SOUND_AND_BROKEN)
def test_a_new_error_is_found_and_an_old_one_is_not_held_against_an_edit(path):
    sound, broken = SOUND_AND_BROKEN[path]

    assert syntax_verdict(path, sound, broken) == "broken"
    assert syntax_verdict(path, "", sound) == "ok"
    assert syntax_verdict(path, broken, "\n" + broken) == "ok"


@pytest.mark.parametrize("hint", HINTS)
def test_no_strategy_edits_a_file_that_does_not_parse(hint):
    files = {f"src/{path}": f"{broken}old\n" for path, (_, broken) in SOUND_AND_BROKEN.items()}
    done, healed = run([rule_of({"forbid": "/old/", "fix": hint})], files)

    assert healed == files
    assert [result.file for result in done.results if "does not parse" in result.rca] == sorted(files)


@pytest.mark.parametrize("hint", HINTS[1:])
def test_only_plain_text_is_replaced_where_there_is_no_grammar(hint):
    done, healed = run([rule_of({"forbid": "/old/", "fix": hint})], {"src/a.txt": "old\n"})

    assert (healed, "no grammar" in done.results[0].rca) == ({"src/a.txt": "old\n"}, True)
    assert syntax_verdict("src/a.txt", "old", "((") == "unchecked"


def test_a_file_that_is_not_utf8_is_left_alone():
    done, _ = run([rule_of({"forbid": "/old/", "fix": HINTS[0]})], {"src/a.js": "old('\udce9')\n"})

    assert (done.changes, done.results[0].outcome) == ((), "escalated")
