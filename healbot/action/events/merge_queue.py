"""A commit in the merge queue, which starts both `merge_group` and `push` events. Nothing is delivered there."""

from healbot.action import places
from healbot.action.context import GitHub, context_of_branch
from healbot.action.events.request import Handled, HealRequest

IN_QUEUE = "This commit is in the merge queue, so nothing was delivered. healbot fixes a change on its pull request."


def handle(github: GitHub) -> Handled:
    branch, group = github.runner.branch or "", github.runner.payload.merge_group
    base = (group and group.base_ref.removeprefix("refs/heads/")) or places.queue_base(branch) or github.default_branch
    if not context_of_branch(github, base).settings.fail_on_violation:
        return IN_QUEUE
    return HealRequest(places.queue_place(branch, base), github.runner.sha, IN_QUEUE)
