"""Which function handles which GitHub event."""

from collections.abc import Callable

from healbot.action.context import GitHub
from healbot.action.events import branch, comment, merge_queue, pull_request, review, workflow_run
from healbot.action.events.request import Handled

HANDLERS: dict[str, Callable[[GitHub], Handled]] = {
    "pull_request": pull_request.handle,
    "pull_request_target": pull_request.handle,
    "pull_request_review": review.handle,
    "pull_request_review_comment": pull_request.refuse,
    "issue_comment": comment.handle,
    "workflow_run": workflow_run.handle,
    "merge_group": merge_queue.handle,
    "delete": branch.handle_deletion,
    **dict.fromkeys(branch.EVENTS, branch.handle),
}


def handle_event(github: GitHub) -> Handled:
    return HANDLERS.get(github.runner.event_name, branch.check_only)(github)
