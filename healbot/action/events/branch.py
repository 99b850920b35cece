"""Events about a branch: a push, a scheduled or manual run, and a deletion."""

from healbot.action import places
from healbot.action.closing import catch_up
from healbot.action.context import GitHub, context_of_branch
from healbot.action.events import merge_queue
from healbot.action.events.request import OWN_BRANCH, Handled, HealRequest

EVENTS = ("push", "schedule", "workflow_dispatch", "repository_dispatch")


def handle(github: GitHub) -> Handled:
    runner = github.runner
    if runner.payload.deleted:
        return handle_deletion(github)
    if runner.branch is None:
        return check_only(github)
    if places.queue_base(runner.branch):
        return merge_queue.handle(github)
    if places.is_own_branch(runner.branch):
        return OWN_BRANCH
    return HealRequest(places.branch_place(runner.branch), runner.sha)


def handle_deletion(github: GitHub) -> Handled:
    context = context_of_branch(github, github.default_branch)
    if not context.settings.dry_run:
        catch_up(context)
        context.save()
    return "healbot dropped what it held for deleted branches."


def check_only(github: GitHub) -> Handled:
    """For a tag, and for any event that has no handler of its own."""
    runner = github.runner
    withheld = f"This {runner.event_name} event is about no pull request or branch, so nothing was delivered."
    return HealRequest(places.branch_place(github.default_branch), runner.sha, withheld)
