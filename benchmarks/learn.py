"""`healbot learn` on the last 2,000 commits of a real repository, beside `git log -p` on the same commits.

HEALBOT_BENCHMARK_REPO names a local clone. Only its objects are read: nothing is checked out, built or run.
"""

import json
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import HEALBOT, measure, report

_VARIABLE = "HEALBOT_BENCHMARK_REPO"
_COMMITS = 2000
# Code that most projects have and change, so that the replay aligns trees and tries templates as well as scanning.
_PATTERNS = {
    "**/*.{js,jsx,ts,tsx}": (r"\bvar ", r"\.hasOwnProperty\b", r"\.indexOf\(", r"\bconsole\.log\(", r"\.length - 1\]"),
    "**/*.py": (r"\.format\(", r"\bself\.assert\w+\(", r"\bprint\(", r"\bos\.path\."),
    "**/*.go": (r"\bioutil\.", r"\binterface\{\}", r"\berrors\.New\(", r"\bfmt\.Print"),
    "**/*.rs": (r"\.unwrap\(\)", r"\.to_string\(\)", r"\bprintln!\("),
    "**/*.java": (r"\bassertEquals\(", r"\bSystem\.out\."),
}


def run(contracts: Path) -> None:
    source = os.environ.get(_VARIABLE)
    if not source:
        report("skipped", f"set {_VARIABLE} to a clone with at least {_COMMITS:,} commits")
        return
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        subprocess.run(["git", "clone", "--quiet", "--shared", "--no-checkout", source, root], check=True)
        _add_contracts(root, contracts)
        listed = ["git", "rev-list", f"--skip={_COMMITS}", "--max-count=1", "HEAD"]
        since = subprocess.check_output(listed, cwd=root, text=True).strip()
        _replay(root, since)


def _add_contracts(root: Path, contracts: Path) -> None:
    folder = shutil.copytree(contracts, root / "docs/contracts")
    pairs = [(scope, pattern) for scope, patterns in _PATTERNS.items() for pattern in patterns]
    rules = [
        {
            "id": f"BENCH-{number}",
            "scope": [scope],
            "forbidden_patterns": [{"pattern": f"/{pattern}/", "message": "No"}],
        }
        for number, (scope, pattern) in enumerate(pairs, 1)
    ]
    (folder / "benchmark.yml").write_text(json.dumps({"rules": {"non_negotiable": rules}}))


def _replay(root: Path, since: str) -> None:
    command = [*HEALBOT, "learn", "--format", "json", *(["--since", since] if since else [])]
    ours, again = measure(command, root, [0]), measure(command, root, [0])
    theirs = measure(["git", "log", "--patch", f"--output={os.devnull}", f"{since}.." if since else "HEAD"], root, [0])
    first, second = json.loads(ours.output), json.loads(again.output)
    found = f"{first['commits']:,} commits, {first['fixes']:,} fixes, {len(first['patterns'])} patterns"
    report("history", found, f"at least {_COMMITS:,} commits", first["commits"] >= _COMMITS)
    report("git log -p", f"{theirs.seconds:.1f} s, {theirs.cpu_seconds:.1f} s of CPU")
    report("healbot learn", f"{ours.seconds:.1f} s, {ours.cpu_seconds:.1f} s of CPU", "under 60 s", ours.seconds < 60)
    report("memory", f"{ours.peak_mib:.0f} MiB", "under 500 MiB", ours.peak_mib < 500)
    report("time against git log -p", f"{ours.seconds / theirs.seconds:.1f} times")
    report("a second run", f"{len(second['patterns'])} patterns changed", "none", not second["patterns"])
