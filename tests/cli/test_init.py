import shutil
import subprocess
import sys
from dataclasses import replace
from pathlib import Path

import pytest
import yaml

from healbot.commands.init import WORKFLOW_FILE, init_project
from healbot.commands.init_packs import load_packs, pack_names
from healbot.commands.lint import lint_contracts
from healbot.contracts.dialects import read_contract
from healbot.contracts.scope import in_scope
from healbot.errors import HealbotError
from healbot.render.init_text import init_text
from healbot.repo.tree import working_tree
from healbot.settings import SETTINGS_FILE, Settings, load_settings
from tests.support.repos import Repo, forbid
from tests.support.rules import BROKEN, BUFFER

ROOT = Path(__file__).parents[2]
CI = ".github/workflows/ci.yml"


def ci(command, name="CI", on="[push, pull_request]", key="run"):
    return f"name: {name}\non: {on}\njobs:\n  test:\n    runs-on: ubuntu-latest\n    steps:\n      - {key}: {command}\n"


def init(repo, *packs):
    return init_text(init_project(repo.root, Settings(), packs, "PUT_OWNER_HERE/healbot@v1"))


def saved_settings(repo):
    return load_settings({}, {}, repo.read(SETTINGS_FILE).encode())


def workflow(repo):
    return yaml.load(repo.read(WORKFLOW_FILE), yaml.BaseLoader)


@pytest.fixture
def project(repo):
    repo.rules(BUFFER)
    repo.write({"src/a.js": BROKEN})
    return repo


def test_a_pack_and_then_heal_reach_a_fix(repo):
    repo.commit({"src/app.js": "export function run() {\n  debugger;\n  return 1;\n}\n"})
    done = repo.healbot("init", "--pack", "web", "--pack", "Security", cwd="src")
    assert done.returncode == 0, done.stderr
    assert "(src/app.js:2)" in done.stdout
    assert "Allow GitHub Actions to create and approve pull requests" in done.stdout
    assert repo.healbot("heal").returncode == 0
    assert repo.read("src/app.js") == "export function run() {\n  return 1;\n}\n"


@pytest.mark.parametrize(
    ("files", "packs", "message"),
    [
        ({}, (), "init --pack NAME"),
        ({"docs/contracts/a.yml": "rules: ["}, (), "healbot lint"),
        ({"docs/contracts/a.yml": "invariants: [{id: A-1}]"}, (), "no rule with a pattern"),
        ({}, ("web", "ruby"), "no pack named ruby"),
    ],
)
def test_with_no_usable_rule_nothing_is_written(repo, files, packs, message):
    repo.commit(files)
    with pytest.raises(HealbotError, match=message):
        init(repo, *packs)
    assert repo.git("status", "--porcelain") == ""


def test_nothing_is_overwritten_and_what_is_missing_is_said(project):
    mine = {SETTINGS_FILE: "# mine\n", WORKFLOW_FILE: ci("make"), "docs/contracts/web.yml": "# mine\n"}
    project.commit(mine | {CI: ci("npx specflow-cli enforce")})
    text = init(project, "web")
    assert project.git("status", "--porcelain") == ""
    for words in ("Add `matching: line`", "exists and does not run healbot", "web.yml differs from healbot's pack"):
        assert words in text


def test_a_second_run_changes_nothing(project):
    init(project, "tests")
    project.commit()
    text = init(project, "tests")
    assert project.git("status", "--porcelain") == ""
    assert "already runs healbot" in text
    assert "differs" not in text


def test_a_fresh_set_up_lints_clean_and_says_what_it_left_out(repo):
    repo.commit({"app/main.py": "x = 1\n"})
    text = init(repo, "security", "web")
    assert "since no file here is in their scope: SECURITY-BUFFER-FROM" in text
    assert "SECURITY-YAML-LOAD" not in text
    report = lint_contracts(working_tree(repo.root), Settings())
    assert report.scanned
    assert report.findings == ()


@pytest.mark.parametrize("path", ["a.js", "a.ts", "a.tsx", "a.test.js", "a.html", "a.py", "test_a.py", "a.go"])
def test_a_fitted_pack_loses_only_its_idle_rules(path):
    for pack in load_packs(pack_names(), [path]).values():
        whole, fitted = (read_contract("a.yml", text.encode()) for text in (pack.whole, pack.fitted))
        assert fitted.problems == ()
        live = [
            replace(rule, forbidden=tuple(each for each in rule.forbidden if in_scope(each.scope or rule.scope, path)))
            for rule in whole.rules
            if rule.id not in pack.idle
        ]
        assert repr(list(fitted.rules)) == repr(live)


def test_a_pattern_for_javascript_alone_is_no_mistake_in_a_typescript_project(repo):
    repo.write({"src/a.ts": ""})
    init(repo, "web")
    assert lint_contracts(working_tree(repo.root), Settings()).findings == ()


