"""Commands see the head and the edits, and the checkout is left as it was found."""

import os
import subprocess

from healbot.demo.double import events
from tests.scenarios.usual import FIX, STATE, open_usual_pull, report_of


def snapshot(folder):
    found = {path: path.lstat() for path in folder.rglob("*")}
    return {path: (s.st_uid, s.st_mode, path.is_file() and path.read_bytes()) for path, s in found.items()}


def test_a_command_sees_the_head_in_another_commits_checkout_and_leaves_no_trace(github):
    pull = open_usual_pull(github)
    github.commit({"later.txt": "Only the default branch has this.\n"})
    run = github.add_run(pull, {"report": {"out.txt": report_of("LOG-001")}})
    mess = "mkdir -p cache/deep; echo x > cache/deep/f; echo x >> src/lib/money.ts; rm -f notes.txt src/lib/auth.ts"
    test = "test ! -e later.txt && test -d node_modules && grep -q logger.error src/orders.ts"
    test += " && git config my.key && git ls-files"
    step = github.step(events.workflow_run(github, run), test_command=f"{mess}; {test}")
    step.env |= {"GIT_CONFIG_COUNT": "1", "GIT_CONFIG_KEY_0": "my.key", "GIT_CONFIG_VALUE_0": "kept"}
    step.env["GIT_DEFAULT_HASH"] = "sha256"  # as in git 3
    (step.workspace / "node_modules").mkdir()
    (step.workspace / "notes.txt").write_text("An earlier step wrote this.\n")
    hook = step.workspace / ".git/hooks/pre-push"
    hook.parent.mkdir()
    hook.write_text("#!/bin/sh\nexit 1\n")
    hook.chmod(0o755)
    if os.geteuid() == 0:
        subprocess.run(["chown", "-R", "1001:1001", step.workspace], check=True)
    before = snapshot(step.workspace)

    outcome = step.run()

    assert (outcome.status, outcome.outputs["fixed"]) == (0, "1"), outcome.log
    assert "test-command failed before the fix, and passes with it" in github.fix_pulls[0].body
    assert snapshot(step.workspace) == before


def test_a_sparse_checkout_still_saves_state_and_deletes_nothing(github):
    step = github.step(open_usual_pull(github))
    subprocess.run(["git", "sparse-checkout", "set", "src/routes"], cwd=step.workspace, check=True)

    assert step.run().status == 0
    changes = github.bare.git("diff", "--name-status", "feature", FIX).split()
    assert changes == ["M", "src/orders.ts", "M", "src/routes/orders.ts"]
    assert STATE in github.branches()


def test_only_a_command_needs_a_checkout(github, tmp_path):
    pull = open_usual_pull(github)
    with_command, without = github.step(pull, verify_command="true"), github.step(pull)
    for step in (with_command, without):
        step.env |= {"GITHUB_WORKSPACE": str(tmp_path / "nothing"), "RUNNER_TEMP": str(tmp_path / "unmounted")}
        step.env["TMPDIR"] = str(step.temp)

    assert "Add actions/checkout" in with_command.run().log
    assert "RUNNER_TEMP is missing" in without.run().log
    assert len(github.fix_pulls) == 1


def test_a_contract_test_that_only_the_base_has_still_proves_the_fix(github):
    pull = open_usual_pull(github)
    github.commit({"tests/contracts.sh": "test $1 != LOG-001 || ! grep -q console.error src/orders.ts\n"})

    assert github.heal(pull, test_command="sh tests/contracts.sh {rule}").outputs["fixed"] == "2"


def test_a_command_cannot_write_to_the_steps_outputs_or_summary(github):
    command = 'echo planted=1 | tee -a "$GITHUB_OUTPUT" "$GITHUB_STEP_SUMMARY"'

    outcome = github.run(open_usual_pull(github), verify_command=command)

    assert outcome.outputs["fixed"] == "2"
    assert "planted" not in [*outcome.outputs, *outcome.summary.replace("=", " ").split()]
