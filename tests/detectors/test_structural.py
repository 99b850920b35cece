import os
import signal
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.model import Query, Unit
from healbot.syntax import query
from healbot.syntax.registry import language_named
from healbot.syntax.tree import ParsedFile
from tests.detectors.test_scan import EVAL, scan, scanner, units


def rule(rule_id, match, kind="forbidden_patterns", **keys):
    return {"id": rule_id, "scope": ["src/**"], kind: [match if isinstance(match, dict) else {"match": match}], **keys}


def lines(found):
    return [(violation.rule_id, violation.line) for violation in found]


def test_a_scan_of_the_tree_and_of_one_text_agree_and_heed_ignore_comments(repo):
    text = "// f(1)\r\né('😀', f(\r\n  2))\r\n// healbot: ignore F\r\nf(3)\r\neval(f(4))\r\n"
    repo.rules(rule("F", "f($A)"), EVAL)
    repo.write({"src/a.ts": "\ufeff" + text, "src/a.txt": "f(1)", "src/a.yml": "f(1)"})
    found = scan(repo).violations
    assert [(v.rule_id, v.line, v.column, v.match) for v in found] == [
        ("F", 2, 8, "f(\r\n  2)"),
        ("EVAL", 6, 1, "eval("),
        ("F", 6, 6, "f(4)"),
    ]
    assert scanner(repo).scan_text("src/a.ts", text) == list(found)


def test_a_required_pattern_is_asked_only_of_files_in_its_language(repo):
    repo.rules(rule("AUDIT", {"match": "audit($$$)", "language": "js"}, "required_patterns"))
    repo.write({"src/a.js": "audit(1)", "src/b.ts": "// audit(1)", "src/c.md": "text", "src/d.py": "pass"})
    assert units(scan(repo, required="every")) == [("AUDIT", "src/b.ts")]
    assert units(scan(repo)) == []
    assert [len(scanner(repo).missing(path, "")) for path in ("src/b.ts", "src/c.md", "src/d.py")] == [1, 0, 0]


@pytest.mark.parametrize("matching", ["file", "line"])
def test_code_only_keeps_a_regex_out_of_comments_and_strings(repo, matching):
    pattern = {"pattern": r"/old\(|'old'/", "code_only": True}
    repo.rules(rule("NO", pattern), rule("YES", pattern, "required_patterns"))
    code = "// old(\n\"old( 'old'\"\n`old( ${1}`\nx = <p>old(</p>\n"
    repo.write({"src/a.jsx": code, "src/b.jsx": code + "old(1)\nf('old')\n`${old(1)}`", "src/c.txt": "# old("})
    found = scan(repo, required="every", matching=matching)
    assert [(v.file, v.line) for v in found.violations] == [
        *(("src/b.jsx", line) for line in (5, 6, 7)),
        ("src/c.txt", 1),
        ("src/a.jsx", None),
    ]


def test_silenced_twins_and_generated_files_exempt_only_the_rules_that_ask(repo):
    keys = {"twins": {"eslint": "no-f"}, "skip_generated": True}
    repo.rules(rule("QUIET", "f()", **keys), rule("LOUD", "f()"), rule("NEED", "g()", "required_patterns", **keys))
    repo.write({"src/a.js": "f() // eslint-disable-line no-f\nf(g())\nf()", "src/b.js": "// @generated\nf()"})
    found = scan(repo, required="every").violations
    assert lines(found) == [("LOUD", 1), ("QUIET", 3), ("LOUD", 3), ("LOUD", 2)]
    assert scanner(repo).count_ignored("src/b.js", "// @generated\nf()", "QUIET") == 1


def test_a_crash_in_the_shared_walk_is_blamed_on_no_rule_that_can_finish(repo, monkeypatch):
    repo.rules(rule("BOOM", "boom()"), rule("F", "f()"))
    repo.write({"src/a.js": "f(); boom()"})
    spans = query.query_spans

    def crash(*arguments):
        os.kill(os.getpid(), signal.SIGKILL)

    monkeypatch.setattr(query, "search_together", crash)
    monkeypatch.setattr(query, "query_spans", lambda *both: (crash if "boom" in both[1].match else spans)(*both))
    found = scan(repo)
    assert (units(found), found.timeouts) == ([("F", "src/a.js")], (Unit("BOOM", "src/a.js"),))
    assert "a structural pattern crashed the parser" in found.warnings[0]


QUERIES = [
    Query("f($A)", constraints={"A": {"kind": "number"}}),
    Query("$F($A, $$$REST)", unless=("g($$$)",)),
    Query("$A + $A"),
    Query({"kind": "number", "inside": {"kind": "arguments"}}),
    Query({"any": [{"kind": "string"}, {"pattern": "g($A, $A)"}], "not": {"regex": "b"}}),
    Query({"regex": "^1$"}),
]
CODE = st.recursive(
    st.sampled_from(["1", "a", "'a'", '"b"']),
    lambda inner: st.builds(str.format, st.sampled_from(["f({0})", "g({0}, {1})", "{0} + {1}"]), inner, inner),
)


@given(CODE)
def test_searching_together_changes_no_result(code):
    together, alone = (ParsedFile(language_named("js"), code + " " * 50_000) for _ in range(2))
    query.search_together(together, QUERIES)
    assert [query.query_spans(together, each) for each in QUERIES] == [query.query_spans(alone, q) for q in QUERIES]


def test_a_check_with_regexes_alone_loads_no_parser(repo):
    repo.rules(EVAL | {"twins": {"eslint": "no-eval"}, "skip_generated": True})
    repo.write({"src/a.js": "eval(1)"})
    command = [sys.executable, "-X", "importtime", "-m", "healbot", "check"]
    done = subprocess.run(command, cwd=repo.root, capture_output=True, text=True, check=False)
    assert (done.returncode, "healbot.detectors.structural" in done.stderr) == (1, True)
    assert "tree_sitter" not in done.stderr
    assert "ast_grep" not in done.stderr
