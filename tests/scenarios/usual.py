"""The usual run, which is the demo's pull request: two fixes and one escalation."""

import json
from datetime import UTC, datetime

from healbot.demo.sample import sample

STATE = "healbot/state"
STORE = ".specflow/fix-patterns.json"
ISSUES = ".specflow/monitor/monitor_issues.json"
RESOLUTIONS = ".specflow/monitor/monitor_resolutions.jsonl"
LEDGER = ".specflow/monitor/healbot_ledger.json"
CONTRACT = "docs/contracts/shop.yml"
SETTINGS = ".specflow/healbot.yml"
FIX = "healbot/fix/pr-1"

SUGGESTING = {
    "docs/contracts/time.yml": """\
rules:
  non_negotiable:
    - id: TIME-001
      scope: ["src/**/*.ts"]
      behavior:
        forbidden_patterns:
          - {pattern: /Date\\.now/, message: Durations use the monotonic clock}
      auto_fix: {strategy: replace_with, find: Date.now, replace: performance.now, review: true}
"""
}


def files(push):
    return sample(push, datetime.now(UTC).date())


def mended():
    """The usual pull request's files, as a person would mend all three."""
    broken = files("feature")
    return files("fix-by-hand") | {
        "src/orders.ts": broken["src/orders.ts"].replace("console.error", "report"),
        "src/routes/orders.ts": broken["src/routes/orders.ts"].replace("', create", "', requireUser, create"),
    }


def report_of(*rules):
    return "".join(f"CONTRACT VIOLATION: {rule}\n" for rule in rules)


def open_usual_pull(github, project=None, head="feature", copies=1, fork=False):
    """`project` adds files to the default branch. `copies` repeats each violation in further files."""
    if not github.branches():
        github.commit(files("main") | (project or {}))
    changes = {
        path.replace(".ts", f"{number or ''}.ts"): text
        for path, text in files("feature").items()
        for number in range(copies)
    }
    return github.open_pull(changes, head=head, fork=fork)


def healed_pull(github, project=None, **inputs):
    pull = open_usual_pull(github, project)
    github.heal(pull, **inputs)
    return pull


def scores(github, branch=STATE):
    """Of the first pattern of each rule."""
    patterns = json.loads(github.read(branch, STORE))["patterns"]
    return {p["contract_rule"]: (p["confidence"], p["success_count"], p["failure_count"]) for p in reversed(patterns)}


def open_issues(github):
    """Whether each open condition carries a heal's id."""
    return {issue["condition"]: "heal_task_id" in issue for issue in json.loads(github.read(STATE, ISSUES))["issues"]}


def resolutions(github):
    """Whether each resolved condition is credited to a heal."""
    lines = (github.bare.ask("show", f"{STATE}:{RESOLUTIONS}") or "").splitlines()
    return {record["condition"]: "heal_task_id" in record for record in map(json.loads, lines)}


def ledger(github):
    return json.loads(github.read(STATE, LEDGER))
