"""Gates 1 to 4, through the loop."""

import pytest

from tests.support.repos import forbid
from tests.support.rules import AUTH, BROKEN, BUFFER, HINTED, NO_LOG, OPEN_ROUTE, outcomes

MOVED = forbid(
    "/old-host/", scope="**", auto_fix={"strategy": "replace_with", "find": "old-host", "replace": "new-host"}
)


@pytest.mark.parametrize(
    "path", [".github/workflows/ci.yml", ".specflow/notes.txt", "docs/contracts/b.yml", "t/a.test.ts"]
)
def test_a_protected_file_is_never_edited(heal, repo, path):
    rule = MOVED | {"scope": [path]}
    hooks = {"docs/contracts/hooks.yml": "test_hooks:\n  tests:\n    - file: t/a.test.ts\n"}
    assert outcomes(heal([rule], {**hooks, path: "# old-host\n"})) == [(path, "escalated", "protected_path")]
    assert repo.read(path) == "# old-host\n"


def test_a_symlink_that_a_report_names_is_not_followed(heal, repo, tmp_path):
    (tmp_path / "outside.ts").write_text(BROKEN)
    repo.write({"src/b.ts": ""})
    (repo.root / "src/a.ts").symlink_to(tmp_path / "outside.ts")
    run = heal([HINTED], report="CONTRACT VIOLATION: NODE-001 - Use Buffer.from\n  File: src/a.ts\n")
    assert outcomes(run) == [("src/a.ts", "escalated", "protected_path")]


def test_a_file_that_is_not_utf8_is_escalated_untouched(heal, repo):
    content = ("// café\n" + BROKEN).encode("latin-1")
    assert "UTF-8" in heal([HINTED], {"src/a.ts": content}).results[0].rca
    assert (repo.root / "src/a.ts").read_bytes() == content


def test_a_file_with_no_grammar_says_that_syntax_was_not_checked(heal):
    (result,) = heal([MOVED | {"scope": ["*.txt"]}], {"a.txt": "see old-host\n"}).results
    assert any("syntax was not checked" in gate for gate in result.gates)


def test_a_fix_may_not_break_another_rule(heal):
    run = heal([HINTED, forbid(r"/Buffer\.from/", "EDGE-001")], {"src/a.ts": BROKEN})
    assert "EDGE-001" in run.results[0].rca


@pytest.mark.parametrize(("other", "outcome"), [("go()\n", "escalated"), ("audit.id = 1\n", "fixed")])
def test_a_fix_may_not_remove_the_last_of_a_required_pattern(heal, other, outcome):
    needs = {"id": "AUDIT-001", "scope": ["src/**"], "behavior": {"required_patterns": [{"pattern": "/audit/"}]}}
    run = heal([NO_LOG, needs], {"src/a.ts": "console.log(audit)\ngo()\n", "src/b.ts": other})
    assert run.results[0].outcome == outcome


@pytest.mark.parametrize(
    ("rule", "path", "text", "line"),
    [
        (BUFFER, "src/a.ts", BROKEN, "// healbot: ignore NODE-001"),
        (AUTH, "src/routes/a.ts", OPEN_ROUTE.replace("router.get", "app.on"), "// requireUser"),
        (AUTH, "src/routes/a.ts", OPEN_ROUTE.replace("router.get", "app.on"), "requireUser(("),
    ],
)
def test_a_hollow_or_broken_proposal_does_not_get_through(heal, repo, rule, path, text, line):
    command = f"{{ echo '{line}'; cat {path}; }} > new && mv new {path}"
    run = heal([rule], {path: text}, propose_command=command, apply_suggestions=True)
    assert run.results[0].outcome == "escalated"
    assert repo.read(path) == text


@pytest.mark.parametrize("order", [list, reversed])
def test_a_match_that_an_edit_moved_under_an_ignore_comment_is_not_cleared(heal, order):
    hint = {"strategy": "replace_with", "replace": "["}
    rules = order([forbid(r"/\[\n/", "JOIN-1", auto_fix=hint), forbid(r"/eval\(/", "EVAL-1")])
    run = heal(list(rules), {"src/a.js": "// healbot: ignore EVAL-1\nx = [\neval(a)]\n"})
    assert {result.rule_id: result.outcome for result in run.results}["EVAL-1"] == "escalated"


@pytest.mark.parametrize(
    ("other", "text"),
    [
        ("/new-host/", "old-host\n"),
        (r"/see\s+new-host/", "see\nold-host\n"),
        (r"/see(?![^!]*old)/", "see\nold-host\n"),
        (r"/see(?=[\t-z]*new)/", "see\nold-host\n"),
        (r"/see.*new/s", "see\nold-host\n"),
    ],
)
def test_among_many_rules_a_new_match_is_found_on_any_line(heal, other, text):
    quiet = [forbid(f"/never{number}/", f"QUIET-{number}", scope="*.txt") for number in range(10)]
    broken = {"id": "OTHER-001", "scope": ["*.txt"], "forbidden_patterns": [other]}
    (result,) = heal([MOVED | {"scope": ["*.txt"]}, broken, *quiet], {"a.txt": text}).results
    assert [each.code for each in result.diagnostics] == ["new-violation"]
