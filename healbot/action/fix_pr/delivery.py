"""Hands a fix over by the best way that GitHub allows: a pull request, a pushed branch, or a patch."""

from dataclasses import replace
from urllib.parse import quote

from healbot.action.context import Context
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.model import NewPattern
from healbot.patterns.identity import digest
from healbot.render.github.commit_text import pull_title
from healbot.render.github.posts import fix_pull_body
from healbot.render.github.run_view import Delivery, RunView
from healbot.repo.scratch import RefusedError


def deliver(context: Context, place: Place, fixes: FixPulls, view: RunView, head: str, commit: str) -> Delivery | None:
    """`commit` is the last of the local commits on top of `head`. None if another job pushed first."""
    runner, run = context.github.runner, view.run
    if place.fork:
        return Delivery(obstacle="This branch is in a fork, which healbot never pushes to.")
    push = fixes.branch.put(head, commit, run.heal_task_id)
    if push.outcome == "moved":
        return None
    if push.outcome != "pushed":
        unsaved = " Until then, healbot's state is not saved either." if push.outcome == "blocked" else ""
        return Delivery(obstacle=push.detail + unsaved)
    context.journal.remember(place.memo(memos.OFFER), _offer_of(view))
    pushed = Delivery(branch=place.fix_branch)
    title, body = pull_title(run.changes), runner.scrub(fix_pull_body(view))
    try:
        pull = fixes.offer(title, body, digest([run.heal_task_id, view.patch]))
    except RefusedError as error:
        link = f"{runner.web_url}/compare/{quote(place.branch)}...{quote(place.fix_branch)}?expand=1"
        return replace(pushed, url=link, obstacle=str(error))
    return replace(pushed, number=pull.number, url=pull.html_url or f"{runner.web_url}/pull/{pull.number}")


def withdraw_fix(fixes: FixPulls, head: str) -> Delivery:
    """For a head that needs no fix."""
    if fixes.open and fixes.branch.is_foreign:
        return Delivery(obstacle=f"A person has committed to `{fixes.branch.name}`, so healbot leaves it alone.")
    if not fixes.holds_refused_fix:
        fixes.withdraw("healbot closed this, because it has no fix to offer for the newest commit.", head)
    return Delivery()


def _offer_of(view: RunView) -> memos.Offer:
    fixed = view.having("fixed")
    return memos.Offer(
        view.run.heal_task_id,
        tuple(fix.unit for fix in fixed),
        tuple(fix.fingerprint for fix in fixed),
        # A pattern that this fix has only just created is judged with it too.
        tuple(sorted({use.id for fix in fixed for use in fix.patterns} | _created(view))),
    )


def _created(view: RunView) -> set[str]:
    return {change.id for change in view.run.pattern_changes if isinstance(change, NewPattern)}
