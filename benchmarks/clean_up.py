"""Clears 300 old violations of 6 rules by merging slices in a random order: `python -m benchmarks.clean_up [SEED]`."""

import statistics
import sys
import tempfile
from pathlib import Path

from benchmarks import measure
from tests.scenarios.clean_up import merge_all, old_code, tracking_issue
from tests.scenarios.usual import resolutions
from tests.support.github import serving


def clear(seed: int) -> None:
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as github:
        github.grant_as_init()
        github.commit(old_code(rules=6, folders=10, files_each=5))
        calls = merge_all(github, seed)  # raises on a conflict
        left = (github.bare.ask("grep", "old", "main", "--", "src") or "").splitlines()
        healed, merged = sum(resolutions(github).values()), sum(fix.merged for fix in github.fix_pulls)
        is_clear = (left, healed, tracking_issue(github).state) == ([], 300, "closed")
        measure.report("violations", f"{len(left)} left, {healed} credited to healbot", "all 300 cleared", is_clear)
        opened = len(github.fix_pulls)
        measure.report("slices", f"{merged} of {opened} merged, with no conflict", "all", merged == opened)
        figures = f"{statistics.median(calls):.0f} in the median, {max(calls)} at most"
        measure.report("API calls of a run", figures, "15 at most", max(calls) <= 15)


if __name__ == "__main__":
    clear(int(sys.argv[1]) if sys.argv[1:] else 0)
    sys.exit(bool(measure.missed))
