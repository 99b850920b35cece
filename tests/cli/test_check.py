import json
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from tests.support.repos import forbid

EVAL = forbid(r"/eval\(/", "SEC-004", message="No eval")


@pytest.fixture
def broken(repo):
    audit = {"id": "AUDIT-1", "title": "Leave a trail", "scope": ["src/**"], "required_pattern": "audit"}
    repo.rules(EVAL, audit, forbid("/debugger/", "OK-1"))
    repo.write({"src/a b.ts": "\n  eval(x)\n", "src/b.ts": "", "docs/contracts/bad.yml": "a: [\n"})
    return repo


def test_text_is_the_canonical_report(broken):
    done = broken.healbot("check")
    assert done.returncode == 1
    assert done.stdout == (
        "CONTRACT VIOLATION: SEC-004 - No eval\n  File: src/a b.ts\n  Line: 2\n  Match: eval(\n\n"
        "CONTRACT VIOLATION: AUDIT-1 - Leave a trail\n\n"
        "2 violations in 2 of 3 rules, with 1 warning.\n"
    )
    assert done.stderr.startswith("warning: docs/contracts/bad.yml:2: not valid YAML")


def test_json(broken):
    report = json.loads(broken.healbot("check", "--format", "json").stdout)
    place = {"file": "src/a b.ts", "line": 2, "column": 3, "match": "eval("}
    assert report["violations"] == [
        {"rule_id": "SEC-004", "kind": "forbidden", "message": "No eval", **place},
        {"rule_id": "AUDIT-1", "kind": "required", "message": "Leave a trail", **dict.fromkeys(place)},
    ]
    assert len(report["warnings"]) == 1


def test_sarif_gives_every_result_a_rule_and_a_place(broken):
    (run,) = json.loads(broken.healbot("check", "--format", "sarif").stdout)["runs"]
    rules = run["tool"]["driver"]["rules"]
    assert [rules[result["ruleIndex"]]["id"] for result in run["results"]] == ["SEC-004", "AUDIT-1"]
    match, absence = (result["locations"][0]["physicalLocation"] for result in run["results"])
    assert match["artifactLocation"]["uri"] == "src/a%20b.ts"
    assert match["region"] == {"startLine": 2, "startColumn": 3, "endColumn": 8}
    assert absence["artifactLocation"]["uri"] == "docs/contracts/feature.yml"
    assert len(run["invocations"][0]["toolExecutionNotifications"]) == 1


def test_junit_has_a_case_for_each_rule_and_file(broken):
    (suite,) = ElementTree.fromstring(broken.healbot("check", "--format", "junit").stdout)
    cases = {case.get("name"): len(case.findall("failure")) for case in suite.iter("testcase")}
    assert cases == {"SEC-004 in src/a b.ts": 1, "AUDIT-1": 1, "OK-1": 0}
    assert (suite.get("tests"), suite.get("failures")) == ("3", "2")


def test_paths_are_relative_to_where_you_stand(repo):
    repo.rules(EVAL)
    repo.write(dict.fromkeys(["src/a.ts", "src/b.ts", "src/lib/c.ts", "src/library/d.ts"], "eval("))
    done = repo.healbot("check", "a.ts", "lib/", "--format", "json", cwd="src")
    assert [each["file"] for each in json.loads(done.stdout)["violations"]] == ["src/a.ts", "src/lib/c.ts"]
    clean = repo.healbot("check", "docs")
    assert (clean.returncode, clean.stdout) == (0, "No violations of 1 rule.\n")


@pytest.mark.parametrize(("path", "cause"), [("typo.ts", "does not exist"), ("..", "outside the repository")])
def test_a_path_that_cannot_be_checked_is_an_error(repo, path, cause):
    repo.rules(EVAL)
    done = repo.healbot("check", path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_check_writes_nothing_and_imports_no_heavy_library(broken):
    broken.commit()
    command = [sys.executable, "-X", "importtime", "-m", "healbot", "check"]
    done = subprocess.run(command, cwd=broken.root, capture_output=True, text=True, check=False)
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert imported & {"re2", "git", "github", "jinja2", "tree_sitter", "rich"} == {"re2"}
    assert broken.git("status", "--porcelain", "--ignored") == ""
