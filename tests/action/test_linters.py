"""The real ruff, on pull requests."""

import json

import pytest

from healbot.demo.double import events
from tests.scenarios.usual import SETTINGS, STATE
from tests.support.linters import PATH

UNUSED = "import os\n\nsize = 1\n"


@pytest.fixture(autouse=True)
def project(github, monkeypatch):
    monkeypatch.setenv("PATH", PATH)
    github.commit(
        {SETTINGS: "linters: [ruff]\n", "ruff.toml": "lint.select = ['F', 'B028']\n", "old.py": "import re\n"}
    )


def conditions(github):
    issues = json.loads(github.read(STATE, ".specflow/monitor/monitor_issues.json"))["issues"]
    return [issue["condition"] for issue in issues]


def test_a_failed_lint_job_leads_to_a_fix_of_the_new_findings_only(github):
    pull = github.open_pull({"a.py": UNUSED}, head="size")

    github.heal(events.workflow_run(github, github.add_run(pull, {"lint": {"out.txt": "a.py:1:8: F401"}})))

    [fix] = github.fix_pulls
    assert (github.read(fix.head, "a.py"), github.read(fix.head, "old.py")) == ("\nsize = 1\n", "import re\n")
    assert "ruff/F401" in fix.body


def test_a_dry_run_lints_with_the_workspaces_own_copy_and_gives_it_no_token(github, tmp_path):
    step = github.step(github.open_pull({"a.py": UNUSED}, head="size"), dry_run="true")
    own = step.workspace / ".venv/bin/ruff"
    own.parent.mkdir(parents=True)
    own.write_text(f'#!/bin/sh\nenv > {tmp_path}/env\nexec ruff "$@"\n')
    own.chmod(0o755)

    outcome = step.run()

    assert "-import os" in outcome.summary
    assert github.token not in (tmp_path / "env").read_text()
    assert github.writes == []


def test_a_forks_linter_never_runs(github, tmp_path):
    github.commit({SETTINGS: f"linters: [{{name: house, command: touch {tmp_path}/ran}}]\n"})
    pull = github.open_pull({"a.py": UNUSED}, head="size", fork=True)

    outcome = github.heal(events.workflow_run(github, github.add_run(pull, {})))

    assert not (tmp_path / "ran").exists()
    assert "Not checked by house" in outcome.log


def test_a_failing_linter_resolves_nothing_and_a_persons_fix_is_learnt(github):
    warns = "import warnings\n\nwarnings.warn('Old'{})\n"
    pull = github.open_pull({"a.py": warns.format("")}, head="warn")
    github.heal(pull)
    [condition] = conditions(github)
    assert "the linter's own comment" in pull.comments[0].body

    github.commit({"a.py": warns.format(", stacklevel=3"), ".ruff.toml": "no-such-option = 1\n"}, pull)
    outcome = github.run(pull)
    assert (outcome.status, "no-such-option" in outcome.log, conditions(github)) == (2, True, [condition])

    github.commit({".ruff.toml": "extend = 'ruff.toml'\n"}, pull)
    github.heal(pull)
    patterns = json.loads(github.read(STATE, ".specflow/fix-patterns.json"))["patterns"]
    [pattern] = [each for each in patterns if each["fix_strategy"] != "linter_fix"]
    assert (pattern["contract_rule"], conditions(github)) == ("ruff/B028", [])
    assert "stacklevel=3" in str(pattern["fix_template"])


def test_a_merge_is_recorded_by_a_job_that_lacks_the_linter(github):
    pull = github.open_pull({"a.py": "size = missing\n"}, head="size")
    github.heal(pull)
    github.merge(pull)
    step = github.step(pull)
    step.env["PATH"] = "/usr/bin:/bin"

    assert step.run().status == 0
    [condition] = conditions(github)
    assert "ruff/F821" in condition


def test_old_findings_are_cleaned_up_by_rule_and_commands_take_their_ids(github):
    github.grant_as_init()
    warns = "import warnings\n\nwarnings.warn('Old')\n"
    github.commit({SETTINGS: "linters: [ruff]\ngroup-by: rule\nmax-files: 5\n", "a.py": UNUSED, "w.py": warns})

    github.heal(events.on_branch(github, "schedule"))

    [fix] = github.fix_pulls
    assert (fix.title, github.changed(fix)) == ("fix(ruff/F401): apply ruff's fix", ["a.py", "old.py"])
    github.say(fix, "/healbot skip ruff/F401 old.py")
    assert github.changed(fix) == ["a.py"]
