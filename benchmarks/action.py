"""The Action against the GitHub double: a usual run, one with 100 times the violations, and 50 runs at once."""

import statistics
import tempfile
import time
from pathlib import Path

from benchmarks.measure import report

CROWD = 50
REPEATS = 5


def run(_contracts: Path) -> None:
    # The double's helpers import pytest, which would add to the other benchmarks' memory figures.
    from tests.scenarios.crowd import check_crowd
    from tests.support.github import serving

    seconds, peer, calls = map(statistics.median, zip(*(_one_run(1) for _ in range(REPEATS)), strict=True))
    report("2 fixes, 1 escalation", f"{seconds:.2f} s, {seconds / peer:.1f} times a local heal", "5 s", seconds <= 5)
    report("its API calls", str(calls), "15 at most", calls <= 15)
    seconds, _, more = _one_run(100)
    report("300 violations", f"{seconds:.2f} s, {more} API calls", "no more calls", more <= calls)
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as github:
        started = time.perf_counter()
        check_crowd(github, CROWD)
        report(f"{CROWD} runs at once", f"{time.perf_counter() - started:.0f} s, {len(github.fix_pulls)} fixes, exact")


def _one_run(copies: int) -> tuple[float, float, int]:
    """Seconds for the Action and for `healbot heal` on the same code, and the Action's API calls."""
    from tests.scenarios.usual import open_usual_pull
    from tests.support.github import serving

    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as github:
        step, times = github.step(open_usual_pull(github, copies=copies)), []
        for command in ("action", "heal"):
            started = time.perf_counter()
            outcome = step.run(command)
            times.append(time.perf_counter() - started)
            if f"{2 * copies} fixed" not in outcome.log:
                raise RuntimeError(outcome.log)
        return times[0], times[1], len(github.calls)
