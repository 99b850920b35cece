"""`merge-on-approval`: merges a fix pull request that someone with write access has approved."""

from dataclasses import replace

from healbot.action.closing import has_ended, place_named
from healbot.action.comments.notices import announce_closing
from healbot.action.context import Context, GitHub, context_of_place
from healbot.action.events.pull_request import next_slices, refuse
from healbot.action.events.request import DRY_RUN, Handled
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.places import Place, pull_place, slice_number
from healbot.forge import pulls
from healbot.forge.shapes import Pull, Review
from healbot.repo.objects import BOT_NAME

_WAITING = (
    "GitHub does not start checks by itself for a merge made with the workflow's own token, so they now wait for "
    "approval. Approve the workflows, or push a commit."
)


def handle(github: GitHub) -> Handled:
    payload = github.runner.payload
    pull, review = payload.pull_request or refuse(github), payload.review
    parent = pull_place(pull, github.runner.repository).parent_name
    if not (parent and review and review.state.lower() == "approved" and payload.action == "submitted"):
        return "This review does not approve one of healbot's fixes, so there is nothing to do."
    place = place_named(github, parent)
    context = context_of_place(github, place)
    if not context.settings.merge_on_approval:
        return "`merge-on-approval` is off, so a person merges this fix."
    if context.settings.dry_run:
        return DRY_RUN
    fix = pulls.get_pull(github.api, pull.number)
    if objection := _merge(context, place, fix, review):
        return objection
    github.remote.branches(again=True)
    # A merge by the workflow's own token starts no run, so this one does what a `closed` event would.
    if request := next_slices(context, place):
        return request
    if not (fixes := FixPulls(context, replace(place, slice=slice_number(fix.head.ref)))).open:
        fixes.branch.delete()
    waiting = _WAITING if place.pull and fix.user and fix.user.login == BOT_NAME else ""
    announce_closing(context, place, fix.number, waiting)
    context.save()
    return f"#{fix.number} was approved, and healbot merged it. {waiting}".rstrip()


def _merge(context: Context, place: Place, fix: Pull, review: Review) -> str | None:
    """Returns why it was not merged."""
    # A run that died after its merge is finished by the next.
    if fix.is_merged and fix.merged_by is not None and fix.merged_by.is_bot:
        return None
    if objection := _objection(context, place, fix, review):
        return f"#{fix.number} was not merged: {objection}."
    with context.github.if_allowed():
        pulls.merge_pull(context.github.api, fix)
        return None
    return f"#{fix.number} was not merged."


def _objection(context: Context, place: Place, fix: Pull, review: Review) -> str | None:
    if not fix.is_open:
        return "it is closed"
    # Once its parent has merged, GitHub points it at the parent's base.
    if has_ended(context.github, place) or fix.base.ref != place.branch:
        return "the branch that it was made for no longer takes it"
    if review.commit_id != fix.head.sha:
        return "it has changed since the approval"
    if not (review.user and pulls.can_write(context.github.api, review.user.login)):
        return "the reviewer has no write access"
    return None
