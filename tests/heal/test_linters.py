"""Findings of the real ruff and ESLint, through the loop."""

import json
import sys
from pathlib import Path

import pytest

from healbot.settings import load_settings
from tests.support.linters import PATH
from tests.support.repos import forbid

RUFF = Path(sys.executable).with_name("ruff")
CONFIG = {"ruff.toml": 'target-version = "py311"\nlint.select = ["F", "I", "B904", "E711", "T201", "UP006"]\n'}
TYPED = "import os\nfrom typing import List\n\nnames: List[str] = os.listdir()\n"
MODERN = "import os\n\nnames: list[str] = os.listdir()\n"


def linters(*entries):
    return load_settings({}, {}, json.dumps({"linters": entries}).encode()).linters


@pytest.fixture
def lint(heal):
    """Heals with ruff, and notes each of its runs in a file beside the repository."""
    command = f"echo >> ../runs; '{RUFF}' check --no-cache --output-format json {{files}}"
    entry = {"name": "ruff", "command": command, "files": ["**/*.py"]}
    return lambda files, rules=(), **more: heal(rules, CONFIG | files, linters=linters(entry), **more)


def told(run):
    return [(result.rule_id, result.outcome, *(each.code for each in result.diagnostics)) for result in run.results]


def test_a_safe_fix_takes_along_those_that_it_leads_to_and_all_files_share_the_runs(lint, repo):
    run = lint({f"m{number}.py": TYPED for number in range(12)})
    assert set(told(run)) == {("ruff/UP006", "fixed")}
    assert {repo.read(f"m{number}.py") for number in range(12)} == {MODERN}
    assert (len(run.changes), "the linters find nothing new" in run.results[0].gates) == (1, True)
    assert len(repo.read("../runs")) <= 4


def test_each_rule_is_one_change_on_top_of_the_others_whatever_its_batch(lint):
    run = lint({"a.py": "import os\n\nx = f'a'\n", "b.py": "y = f'b'\n"})
    assert [
        (change.rule_id, {path: text.decode() for path, text in change.files.items()}) for change in run.changes
    ] == [
        ("ruff/F401", {"a.py": "\nx = f'a'\n"}),
        ("ruff/F541", {"a.py": "\nx = 'a'\n", "b.py": "y = 'b'\n"}),
    ]


def test_fixes_that_overlap_or_would_empty_a_block_are_made_in_turn(lint, repo):
    lint({"a.py": "\ufeffdef f():\r\n    import os\r\n    import sys\r\n"})
    assert repo.read("a.py") == "\ufeffdef f():\r\n    pass\r\n"


@pytest.mark.parametrize("is_accepted", [False, True])
def test_safe_fixes_do_not_wait_for_the_rules_other_findings_on_lines_that_look_the_same(heal, repo, is_accepted):
    def finding(line, applicability):
        start, end = {"row": line, "column": 5}, {"row": line, "column": 8}
        fix = {"applicability": applicability, "edits": [{"content": "2", "location": start, "end_location": end}]}
        found = {"code": "X1", "message": "Old", "filename": "a.py", "location": start, "end_location": end, "fix": fix}
        return f"sed -n {line}p a.py | grep -q 1.0 && echo '{json.dumps([found])}'"

    entry = {"name": "house", "command": f"{finding(1, 'unsafe')}; {finding(2, 'safe')}; echo []"}
    run = heal(files={"a.py": "x = 1.0\nx = 1.0\n"}, linters=linters(entry), apply_suggestions=is_accepted)
    assert [(each.outcome, each.violations[0].line) for each in run.results] == [
        ("fixed", 2),
        ("fixed" if is_accepted else "suggested", 1),
    ]
    assert repo.read("a.py") == f"x = {2 if is_accepted else 1.0}\nx = 2\n"


def test_safe_fixes_that_only_seem_to_change_effects_are_applied(heal, repo):
    code = "def f(a):\n    if a:\n        raise ValueError{}\n    {}if g():\n        return h()\n    return 1\n"
    files = {"ruff.toml": "lint.select = ['RET506', 'RSE102']\n", "a.py": code.format("()", "el")}
    heal(files=files, linters=linters({"name": "ruff", "command": f"'{RUFF}' check -n --output-format json"}))
    assert repo.read("a.py") == code.format("", "")


def test_an_unsafe_fix_that_the_team_overruled_is_withheld_until_that_record_is_disabled(lint):
    record = {"id": "tally", "contract_rule": "ruff/E711", "fix_strategy": "linter_fix", "failure_count": 1}
    record |= {"violation_signature": "ruff/E711", "fix_template": {}, "tier": "bronze", "confidence": 0.5}
    store = {"schema_version": 1, "patterns": [record]}
    files = {"a.py": "x = id == None\n", ".specflow/fix-patterns.json": json.dumps(store)}
    (withheld,) = lint(files).results
    assert (withheld.outcome, "`disabled-patterns`" in withheld.rca) == ("escalated", True)
    assert [each.outcome for each in lint({}, disabled_patterns=("tally",)).results] == ["suggested"]


