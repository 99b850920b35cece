"""`merge-on-approval`: merges a fix pull request that someone with write access has approved."""

from healbot.action.closing import has_ended, place_named
from healbot.action.comments.notices import COMMENT
from healbot.action.context import Context, GitHub, context_of_place
from healbot.action.events.pull_request import refuse
from healbot.action.events.request import DRY_RUN, Handled
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.places import Place, pull_place
from healbot.forge import pulls
from healbot.forge.posts import Marker
from healbot.forge.shapes import Pull, Review
from healbot.repo.objects import BOT_NAME
from healbot.repo.scratch import RefusedError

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
    said = _merge_if_approved(context, place, pull.number, review)
    context.save()
    return said


def _merge_if_approved(context: Context, place: Place, number: int, review: Review) -> str:
    """Returns what happened, in a sentence."""
    github = context.github
    fix = pulls.get_pull(github.api, number)
    # A run that died after its merge is finished by the next.
    ours = fix.is_merged and fix.merged_by is not None and fix.merged_by.is_bot
    if not ours and (objection := _objection(context, place, fix, review)):
        return f"#{number} was not merged: {objection}."
    try:
        if not ours:
            pulls.merge_pull(github.api, fix)
    except RefusedError as error:
        github.warnings.append(str(error))
        return f"#{number} was not merged."
    github.remote.branches(again=True)
    if not (fix_pulls := FixPulls(context, place)).open:
        fix_pulls.branch.delete()
    waiting = f" {_WAITING}" if place.pull and fix.user and fix.user.login == BOT_NAME else ""
    said = f"#{number} was approved, and healbot merged it.{waiting}"
    if place.pull:
        _tell(context, place.pull.number, Marker(COMMENT, f"merged-{number}"), said)
    return said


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


def _tell(context: Context, pull: int, marker: Marker, said: str) -> None:
    posts = context.github.posts
    with context.github.if_allowed():
        existing = posts.comment(pull, marker)
        rest = (existing.body or "").partition("\n")[2] if existing else ""
        posts.write_comment(pull, marker, f"> [!NOTE]\n> {said}\n\n{rest}", existing)
