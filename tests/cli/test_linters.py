"""`check`, `init` and `learn` in a project with linters and no contract."""

import json
from datetime import UTC, datetime
from xml.etree import ElementTree

import pytest
import yaml

from healbot.commands.check import check_tree
from healbot.commands.init import WORKFLOW_FILE, init_project
from healbot.commands.init_linters import find_linters
from healbot.commands.init_survey import read_workflows
from healbot.commands.learn import learn_from_history
from healbot.commands.lint import lint_contracts
from healbot.errors import HealbotError
from healbot.render.check import junit, sarif, text
from healbot.render.init_text import init_text
from healbot.repo.tree import working_tree
from healbot.settings import SETTINGS_FILE, Linter, Settings, load_settings
from tests.support.linters import PATH
from tests.support.repos import forbid

RUFF = Settings(linters=(Linter("ruff"),))
WARNS = "import warnings\n\nwarnings.warn(\n    'Old',\n{})\n"


@pytest.fixture(autouse=True)
def installed(monkeypatch):
    monkeypatch.setenv("PATH", PATH)


@pytest.fixture
def project(repo):
    repo.commit({"ruff.toml": "lint.select = ['F', 'B028', 'UP032']\n", "a.py": "import os\nsize = missing\n"})
    return repo


def test_check_shows_findings_and_build_errors_in_every_format(project):
    project.write({"b.py": "def f(:\n"})
    done = project.healbot("check", "--linters", "ruff", "--rule", "ruff/F821", "--format", "json")
    document = json.loads(done.stdout)
    assert [(each["rule_id"], each["kind"], each["line"]) for each in document["violations"]] == [
        ("ruff/F821", "linter", 2)
    ]
    assert (done.returncode, [each["file"] for each in document["build_errors"]]) == (1, ["b.py"])

    report = check_tree(working_tree(project.root), RUFF)
    assert text.render(report).endswith("2 violations of 2 rules (checked by ruff), with 1 build error.")
    suite = ElementTree.fromstring(junit.render(report))
    assert (suite.get("failures"), suite.get("errors")) == ("2", "1")
    [run] = json.loads(sarif.render(report))["runs"]
    assert [run["tool"]["driver"]["rules"][each["ruleIndex"]]["id"] for each in run["results"]] == [
        "ruff/F401",
        "ruff/F821",
    ]


def test_an_unknown_rule_is_an_error(project):
    project.rules(forbid("/x/"))
    with pytest.raises(HealbotError, match="Did you mean RULE-001"):
        check_tree(working_tree(project.root), RUFF, rule_ids=["RULE-01"])


def test_lint_finds_a_hint_that_is_for_no_linter(project):
    hint = {"strategy": "replace_with", "match": "print($A)", "rewrite": "repr($A)"}
    project.rules(*({"id": rule_id, "auto_fix": hint} for rule_id in ("ruff/T201", "ruf/T201", "T201")))
    report = lint_contracts(working_tree(project.root), load_settings({}, {}, b"linters: [Ruff]"))
    assert [(each.check, each.rule_id) for each in report.findings] == [
        ("unknown_linter", "ruf/T201"),
        ("unknown_linter", "T201"),
    ]


def test_a_flag_picks_linters_by_name_and_keeps_their_entries_in_the_file():
    settings = load_settings({"linters": "eslint, biome"}, {}, b"linters: [ruff, {name: eslint, directory: web}]")
    assert settings.linters == (Linter("eslint", directory="web"), Linter("biome"))


def test_init_writes_a_set_up_that_installs_the_linter(project):
    shown = init_text(init_project(project.root, Settings(), (), "acme/healbot@v1"))

    assert load_settings({}, {}, project.read(SETTINGS_FILE).encode()).linters == RUFF.linters
    _, install, heal = yaml.safe_load(project.read(WORKFLOW_FILE))["jobs"]["heal"]["steps"]
    assert install["run"].startswith("pipx install ruff==0.")
    assert heal == {"uses": "acme/healbot/host@v1"}
    assert "1  apply your hint or the linter's safe fix" in shown


def test_init_does_not_stop_the_contracts_with_a_linter_that_fails(project):
    project.rules(forbid("/x/", scope="*.py"))
    project.write({"ruff.toml": "no-such-option = 1\n"})

    shown = init_text(init_project(project.root, Settings(), ()))

    assert load_settings({}, {}, project.read(SETTINGS_FILE).encode()).linters == ()
    assert "no-such-option" in shown


def test_init_does_not_stop_a_working_linter_with_one_that_fails(project):
    project.write({"tools/eslint.config.js": "throw new Error('no plugin')\n", "tools/a.js": ""})

    shown = init_text(init_project(project.root, Settings(), ()))

    assert load_settings({}, {}, project.read(SETTINGS_FILE).encode()).linters == RUFF.linters
    assert "Once eslint runs" in shown


def test_linters_are_found_by_their_settings_and_by_ci(repo):
    empty = ["web/eslint.config.js", "web/app/eslint.config.js", "examples/a/biome.json", ".golangci.yml", "api/go.mod"]
    repo.write(dict.fromkeys([*empty, "Cargo.toml", "crates/a/Cargo.toml"], "") | {"pyproject.toml": "[tool.black]\n"})
    repo.write({".github/workflows/ci.yml": "on: push\njobs: {a: {steps: [{run: cargo clippy}]}}\n"})
    tree = working_tree(repo.root)
    found = [(each.name, each.directory) for each in find_linters(tree, read_workflows(tree)[0])]
    assert found == [("eslint", "web"), ("golangci-lint", "api"), ("clippy", ".")]


def test_learn_lints_a_history_in_one_run_outside_the_checkout(project, tmp_path):
    project.commit({"w.py": WARNS.format(""), "quiet.py": "size = missing\n", "safe.py": "a = '{}'.format(__name__)\n"})
    project.commit({"w.py": WARNS.format("    stacklevel=3,\n")})
    project.commit({"quiet.py": "size = missing  # noqa\n", "safe.py": "a = f'{__name__}'\n"})
    project.commit({"a.py": "def f(:\n"})
    project.write({"w.py": "unsaved = 1\n"})
    command = f"pwd >> {tmp_path}/runs; ruff check --output-format json {{files}}"
    settings = Settings(linters=(Linter("ruff", command, files="*.py"),))

    learn_from_history(project.root, settings, None, datetime.now(UTC), lambda *_: None)

    patterns = project.json(".specflow/fix-patterns.json")["patterns"]
    [pattern] = [each for each in patterns if each["fix_strategy"] != "linter_fix"]
    assert (pattern["contract_rule"], pattern["violation_signature"]) == ("ruff/B028", "ruff/B028")
    [folder] = (tmp_path / "runs").read_text().splitlines()
    assert not folder.startswith(str(project.root))
    assert project.git("status", "--porcelain", "--ignored").split() == ["M", "w.py", "??", ".specflow/"]