def test_an_unsafe_fix_is_suggested_and_a_finding_with_none_takes_no_round(lint):
    run = lint({"a.py": "print(missing == None)\n"}, rules=[], fix="all")
    assert told(run) == [
        ("ruff/E711", "suggested", "untrusted-source"),
        ("ruff/T201", "suggested", "untrusted-source"),
        ("ruff/F821", "escalated"),
    ]
    assert (run.results[2].reason, run.results[2].events) == ("no_guidance", ())


@pytest.mark.parametrize(
    ("replacement", "expected"),
    [("leave", "new-violation"), ("quit  # noqa: F821\nquit", "added-suppression"), ("quit", None)],
)
def test_a_contracts_fix_is_held_to_the_linter(lint, replacement, expected):
    rule = forbid("/exit/", scope="*.py", auto_fix={"strategy": "replace_with", "replace": replacement})
    (result,) = lint({"a.py": "exit\n"}, [rule]).results
    assert [each.code for each in result.diagnostics] == [expected] * bool(expected)
    assert result.outcome == ("escalated" if expected else "fixed")


def test_a_directive_that_an_edit_makes_needless_goes_and_leaves_no_white_space(heal, repo, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    rule = forbid(r"/console\.log/", scope="a.js", auto_fix={"strategy": "replace_with", "replace": "alert"})
    code = (
        "  // eslint-disable-next-line no-console\r\n  console.log(1);\r\n  console.log(2); // eslint-disable-line\r\n"
    )
    files = {"eslint.config.mjs": "export default [{ rules: { 'no-console': 'error' } }]\n", "a.js": code}
    heal([rule], files, linters=linters("eslint"))
    assert repo.read("a.js") == "  alert(1);\r\n  alert(2);\r\n"


def test_one_undefined_name_does_not_excuse_another(lint):
    rule = forbid("/first/", scope="*.py", auto_fix={"strategy": "replace_with", "replace": "second"})
    assert told(lint({"a.py": "x = first\n"}, [rule]))[0] == ("RULE-001", "escalated", "new-violation")


def test_a_hint_that_leaves_the_finding_fails_and_the_linters_own_fix_is_next(lint):
    rule = {
        "id": "ruff/T201",
        "auto_fix": {"strategy": "replace_with", "match": "print($A)", "rewrite": "print($A, 1)"},
    }
    (result,) = lint({"a.py": "print(1)\nx = 1\n"}, [rule]).results
    assert [(event.actions, event.error) for event in result.events] == [
        (("replace_with",), "the edited code still breaks the rule"),
        (("linter_fix",), None),
    ]


def test_a_finding_that_another_fix_removed_is_fixed(lint):
    rule = forbid(r"/print\(/", scope="*.py", auto_fix={"strategy": "remove_pattern"})
    assert told(lint({"a.py": "print(1)\nx = 1\n"}, [rule])) == [("RULE-001", "fixed"), ("ruff/T201", "fixed")]


def test_a_finding_in_a_file_that_was_not_edited_rejects_the_edit(heal, repo):
    finding = {"message": "gone", "code": {"value": "X"}, "location": {"path": "b.py", "range": {"start": {"line": 1}}}}
    found, clean = (json.dumps({"diagnostics": each}) for each in ([finding], []))
    entry = {"name": "whole", "command": f"if grep -q old a.py; then echo '{clean}'; else echo '{found}'; fi"}
    rule = forbid("/old/", scope="a.py", auto_fix={"strategy": "replace_with", "replace": "new"})
    (result,) = heal([rule], {"a.py": "x = 'old'\n", "b.py": "y = 1\n"}, linters=linters(entry)).results
    assert (result.outcome, "whole/X (gone) in b.py" in result.rca) == ("escalated", True)


def test_tests_that_a_linters_fix_turns_red_stop_it(lint):
    run = lint({"a.py": "import os\n"}, test_command="grep -q os a.py")
    assert told(run) == [("ruff/F401", "escalated", "command-failed")]


def test_a_dry_run_lints_once_and_says_what_it_did_not_prove(lint, repo):
    run = lint({"a.py": "import os\n\nx = f'a'\n"}, dry_run=True)
    assert [result.outcome for result in run.results] == ["fixed", "fixed"]
    assert run.changes[-1].files == {"a.py": b"\nx = 'a'\n"}
    assert (repo.read("../runs"), any("not proven" in warning for warning in run.warnings)) == ("\n", True)


def test_under_fix_new_only_the_findings_that_the_branch_brought_are_fixed(heal, repo):
    repo.commit(CONFIG | {"a.py": "import os\nimport sys\n\nx = sys.argv\n"})
    repo.git("switch", "-qc", "topic")
    heal(files={"a.py": "import os\nimport sys\n\nx = 1\n"}, linters=linters("ruff"), fix="new")
    assert repo.read("a.py") == "import os\n\nx = 1\n"


def test_a_file_that_stops_parsing_resolves_none_of_its_issues(lint, repo):
    lint({"a.py": "x = missing\n"})
    run = lint({"a.py": "x = missing(\n"})
    assert [result.reason for result in run.results] == ["build_error"]
    assert len(repo.json(".specflow/monitor/monitor_issues.json")["issues"]) == 1
    lint({"a.py": "x = 1\n"})
    assert "ruff/F821" in repo.read(".specflow/monitor/monitor_resolutions.jsonl")
