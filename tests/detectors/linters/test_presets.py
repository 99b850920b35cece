"""The real ruff and ESLint."""

from pathlib import Path

import pytest
import yaml

from healbot.detectors.linters.findings import LinterError
from tests.support.linters import fixed, lint

PROJECT = yaml.safe_load(Path(__file__).with_name("project.yml").read_bytes())


def test_findings_fixes_and_build_errors(repo):
    repo.write(PROJECT)
    run = lint(repo, "ruff", "eslint")
    assert [(v.rule_id, v.line, v.match, v.edits[0].is_safe) for v in run.violations] == [
        ("ruff/E711", 1, "None", False),
        ("ruff/F401", 2, "os", True),
        ("eslint/eqeqeq", 1, "==", False),
        ("eslint/prefer-const", 2, "size", True),
    ]
    assert fixed(repo, run.violations[0]).startswith("SKY = 'é日🌊'; EMPTY = SKY is None\r\n")
    assert "'🌊'; const size = s.length; return" in fixed(repo, run.violations[3])
    assert (list(run.build_errors), run.ran) == (["broken.py", "web app/broken.js"], ("ruff", "eslint"))


@pytest.mark.parametrize("paths", [None, ["a.py", "-x.py", "@y.py", "old/b.py", "notes.txt"]])
def test_ruff_keeps_the_projects_exclusions_and_writes_nothing(repo, paths, monkeypatch):
    sources = dict.fromkeys(["a.py", "-x.py", "@y.py", "old/b.py", "notes.txt"], "import os\n")
    repo.commit(sources | {"ruff.toml": "fix = true\nfix-only = true\nexclude = ['old']\nlint.select = ['F']\n"})
    monkeypatch.setenv("RUFF_OUTPUT_FILE", "report.txt")
    assert [v.file for v in lint(repo, "ruff", paths=paths).violations] == ["-x.py", "@y.py", "a.py"]
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_eslint_in_a_directory_keeps_its_cache_and_its_notices_are_no_violations(repo):
    config = "export default [{ ignores: ['old.js'] }, { rules: { 'no-var': 'error' } }]\n"
    repo.commit({"web/eslint.config.mjs": config, "web/.eslintcache": "[]", "web/old.js": "var a\n", "b.js": "var b\n"})
    repo.commit({"web/a.js": "// eslint-disable-next-line no-var\nlet a\nvar b\n"})
    run = lint(repo, {"name": "eslint", "directory": "web/"}, paths=["web/a.js", "web/old.js", "b.js"])
    assert [(v.file, v.rule_id) for v in run.violations] == [("web/a.js", "eslint/no-var")]
    assert [v.rule_id for v in run.unfiltered] == ["eslint/notice", "eslint/no-var"]
    assert repo.git("status", "--porcelain") == ""


def test_a_notebooks_finding_has_no_place_and_no_fix(repo):
    cell = '{"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": null, "source": "import os"}'
    repo.write({"a.ipynb": f'{{"cells": [{cell}], "metadata": {{}}, "nbformat": 4, "nbformat_minor": 4}}'})
    assert [(v.file, v.line, v.edits) for v in lint(repo, "ruff").violations] == [("a.ipynb", None, ())]


def test_the_projects_own_copy_comes_before_the_path(repo):
    repo.write({"a.py": "", ".venv/bin/ruff": "#!/bin/sh\necho own copy >&2; exit 2\n"})
    (repo.root / ".venv/bin/ruff").chmod(0o755)
    with pytest.raises(LinterError, match="own copy"):
        lint(repo, "ruff")


def test_broken_settings_are_an_error_in_the_linters_words(repo):
    repo.write({"a.py": "", "ruff.toml": "no-such-option = 1\n"})
    with pytest.raises(LinterError, match="unknown field `no-such-option`"):
        lint(repo, "ruff")


@pytest.mark.parametrize(("workspace", "remedy"), [("missing", "npm ci"), (".", "Add /host")])
def test_a_missing_preset_names_the_remedy(repo, monkeypatch, workspace, remedy):
    repo.write({"a.js": ""})
    monkeypatch.setattr("healbot.detectors.linters.execute._CONTAINER_WORKSPACE", repo.root / workspace)
    monkeypatch.setattr("healbot.detectors.linters.linter.ConfiguredLinter.program", None)
    with pytest.raises(LinterError, match=remedy):
        lint(repo, "oxlint")
