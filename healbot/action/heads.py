"""Whether a commit is still the head of its place."""

import contextlib

from healbot.action.context import Context
from healbot.action.places import Place
from healbot.forge.pulls import get_pull
from healbot.repo.ancestry import FIRST_DEPTH, contains, differ_only_in
from healbot.repo.scratch import RefusedError
from healbot.state.files import state_paths

STALE = "This commit is no longer the head of an open pull request or a branch, so nothing was delivered."


def is_head(context: Context, place: Place, commit: str, look_again: bool) -> bool:
    """A commit of state files alone is not a new head."""
    remote, pull = context.github.remote, place.pull
    if pull and look_again:
        with contextlib.suppress(RefusedError):
            pull = get_pull(context.github.api, pull.number)
    # The API can lag behind a push, so git is asked wherever it has the branch.
    head = pull.head.sha if pull and place.fork else remote.branches(look_again).get(place.branch)
    if head is None or (pull and not pull.is_open):
        return False
    is_state = state_paths(context.settings).holds
    return head == commit or (remote.obtain(head, place.ref) and differ_only_in(remote, commit, head, is_state))


def was_rewritten(context: Context, place: Place, commit: str) -> bool:
    """Whether a force-push or a deletion has taken the commit out of the place's branch since the last look."""
    remote = context.github.remote
    head = remote.branches(again=True).get(place.branch)
    return not (head and remote.obtain(head, place.ref, FIRST_DEPTH) and contains(remote, head, commit))
