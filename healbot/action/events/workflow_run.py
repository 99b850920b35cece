"""Another workflow has finished. healbot heals the pull request or branch that it ran for."""

from healbot.action import places
from healbot.action.context import GitHub
from healbot.action.events import branch, merge_queue
from healbot.action.events.pull_request import refuse
from healbot.action.events.request import OWN_BRANCH, Handled, HealRequest
from healbot.forge.pulls import pulls_from


def handle(github: GitHub) -> Handled:
    run, ours = github.runner.payload.workflow_run or refuse(github), github.runner.repository
    if run.conclusion not in ("success", "failure", "timed_out") or not run.head_branch:
        return f"The run ended as {run.conclusion or 'unfinished'}, so there is nothing to read."
    source = run.head_repository.full_name if run.head_repository else ""
    is_ours = source.lower() == ours.lower()
    if is_ours and places.is_own_branch(run.head_branch):
        return OWN_BRANCH
    if is_ours and places.queue_base(run.head_branch):
        return merge_queue.IN_QUEUE
    on_branch = is_ours and run.event in branch.EVENTS
    if source and not (on_branch and run.head_branch == github.default_branch):
        # The event lists no pull request for a fork, and those that it does list need not be the run's.
        found = pulls_from(github.api, source, run.head_branch, "open")
        if pull := min(found, key=lambda pull: pull.head.sha != run.head_sha, default=None):
            return HealRequest(places.pull_place(pull, ours), run.head_sha)
    if on_branch:
        return HealRequest(places.branch_place(run.head_branch), run.head_sha)
    return "The run belongs to no open pull request, so there is nothing to heal."
