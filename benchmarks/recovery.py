"""Every fault at every API call, and a kill at every write, in each story: `python -m benchmarks.recovery [STORY...]`.

It takes many minutes, so it is not part of `python -m benchmarks`.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial

from benchmarks import measure
from tests.scenarios import recovery, stories
from tests.support import faults

FAULTS = (faults.server_error, faults.error_after_effect, faults.rate_limit, faults.dropped)


def sweep(story) -> None:
    clean = recovery.clean_run(story)
    exposed = [index for index, request in enumerate(clean.requests) if request.kind != "git" or request.writes]
    cases = [(fault, index) for index in exposed for fault in FAULTS]
    cases += [(kill, index) for index in clean.writes for kill in recovery.KILLS]
    with ProcessPoolExecutor() as pool:
        passed = sum(pool.map(partial(_recovers, clean), cases))
    measure.report(story.__name__, f"{passed} of {len(cases)} end as a clean run", "all", passed == len(cases))


def _recovers(clean: recovery.CleanRun, case: tuple) -> bool:
    try:
        recovery.check_recovery(clean, *case)
    except AssertionError as error:
        print(error, file=sys.stderr)
        return False
    return True


if __name__ == "__main__":
    for each in stories.STORIES:
        if each.__name__ in sys.argv[1:] or not sys.argv[1:]:
            sweep(each)
    sys.exit(bool(measure.missed))
