"""Situations in which a run writes to GitHub. Each sets the double up, and returns the run's event and inputs."""

from healbot.demo.double import events
from tests.scenarios.usual import files, open_usual_pull

SUGGESTING_CONTRACT = """\
rules:
  non_negotiable:
    - id: TIME-001
      scope: ["src/**/*.ts"]
      behavior:
        forbidden_patterns:
          - {pattern: /Date\\.now/, message: Durations use the monotonic clock}
      auto_fix: {strategy: replace_with, find: Date.now, replace: performance.now, review: true}
"""


def healed_pull(github):
    pull = open_usual_pull(github)
    outcome = github.run(pull)
    assert outcome.status == 0, outcome.log
    return pull


def first_run(github):
    """An artifact leads to two fixes, a suggestion and an escalation."""
    pull = open_usual_pull(github, {"docs/contracts/time.yml": SUGGESTING_CONTRACT})
    github.commit({"src/timer.ts": "export const started = Date.now();\n"}, pull)
    report = "".join(f"CONTRACT VIOLATION: {rule}-001\n" for rule in ("LOG", "AUTH", "PRICE", "TIME"))
    run = github.add_run(pull, {"report": {"report.txt": report}})
    return events.workflow_run(github, run), {"reviewers": "maintainer"}


def signed_commits(github):
    return events.pull_request(github, open_usual_pull(github)), {"sign_commits": "true"}


def new_commit(github):
    """A person fixes the escalation, so the fix branch moves, the comment changes and a pattern is learnt."""
    pull = healed_pull(github)
    github.commit(files("fix-by-hand"), pull)
    return events.pull_request(github, pull), {}


def refusal(github):
    healed_pull(github)
    github.close(github.fix_pulls[0])
    return events.pull_request(github, github.fix_pulls[0]), {}


def approval(github):
    healed_pull(github)
    [fix] = github.fix_pulls
    return events.pull_request_review(github, fix, github.review(fix)), {"merge_on_approval": "true"}


def parent_merged(github):
    pull = healed_pull(github)
    github.merge(pull, delete_branch=True)
    return events.pull_request(github, pull), {}


def nightly(github):
    github.commit(files("main") | files("feature"))
    return events.on_branch(github, "schedule"), {}


STORIES = (first_run, signed_commits, new_commit, refusal, approval, parent_merged, nightly)
