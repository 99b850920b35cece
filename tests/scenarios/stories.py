"""Situations in which a run writes to GitHub. Each sets the double up, and returns the run's event and inputs."""

from healbot.demo.double import events
from healbot.demo.double.hub import MAINTAINER
from tests.scenarios.clean_up import old_code
from tests.scenarios.usual import SUGGESTING, files, healed_pull, open_usual_pull, report_of


def first_run(github):
    """An artifact leads to two fixes, a suggestion and an escalation."""
    github.permissions["actions"] = "read"  # which `init` adds for this event
    pull = _pull_with_suggestion(github)
    report = report_of("LOG-001", "AUTH-001", "PRICE-001", "TIME-001")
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


def apply_and_skip(github):
    pull = _pull_with_suggestion(github)
    github.heal(pull)
    return _command(github, pull, "/healbot apply\n/healbot skip LOG-001")


def retry(github):
    """Nothing has told healbot of the refusal yet."""
    healed_pull(github)
    github.close(github.fix_pulls[0])
    return _command(github, github.fix_pulls[0], "/healbot retry")


def wrong_command(github):
    return _command(github, healed_pull(github), "/healbot skip LOG-1")


def first_slices(github):
    github.commit(old_code(2, folders=3, files_each=1, settings="group-by: rule\nmax-files: 1\nmax-pull-requests: 2\n"))
    return events.on_branch(github, "schedule"), {}


def slices_ended(github):
    """One slice is refused and one merged, so two more open."""
    github.heal(first_slices(github)[0])
    refused, merged = github.fix_pulls
    github.close(refused)
    github.merge(merged, squash=True)
    return events.pull_request(github, merged), {}


def _pull_with_suggestion(github):
    pull = open_usual_pull(github, SUGGESTING)
    github.commit({"src/timer.ts": "export const started = Date.now();\n"}, pull)
    return pull


def _command(github, thread, text):
    return events.issue_comment(github, thread, github.comment(thread, text, MAINTAINER)), {}


STORIES = (
    *(first_run, signed_commits, new_commit, refusal, approval, parent_merged, nightly),
    *(apply_and_skip, retry, wrong_command, first_slices, slices_ended),
)
