"""`healbot heal` on logs of 200 MB, beside a Python loop that looks at each line of the same log."""

import itertools
import json
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from benchmarks.measure import HEALBOT, commit_all, measure, report

_BYTES = 200 * 10**6
_RULE = {"id": "BENCH-001", "scope": ["src/**"], "behavior": {"forbidden_patterns": [{"pattern": "/legacy/"}]}}
_FAILURE = "\n  ● BENCH-001 holds\n\n    Error: found in /home/runner/work/app/app/src/named.ts:1\n\nTests: 1 failed\n"
_PEER = "import sys; sum('BENCH-001' in line for line in open(sys.argv[1], encoding='utf-8'))"
_STAMP = "2026-03-04T05:06:07.{:07}Z "
# No line repeats, so that no cache flatters the figure.
_LOGS: dict[str, Callable[[int], str]] = {
    "build output": lambda n: f"{_STAMP.format(n)}npm http fetch GET 200 package-{n}.tgz {n % 900}ms (cache miss)\n",
    "passes that name rules": lambda n: (
        f"{_STAMP.format(n)}  \x1b[32m✓\x1b[39m BENCH-001 holds in src/f{n}.ts (2 ms)\n"
    ),
    "TAP passes": lambda n: (
        f"# Subtest: BENCH-001 case {n}\nok {n} - BENCH-001 case {n}\n  ---\n  duration_ms: 0.{n}\n  ...\n"
    ),
    "failures throughout": lambda n: (
        f"{_STAMP.format(n)}GET /orders/{n} 200 in {n % 900} ms\n" + (_FAILURE if n % 1000 == 0 else "")
    ),
}


def run(contracts: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        root, log = Path(name, "repo"), Path(name, "job.log")
        (root / "src").mkdir(parents=True)
        for file in ("named", "unnamed"):
            (root / f"src/{file}.ts").write_text("legacy()\n")
        (root / "bench.yml").write_text(json.dumps({"rules": {"non_negotiable": [_RULE]}}))
        commit_all(root)
        options = ("--dry-run", "--format", "json", "--contracts", contracts, "--contracts", "bench.yml")
        for label, line in _LOGS.items():
            _write(log, line)
            heal = measure([*HEALBOT, "heal", *options, "--report", log], root)
            peer = measure([sys.executable, "-c", _PEER, log], root)
            right = [each["file"] for each in json.loads(heal.output)["results"]] == ["src/named.ts"]
            figure = f"{heal.seconds:.1f} s ({heal.cpu_seconds:.1f} s of CPU), {heal.peak_mib:.0f} MiB"
            figure += f", {heal.seconds / peer.seconds:.1f} times the loop"
            met = right and heal.seconds < 15 and heal.peak_mib < 500
            report(label, figure, "read exactly, under 15 s and 500 MiB", met)


def _write(log: Path, line: Callable[[int], str]) -> None:
    numbers = itertools.count()
    with log.open("w", encoding="utf-8") as file:
        while file.tell() < _BYTES:
            file.write("".join(map(line, itertools.islice(numbers, 1000))))
        file.write(_FAILURE)
