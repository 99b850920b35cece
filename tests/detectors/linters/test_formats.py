"""Reports of the real tools on project.yml, and the corners of SARIF and rdjson."""

import json
from pathlib import Path

import pytest
import yaml

from tests.support.linters import fixed, lint, printing, result, sarif

HERE = Path(__file__).parent
PROJECT = yaml.safe_load((HERE / "project.yml").read_bytes())
JS = "web app/tide.js"
RUFF = [("E711", "tide.py", "None", "SKY is None", False), ("F401", "tide.py", "os", "== None\r\n", False)]
# For each report, its findings (rule, file, match, text after the fix, whether the fix is safe) and build errors.
EXPECTED = {
    "ruff.sarif": (RUFF, ["broken.py"]),
    "ruff.rdjson": (RUFF, ["broken.py"]),
    "oxlint.sarif": ([("eqeqeq", JS, "==", None, None)], ["web app/broken.js"]),
    "biome.rdjson": ([("lint/style/useConst", JS, "let", "'🌊'; const size =", False)], ["web app/broken.js"]),
    "biome.sarif": ([("lint/style/useConst", JS, "let", None, None)], ["web app/broken.js"]),
    "semgrep.json": ([("loose", JS, "n == 1", "=> (n === 1);", False)], []),
    "semgrep.sarif": ([("loose", JS, "n == 1", None, None)], []),
    "shellcheck.json": ([("SC2086", "tide.sh", "$1", '🌊\' "$1"\n', False)], ["broken.sh"]),
    "golangci-lint.json": ([("staticcheck", "go/tide.go", "", '🌊", up }', False)], []),
    "clippy.jsonl": ([("len_zero", "src/lib.rs", "v.len() == 0", '🌊", v.is_empty()) }', True)], []),
}


@pytest.mark.parametrize("name", EXPECTED)
def test_a_real_report_is_placed_exactly(repo, name):
    repo.write(PROJECT)
    report = (HERE / "reports" / name).read_text("utf-8").replace("{root}", str(repo.root))
    run = lint(repo, printing(repo, report, directory="go" if name.startswith("golangci") else "."))
    findings, broken = EXPECTED[name]
    assert [(v.rule_id, v.file, v.match) for v in run.violations] == [(f"house/{r}", f, m) for r, f, m, *_ in findings]
    for violation, (*_, text, is_safe) in zip(run.violations, findings, strict=True):
        assert [fix.is_safe for fix in violation.edits] == ([] if text is None else [is_safe])
        assert text is None or text in fixed(repo, violation)
    assert list(run.build_errors) == broken


@pytest.fixture
def project(repo):
    repo.write({"a.js": "🌊 old(1)\nold(2)\n", "b.js": "other\n", ".gitignore": "dist\n", "dist/a.js": "old\n"})
    return repo


@pytest.mark.parametrize(
    ("region", "kind", "match"),
    [
        ({"startLine": 1, "startColumn": 4, "endColumn": 7}, "utf16CodeUnits", "old"),
        ({"startLine": 1, "startColumn": 3, "endColumn": 6}, "unicodeCodePoints", "old"),
        ({"startLine": 2}, "utf16CodeUnits", "old(2)"),
        ({"charOffset": 3, "charLength": 3}, "utf16CodeUnits", "old"),
        ({"byteOffset": 5, "byteLength": 3}, "utf16CodeUnits", "old"),
        ({"startLine": 2, "endLine": 99}, "utf16CodeUnits", ""),
        ({"startLine": 99}, "utf16CodeUnits", None),
    ],
)
def test_sarif_regions(project, region, kind, match):
    [violation] = lint(project, printing(project, sarif(result(region=region), columnKind=kind))).violations
    assert (violation.file, violation.match) == ("a.js", match)


@pytest.mark.parametrize(
    ("more", "count"),
    [
        ({"suppressions": [{"kind": "inSource"}]}, 0),
        ({"suppressions": [{"kind": "external", "status": "rejected"}]}, 1),
        ({"suppressions": []}, 1),
        ({"kind": "pass"}, 0),
        ({"baselineState": "absent"}, 0),
    ],
)
def test_sarif_results_that_are_no_problem_are_left_out(project, more, count):
    assert len(lint(project, printing(project, sarif(result(**more)), status=0)).violations) == count


def test_sarif_may_give_rule_message_and_file_by_reference(project):
    place = {"artifactLocation": {"index": 0}, "region": {"startLine": 2}}
    finding = {"ruleIndex": 0, "message": {"id": "m", "arguments": ["old"]}, "locations": [{"physicalLocation": place}]}
    report = sarif(
        finding,
        artifacts=[{"location": {"uri": "a.js", "uriBaseId": "SRC"}}],
        originalUriBaseIds={"SRC": {"uri": project.root.as_uri() + "/"}},
    )
    report["runs"][0]["tool"]["driver"]["rules"] = [{"id": "js/old", "messageStrings": {"m": {"text": "Drop {0}"}}}]
    [violation] = lint(project, printing(project, report)).violations
    assert (violation.rule_id, violation.message, violation.file) == ("house/js/old", "Drop old", "a.js")


def test_rdjson_counts_bytes_and_may_come_line_by_line_among_other_output(project):
    where = {"start": {"line": 1, "column": 6}, "end": {"line": 1, "column": 9}}
    line = {"message": "Old", "location": {"path": "a.js", "range": where}, "code": {"value": "old"}}
    line["suggestions"] = [{"range": where, "text": "new"}, {"range": where, "text": "newer"}]
    [violation] = lint(project, printing(project, f"> lint\n[INFO] start\n{json.dumps(line)}\nDone\n")).violations
    assert [fix.edits for fix in violation.edits] == [((2, 5, "new"),), ((2, 5, "newer"),)]


@pytest.mark.parametrize("above", ["\ufeff", "\r\n  ", "\x1b[1m> lint\n\x1b[0m"])
def test_a_report_is_read_whatever_stands_before_it(project, above):
    [violation] = lint(project, printing(project, above + json.dumps(sarif(result())))).violations
    assert violation.rule_id == "house/old"


def change(uri, *regions):
    replacements = [{"deletedRegion": region, "insertedContent": {"text": "new"}} for region in regions]
    return {"artifactLocation": {"uri": uri}, "replacements": replacements}


@pytest.mark.parametrize(
    "changes",
    [
        [change("a.js", {"startLine": 2}), change("b.js", {"startLine": 1})],
        [change("../a.js", {"startLine": 1})],
        [change(".git/config", {"startLine": 1})],
        [change("a.js", {"startLine": 4})],
        [change("a.js", {"startLine": 1, "endColumn": 50})],
        [change("a.js", {"charOffset": 15, "charLength": 9})],
        [change("a.js", {"charOffset": 1, "charLength": 2})],  # inside a character
        [change("a.js", {"charOffset": 3, "charLength": 3}, {"charOffset": 4, "charLength": 3})],
    ],
)
def test_a_fix_that_does_not_fit_its_file_is_dropped(project, changes):
    good = {"artifactChanges": [change("a.js", {"startLine": 2})]}
    [violation] = lint(project, printing(project, sarif(result(fixes=[{"artifactChanges": changes}, good])))).violations
    assert [fix.edits for fix in violation.edits] == [((9, 15, "new"),)]


def test_a_finding_in_an_ignored_file_is_dropped_and_one_in_no_file_is_kept(project):
    run = lint(project, printing(project, sarif(result("dist/a.js"), result("lost.js"))))
    assert [(v.file, v.message) for v in run.violations] == [(None, "Old (in lost.js, which is not in the repository)")]
