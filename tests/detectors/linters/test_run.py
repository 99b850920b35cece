import hashlib
import json

import pytest

from healbot.detectors.linters.execute import batches
from healbot.detectors.linters.findings import LinterError
from healbot.errors import HealbotError
from tests.support.linters import lint, linters_of, printing, result, sarif

TEXT = "old(1)\n"
FIX = [{"artifactChanges": [{"replacements": [{"deletedRegion": {"startLine": 1}}]}]}]


@pytest.fixture
def project(repo):
    repo.commit({"a.js": TEXT})
    return repo


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("no-such-linter", "(?s)could not be started.*no-such-linter"),
        ("echo a.js:1:1 Old; exit 1", "(?s)SARIF.*a.js:1:1 Old"),
        ("true", "it is empty"),
        ("echo bad key >&2; exit 2", "(?s)status 2.*bad key"),
        ("echo '[]'; echo gave up >&2; exit 2", "gave up"),
        ('echo \'[{"filePath": "a.js", "mess\'', "cut off"),
        ('echo \'{"runs": [{"results": [{"ruleId": 5}]}]}\'', "ruleId"),
        ("echo '{\"runs\": [{}]}'", "no list of results"),
        ('echo \'{"results": [], "errors": [{"message": "bad rule"}]}\'', "bad rule"),
        ("echo '[]'; sleep 30", "stopped after 0.5 s"),
    ],
)
def test_a_linter_that_fails_is_never_a_clean_run(project, command, words):
    with pytest.raises(LinterError, match=words):
        lint(project, {"name": "house", "command": command}, test_timeout=0.5 if "sleep" in command else 60)


def test_endless_output_is_refused_at_the_limit(project, monkeypatch):
    monkeypatch.setattr("healbot.detectors.linters.execute.MAX_BYTES", 2**20)
    with pytest.raises(LinterError, match="limit of 1 MB"):
        lint(project, {"name": "house", "command": "yes"})


@pytest.mark.parametrize(
    ("entry", "words"),
    [
        ("pylint", "is no preset"),
        ({"name": "ruff", "directory": ".."}, "no folder of this repository"),
        ({"name": "a/b", "command": "true"}, "name"),
        ({"name": "ruff", "dir": "web"}, "unknown field `dir`"),
        ({"name": "a", "command": "true", "report": "a.sarif"}, "both"),
        ({"name": "a", "report": "a.sarif"}, "matches no file"),
        ({"name": "a", "report": "a.js"}, "SARIF"),
    ],
)
def test_a_bad_entry_is_explained(project, entry, words):
    with pytest.raises(HealbotError, match=words):
        lint(project, entry)


def test_one_run_gets_all_its_files_as_text(repo, tmp_path):
    names = [f"src/{'x' * 100}{number}.js" for number in range(1500)] + ["src/$(touch a) 'b'.js"]
    repo.write({f"web/{name}": "" for name in [*names, "other.js"]})
    command = f"printf '%s\\n' start {{files}} >> {tmp_path}/log; echo []"
    lint(repo, {"name": "house", "command": command, "directory": "web", "files": "src/**"})
    assert (tmp_path / "log").read_text().splitlines() == ["start", *sorted(names)]


def test_a_list_past_the_systems_limit_is_split():
    paths = [f"{number:0200}" for number in range(20_000)]
    parts = list(batches(paths))
    assert [path for part in parts for path in part] == paths
    assert all(sum(map(len, part)) < 2**20 for part in parts)


def test_settings_and_comments_exempt_findings_but_the_unfiltered_list_has_them(repo):
    repo.write({"a.js": TEXT, "b.js": "old(1) // healbot: ignore house/old\n", "c.js": TEXT, "d.js": TEXT})
    entry = printing(repo, sarif(*map(result, ["a.js", "b.js", "c.js", "d.js"]), result(ruleId="off")))
    ignore = [{"rule": "house/old", "paths": "c.js"}]
    run = lint(repo, entry, paths=["a.js", "b.js", "c.js"], ignore=ignore, rules={"house/off": "disabled"})
    assert [(v.rule_id, v.file) for v in run.violations] == [("house/old", "a.js")]
    assert len(run.unfiltered) == 5


def test_only_a_linter_that_reads_other_files_is_asked_about_them(repo):
    repo.write(dict.fromkeys(["a.py", "b.py", "a.js", "b.js"], ""))
    linters = linters_of(repo, "ruff", "eslint")
    assert linters.affected_by(["a.py"]) == ["a.py"]
    assert linters.affected_by(["a.js"]) == ["a.js", "b.js"]


def hashed(text):
    return {"artifacts": [{"location": {"uri": "a.js"}, "hashes": {"sha-256": hashlib.sha256(text).hexdigest()}}]}


@pytest.mark.parametrize("evidence", ["hash", "snippet", "revision"])
def test_a_saved_report_goes_stale_when_its_file_changes(project, evidence):
    region = {"startLine": 1} | ({"snippet": {"text": "old(1)"}} if evidence == "snippet" else {})
    revision = {"versionControlProvenance": [{"revisionId": project.git("rev-parse", "HEAD")}]}
    run = {"hash": hashed(TEXT.encode()), "snippet": {}, "revision": revision}[evidence]
    report = sarif(result("file:///home/runner/work/shop/shop/a.js", region, fixes=FIX), **run)
    project.commit({"results/scan.sarif": json.dumps(report).encode("utf-16")})
    entry = {"name": "audit", "report": "results/*.sarif"}

    [fresh] = lint(project, entry).violations
    project.write({"a.js": "old(2)\n"})
    [stale] = lint(project, entry).violations

    assert (fresh.is_repeatable, fresh.is_stale, len(fresh.edits)) == (False, False, 1)
    assert (stale.is_repeatable, stale.is_stale, len(stale.edits)) == (False, True, 0)


def test_a_key_survives_a_move_and_a_new_message_but_not_an_edit(project):
    def key(text, line, message):
        project.write({"a.js": text})
        report = sarif(result(region={"startLine": line}, message={"text": message}))
        return lint(project, printing(project, report)).violations[0].key

    assert key(TEXT, 1, "Old") == key(f"\n  {TEXT}", 2, "Very old") != key("old(2)\n", 1, "Old")
