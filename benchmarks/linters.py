"""`healbot heal` on 1,000 safe ruff fixes beside `ruff check --fix`, and `healbot learn` with ruff on a real history.

HEALBOT_BENCHMARK_PYTHON_REPO names a local clone of a Python project for the second. None of its code is run.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.measure import HEALBOT, commit_all, measure, report, typical

_VARIABLE = "HEALBOT_BENCHMARK_PYTHON_REPO"
_FILES, _TURNS, _COMMITS = 500, 3, 2000
_RUFF = shutil.which("ruff", path=Path(sys.executable).parent) or "ruff"
# Rules that most projects have broken and fixed, so that the replay has examples to work on.
_LEARNT_RULES = ["B", "C4", "E7", "F", "PTH", "RET", "SIM", "UP"]
_FUNCTION = '''

def label_{name}(order):
    """The text for an order's line of the receipt."""
    lines = [line for line in order.lines if line.count > {limit}]
    if not lines:
        return None
    return {label}
'''


def run(contracts: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        _heal(Path(name))
    if source := os.environ.get(_VARIABLE):
        with tempfile.TemporaryDirectory() as name:
            _learn(Path(name), source)
    else:
        report("learn skipped", f"set {_VARIABLE} to a clone with at least {_COMMITS:,} commits")


def _heal(root: Path) -> None:
    (root / "src").mkdir()
    for number in range(_FILES):
        labels = ['"Order {}".format(order.id)', 'f"No lines"', *["order.name"] * 6]
        functions = (_FUNCTION.format(name=index, limit=number, label=label) for index, label in enumerate(labels))
        (root / f"src/orders{number}.py").write_text('"""Labels."""\n' + "".join(functions))
    log = _set_up_ruff(root, ["F", "UP"])
    commit_all(root)
    turns, diffs = [], set()
    for _ in range(_TURNS):
        log.write_text("")
        for command in ([*HEALBOT, "heal", "--linters", "ruff", "--format", "json"], [_RUFF, "check", "--fix", "-n"]):
            turns.append(measure(command, root, [0]))
            diffs.add(subprocess.check_output(["git", "diff"], cwd=root))
            subprocess.run("git checkout -q . && git clean -qfd", shell=True, cwd=root, check=True)
    ours, theirs, runs = typical(turns[::2]), typical(turns[1::2]), len(log.read_text())
    fixed = sum(len(each["lines"]) for each in json.loads(ours.output)["results"] if each["outcome"] == "fixed")
    report("findings fixed", f"{fixed:,}", "all, as ruff fixes them", fixed == 2 * _FILES and len(diffs) == 1)
    report("healbot heal", ours.figures, "under 8 s", ours.seconds < 8)
    report("runs of ruff", str(runs), "at most 5", runs <= 5)
    report("ruff check --fix", f"{theirs.figures}; healbot takes {ours.seconds / theirs.seconds:.0f} times as long")


def _learn(root: Path, source: str) -> None:
    subprocess.run(["git", "clone", "--quiet", "--shared", source, root], check=True)
    log = _set_up_ruff(root, _LEARNT_RULES)
    listed = ["git", "rev-list", f"--skip={_COMMITS}", "--max-count=1", "HEAD"]
    since = subprocess.check_output(listed, cwd=root, text=True).strip()
    command = [*HEALBOT, "learn", "--linters", "ruff", "--format", "json", *(["--since", since] if since else [])]
    ours = measure(command, root, [0])
    theirs = measure(["git", "log", "--patch", f"--output={os.devnull}", f"{since}.." if since else "HEAD"], root, [0])
    summary = json.loads(ours.output)
    found = f"{summary['commits']:,} commits, {summary['fixes']:,} fixes, {len(log.read_text())} runs of ruff"
    report("history", found, f"at least {_COMMITS:,} commits", summary["commits"] >= _COMMITS)
    report("healbot learn", ours.figures, "under 120 s and 500 MiB", ours.seconds < 120 and ours.peak_mib < 500)
    report("git log -p", f"{theirs.figures}; healbot takes {ours.seconds / theirs.seconds:.0f} times as long")


def _set_up_ruff(root: Path, rules: list[str]) -> Path:
    """Gives the project a ruff of its own, which adds one character to the returned file each time that it runs."""
    log, program = root / ".venv/runs", root / ".venv/bin/ruff"
    program.parent.mkdir(parents=True)
    program.write_text(f'#!/bin/sh\nprintf . >> {shlex.quote(str(log))}\nexec {shlex.quote(_RUFF)} "$@"\n')
    program.chmod(0o755)
    (root / ".venv/.gitignore").write_text("*\n")
    (root / ".ruff.toml").write_text(f"lint.select = {json.dumps(rules)}\n")
    return log
