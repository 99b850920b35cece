"""Each route of `healbot serve` over HTTP with 100,000 resolutions, against a plain parse of the log."""

import json
import re
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

import httpx

from benchmarks.measure import HEALBOT, report
from healbot.monitor.documents import stamp
from healbot.settings import Settings
from healbot.state.files import state_paths

RECORDS = 100_000
OPEN_ISSUES = 1_000
ROUTES = ("api/agent/monitor-issues", "api/agent/effectiveness", "")
PATHS = state_paths(Settings())


def run(_contracts: Path) -> None:
    # In the second, every record counts towards every figure.
    for days in (365, 30):
        report("state", f"{RECORDS:,} resolutions in {days} days, {OPEN_ISSUES:,} open issues")
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(["git", "init", "-q"], cwd=folder, check=True)
            _write_state(Path(folder), days)
            _time_routes(Path(folder))


def _write_state(root: Path, days: int) -> None:
    """Resolutions spread over `days`, with the ledger entries that healbot would have kept for them."""
    now, lines, tasks = datetime.now(UTC), [], {}
    for number in range(RECORDS):
        condition = f"pr-{number // 5}:RULE-{number % 300:03}:src/module{number % 97}/file{number}.ts"
        age, healed = timedelta(days * (1 - number / RECORDS)), number % 3 > 0
        credit = {"heal_task_id": f"heal-{number:08x}"} if healed else {}
        lines.append(json.dumps({"condition": condition, "resolved_at": stamp(now - age)} | credit))
        if age.days < 90:
            work = {"tried": True, "fixed": True} if healed else {"escalated": True}
            tasks[f"{number:012x}"] = {"condition": condition, "closed_at": stamp(now - age), "hours": 2.5} | work
    issue = {"severity": "high", "priority": 1, "message": "Use the logger", "created_at": stamp(now)}
    issues = [issue | {"id": str(n), "condition": f"branch-main:RULE-001:src/file{n}.ts"} for n in range(OPEN_ISSUES)]
    (root / PATHS.log).parent.mkdir(parents=True)
    (root / PATHS.log).write_text("\n".join(lines) + "\n")
    (root / PATHS.issues).write_text(json.dumps({"issues": issues, "last_check": stamp(now)}, indent=2))
    (root / PATHS.ledger).write_text(json.dumps({"version": 1, "tasks": tasks}, indent=2))


def _median_seconds(work: Callable[[], object]) -> float:
    times = []
    for _ in range(5):
        started = time.perf_counter()
        work()
        times.append(time.perf_counter() - started)
    return statistics.median(times)


def _time_routes(root: Path) -> None:
    log = root / PATHS.log
    peer = _median_seconds(lambda: [json.loads(line) for line in log.read_text().splitlines()])
    report("json.loads on each line", f"{peer:.2f} s")
    with subprocess.Popen([*HEALBOT, "serve", "--port", "0"], cwd=root, stdout=subprocess.PIPE, text=True) as server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())[0]
            with httpx.Client(base_url=address, trust_env=False, timeout=60) as client:
                for route in ROUTES:
                    seconds = _median_seconds(lambda route=route: client.get(route).raise_for_status())
                    report(f"/{route}", f"{seconds:.2f} s, {seconds / peer:.1f} times that", "under 1 s", seconds < 1)
        finally:
            server.terminate()
