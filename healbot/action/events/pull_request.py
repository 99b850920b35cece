"""A pull request was opened, got a commit, or was closed."""

from typing import NoReturn

from healbot.action import places
from healbot.action.closing import clear_if_ended, has_ended, place_named
from healbot.action.comments.notices import announce_closing
from healbot.action.context import Context, GitHub, context_of_place
from healbot.action.events.request import DRY_RUN, OWN_BRANCH, Handled, HealRequest
from healbot.action.fix_pr.all_fixes import is_sliced
from healbot.action.places import Place
from healbot.errors import HealbotError
from healbot.forge.shapes import Pull


def handle(github: GitHub) -> Handled:
    pull = github.runner.payload.pull_request or refuse(github)
    place = places.pull_place(pull, github.runner.repository)
    if github.runner.payload.action == "closed":
        return _closed(github, pull, place.parent_name)
    if not place.fork and places.is_own_branch(place.branch):
        return OWN_BRANCH
    return HealRequest(place, pull.head.sha)


def refuse(github: GitHub) -> NoReturn:
    name = github.runner.event_name
    raise HealbotError(f"healbot cannot work from this {name} event. Use the triggers in docs/workflows.md.")


def _closed(github: GitHub, pull: Pull, parent: str | None) -> Handled:
    place = place_named(github, parent or f"pr-{pull.number}")
    context, sender = context_of_place(github, place), github.runner.payload.sender
    if context.settings.dry_run:
        return DRY_RUN
    # A bot that closes each new pull request would otherwise get one after another.
    if (pull.is_merged or not (sender and sender.is_bot)) and (request := next_slices(context, place)):
        return request
    clear_if_ended(context, place)
    if parent and not has_ended(github, place):
        announce_closing(context, place, pull.number)
    context.save()
    return f"healbot recorded the closing of #{pull.number}."


def next_slices(context: Context, place: Place) -> HealRequest | None:
    """In a clean-up, the heal that follows a fix's end. It records the verdict too."""
    if not is_sliced(context.settings, place) or has_ended(context.github, place):
        return None
    return HealRequest(place, context.github.remote.branches()[place.branch], follow_up=True)
