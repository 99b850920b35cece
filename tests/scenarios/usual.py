"""The usual run, which is the demo's pull request: two fixes and one escalation."""

from datetime import UTC, datetime

from healbot.demo.sample import sample

STATE = "healbot/state"
STORE = ".specflow/fix-patterns.json"
ISSUES = ".specflow/monitor/monitor_issues.json"


def files(push):
    return sample(push, datetime.now(UTC).date())


def open_usual_pull(github, project=None, head="feature", copies=1):
    """`project` adds files to the default branch. `copies` repeats each violation in further files."""
    if not github.branches():
        github.commit(files("main") | (project or {}))
    changes = {
        path.replace(".ts", f"{number or ''}.ts"): text
        for path, text in files("feature").items()
        for number in range(copies)
    }
    return github.open_pull(changes, head=head)
