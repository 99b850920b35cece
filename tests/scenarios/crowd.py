"""Many runs at once, each on a pull request of its own."""

import json
from concurrent.futures import ThreadPoolExecutor

from tests.scenarios.usual import CONTRACT, ISSUES, STATE, STORE, files, open_usual_pull

# With a hint, every run also tries to create the same new pattern.
HINT = """{strategy: wrap_with, wrap_pattern: requireUser, import_line: "import { requireUser } from '@/lib/auth';"}"""


def check_crowd(github, size):
    """Raises AssertionError unless every run delivered, and was counted exactly once."""
    contract = files("main")[CONTRACT].replace("    - id: PRICE-001", f"      auto_fix: {HINT}\n    - id: PRICE-001")
    pulls = [open_usual_pull(github, {CONTRACT: contract}, head=f"feature-{number}") for number in range(size)]
    steps = [github.step(pull) for pull in pulls]
    with ThreadPoolExecutor(size) as pool:
        outcomes = list(pool.map(lambda step: step.run(), steps))

    for outcome in outcomes:
        assert outcome.status == 0, outcome.log
    assert sorted(fix.base for fix in github.fix_pulls) == sorted(pull.head for pull in pulls)
    assert [len(pull.comments) for pull in pulls] == [1] * size
    counts = {
        pattern["contract_rule"]: (pattern["applied_count"], pattern["success_count"])
        for pattern in json.loads(github.read(STATE, STORE))["patterns"]
    }
    assert counts == {"LOG-001": (8 + size, 8 + size), "AUTH-001": (size, size)}, counts
    conditions = [issue["condition"] for issue in json.loads(github.read(STATE, ISSUES))["issues"]]
    units = ("LOG-001:src/orders.ts", "AUTH-001:src/routes/orders.ts", "PRICE-001:src/receipt.ts")
    assert sorted(conditions) == sorted(f"pr-{pull.number}:{unit}" for pull in pulls for unit in units)
    assert len(github.subjects(STATE)) == size
