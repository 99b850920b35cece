"""The Action inside its image. `.ci/image-test` builds the image and runs this file; a plain pytest run skips it."""

import hashlib
import json
import os
import shlex
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

from healbot.demo.double import events
from tests.scenarios.usual import STORE, open_usual_pull
from tests.support.github import github  # noqa: F401

IMAGE = "healbot-test"
RUNNER_USER = 1001
NODE_MODULES = Path(__file__).parents[1] / "node/node_modules"
PROJECT = {
    ".gitignore": "node_modules\n",
    "package.json": '{"type": "module"}\n',
    # Python would import this in place of the standard module if the checkout were on its path.
    "json.py": "raise SystemExit('json.py of the checkout was imported')\n",
    "tests/contracts.test.js": """\
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

test.each([
  ['LOG-001', 'src/orders.ts', (text) => !text.includes('console.error(')],
  ['AUTH-001', 'src/routes/orders.ts', (text) => text.includes(', requireUser,')],
  ['PRICE-001', 'src/receipt.ts', (text) => !text.includes('.toFixed(2)')],
])('%s holds', (rule, file, holds) => {
  expect(execFileSync('git', ['ls-files', file], { encoding: 'utf8' }).trim()).toBe(file);
  expect(holds(readFileSync(file, 'utf8')), `${rule} is broken in ${file}`).toBe(true);
});
""",
}


@contextmanager
def container_command(options):
    """The command that runs the image's own entry point."""
    engine = shlex.split(os.environ["IMAGE_ENGINE"])
    if engine == ["docker"]:
        yield ["docker", "run", "--rm", "--network=host", "--workdir=/github/workspace", *options, IMAGE]
        return
    image = json.loads(subprocess.check_output([*engine, "inspect", "--type=image", IMAGE]))
    container = subprocess.check_output([*engine, "from", "--pull-never", IMAGE], text=True).strip()
    try:
        entry_point = image["OCIv1"]["config"]["Entrypoint"]
        yield [*engine, "run", "--workingdir=/github/workspace", *options, container, "--", *entry_point]
    finally:
        subprocess.run([*engine, "rm", container], check=True, stdout=subprocess.DEVNULL)


def run_in_image(step):
    options = [f"--volume={step.folder}:/github"]
    for name, value in step.env.items():
        if name != "PATH" and not name.startswith("GIT_"):
            options.append(f"--env={name}={value.replace(str(step.folder), '/github')}")
    with container_command(options) as command:
        done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300)
    return step.outcome(done.returncode, done.stdout)


def snapshot(folder):
    """The owner, mode and content of everything, .git included. vitest rewrites its own timings on each run."""

    def content(path):
        if path.is_symlink():
            return path.readlink()
        timings = path.name == "results.json" and ".vite" in path.parts
        return None if timings or path.is_dir() else hashlib.sha256(path.read_bytes()).hexdigest()

    found = {path: path.lstat() for path in [folder, *folder.rglob("*")]}
    return {str(path): (stat.st_uid, stat.st_gid, stat.st_mode, content(path)) for path, stat in found.items()}


def test_a_failed_runs_artifact_becomes_a_fix_a_comment_and_state(github):  # noqa: F811
    pull = open_usual_pull(github, PROJECT)
    github.commit({"README.md": "The base has moved on, so the merge commit is not the head.\n"})
    step = github.step(pull, artifact="contract-*", test_command="npx vitest run -t {rule} && echo {rule} >> ~/proved")
    shutil.copytree(NODE_MODULES, step.workspace / "node_modules", True, shutil.ignore_patterns("@octokit", ".vite*"))
    tests = subprocess.run(["node_modules/.bin/vitest", "run"], cwd=step.workspace, capture_output=True)
    assert tests.returncode == 1
    run = github.add_run(pull, {"contract-report": {"vitest.txt": tests.stdout + tests.stderr}})
    step.env["GITHUB_RUN_ID"] = str(run.id)
    assert (step.workspace / ".git/shallow").exists()
    assert (step.workspace / ".git/HEAD").read_text().strip() == events.pull_request(github, pull).sha
    subprocess.run(["chown", "-hR", f"{RUNNER_USER}:{RUNNER_USER}", step.folder], check=True)
    before = snapshot(step.workspace)

    outcome = run_in_image(step)

    assert outcome.status == 0, outcome.log
    assert (outcome.outputs["fixed"], outcome.outputs["escalated"]) == ("2", "1"), outcome.log
    assert sorted((step.folder / "home/proved").read_text().split()) == ["AUTH-001", "LOG-001"]
    [fix] = github.fix_pulls
    assert github.bare.resolve(f"{fix.head}~2") == pull.head_sha
    assert "logger.error(" in github.read(fix.head, "src/orders.ts")
    assert "'/orders', requireUser, createOrder" in github.read(fix.head, "src/routes/orders.ts")
    [comment] = pull.comments
    assert "PRICE-001" in comment.body
    assert json.loads(github.read("healbot/state", STORE))["patterns"][0]["success_count"] == 9
    assert (step.temp / outcome.outputs["patch-file"]).is_file()
    assert github.token not in outcome.log
    assert snapshot(step.workspace) == before
