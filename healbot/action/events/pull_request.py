"""A pull request was opened, got a commit, or was closed."""

from typing import NoReturn

from healbot.action import places
from healbot.action.closing import clear_if_ended, place_named
from healbot.action.context import GitHub, context_of_place
from healbot.action.events.request import DRY_RUN, OWN_BRANCH, Handled, HealRequest
from healbot.errors import HealbotError


def handle(github: GitHub) -> Handled:
    pull = github.runner.payload.pull_request or refuse(github)
    place = places.pull_place(pull, github.runner.repository)
    if github.runner.payload.action == "closed":
        return _closed(github, pull.number, place.parent_name or place.name)
    if not place.fork and places.is_own_branch(place.branch):
        return OWN_BRANCH
    return HealRequest(place, pull.head.sha)


def refuse(github: GitHub) -> NoReturn:
    name = github.runner.event_name
    raise HealbotError(f"healbot cannot work from this {name} event. Use the triggers in docs/workflows.md.")


def _closed(github: GitHub, number: int, place_name: str) -> Handled:
    place = place_named(github, place_name)
    context = context_of_place(github, place)
    if context.settings.dry_run:
        return DRY_RUN
    clear_if_ended(context, place)
    context.save()
    return f"healbot recorded the closing of #{number}."