def test_a_repository_with_no_code_yet_gets_the_whole_pack_and_no_workflow(repo):
    text = init(repo, "web")
    assert "Nothing is checked" in text
    assert "No standing violations" not in text
    assert not (repo.root / WORKFLOW_FILE).exists()
    assert repo.healbot("check").stdout.startswith("Nothing was checked")
    assert repo.read("docs/contracts/web.yml") == load_packs(["web"], [])["web"].whole


def test_the_preview_counts_violations_and_idle_rules(repo):
    repo.rules(BUFFER, forbid("/x/", scope="gone/**"))
    repo.write({"src/a.js": BROKEN * 2})
    text = init(repo)
    for words in ("2 rules to scan for", "1 rule with no file in scope", "2  NODE-001  Use Buffer.from (src/a.js:1)"):
        assert words in text


def test_contracts_in_an_unusual_folder_are_found_but_samples_are_not(project):
    contract = project.read("docs/contracts/feature.yml")
    moved = {"api/contracts/a.yml": contract, "examples/contracts/a.yml": contract}
    project.write({"docs/contracts/feature.yml": None} | moved)
    init(project, "web")
    assert saved_settings(project).contracts == ("api/contracts",)
    assert (project.root / "api/contracts/web.yml").is_file()


@pytest.mark.parametrize(
    ("command", "matching"),
    [("npx specflow-cli@1 enforce .", "line"), ("npm run rules", "line"), ("npx jest contracts", "file")],
)
def test_matching_follows_the_tool_that_ci_runs(project, command, matching):
    project.write({CI: ci(command), "package.json": '{"scripts": {"rules": "specflow enforce"}}'})
    init(project)
    assert saved_settings(project).matching == matching


@pytest.mark.parametrize(
    ("existing", "events"),
    [
        (ci("npx jest tests/contracts"), {"workflow_run", "pull_request"}),
        (ci("npx jest tests/contracts", on="push"), {"pull_request"}),
        (ci("npm test"), {"pull_request"}),
        ("on: [", {"pull_request"}),
    ],
)
def test_it_follows_a_workflow_only_if_that_checks_contracts_on_pull_requests(project, existing, events):
    project.write({CI: existing})
    init(project)
    assert set(workflow(project)["on"]) == events | {"issue_comment", "schedule", "workflow_dispatch"}


def test_a_push_that_starts_ci_twice_is_healed_once(project):
    project.write({CI: ci("pytest tests/contracts", name="'C++ [fast]'")})
    init(project)
    written = workflow(project)
    assert written["on"]["workflow_run"]["workflows"] == [r"C\+\+ \[fast\]"]
    assert written["on"]["pull_request"]["types"] == ["closed"]
    assert written["jobs"]["heal"]["if"] == "github.event.workflow_run.event == 'pull_request'"


def test_no_workflow_is_added_beside_one_that_heals(project):
    project.write({CI: ci("PUT_OWNER_HERE/healbot/host@v1", key="uses")})
    assert "ci.yml already runs healbot" in init(project)
    assert not (project.root / WORKFLOW_FILE).exists()


@pytest.fixture(scope="module", params=["make", "npx vitest run contracts"], ids=["alone", "after CI"])
def initialised(request, tmp_path_factory):
    repo = Repo(tmp_path_factory.mktemp("init"))
    repo.rules(BUFFER)
    repo.write({CI: ci(request.param), "src/a.js": ""})
    init(repo)
    return repo


def test_the_workflow_has_least_permissions(initialised):
    written = workflow(initialised)
    writes = {"contents": "write", "pull-requests": "write", "issues": "write"}
    reads = {"actions": "read"} if "workflow_run" in written["on"] else {}
    assert written["permissions"] == {}
    assert [job["permissions"] for job in written["jobs"].values()] == [reads | writes, writes]


def test_the_workflow_passes_zizmor(initialised):
    zizmor = Path(sys.executable).with_name("zizmor")
    options = ("-q", "--offline", "--strict-collection", "--config", ROOT / ".github/zizmor.yml")
    done = subprocess.run([zizmor, *options, initialised.root / WORKFLOW_FILE], capture_output=True, check=False)
    assert done.returncode == 0, done.stdout


def test_the_workflow_passes_actionlint_with_the_actions_real_inputs(initialised, tmp_path):
    actionlint = shutil.which("actionlint") or shutil.which("actionlint", path=ROOT / ".tools/bin")
    if not actionlint:
        pytest.skip("actionlint is not installed; .ci/run installs it")
    copy = Repo(tmp_path)
    copy.write({name: (ROOT / name).read_bytes() for name in ("action.yml", "Dockerfile")})
    # actionlint knows the inputs of an action only if it is a local one.
    copy.write({WORKFLOW_FILE: initialised.read(WORKFLOW_FILE).replace("uses: PUT_OWNER_HERE/healbot@v1", "uses: ./")})
    done = subprocess.run([actionlint], cwd=tmp_path, capture_output=True, check=False)
    assert done.returncode == 0, done.stdout
