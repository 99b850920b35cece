"""Hands a fix over by the best way that GitHub allows: a pull request, a pushed branch, or a patch."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple
from urllib.parse import quote

from healbot.action.context import Context
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.heads import was_rewritten
from healbot.action.memory import memos
from healbot.action.memory.answers import patterns_of
from healbot.patterns.identity import digest
from healbot.render.github.commit_text import pull_title
from healbot.render.github.posts import fix_pull_body
from healbot.render.github.run_view import Delivery, RunView
from healbot.repo.scratch import RefusedError


class ReadyFix(NamedTuple):
    """A heal's edits as local commits on top of `head`."""

    view: RunView
    head: str
    commit: str  # the last of them
    parts: tuple[memos.Part, ...]


def deliver(context: Context, fixes: FixPulls, ready: ReadyFix) -> Delivery | None:
    """None if another job pushed first, or the head has just been replaced."""
    runner, place, view = context.github.runner, fixes.place, ready.view
    if place.fork:
        return Delivery(obstacle="This branch is in a fork, which healbot never pushes to.")
    push = fixes.branch.put(ready.head, ready.commit, view.run.heal_task_id)
    if push.outcome == "moved":
        return None
    if push.outcome != "pushed":
        unsaved = " Until then, healbot's state is not saved either." if push.outcome == "blocked" else ""
        return Delivery(obstacle=push.detail + unsaved)
    # A pull request from this branch would bring back the commits that a force-push has just dropped.
    if not fixes.open and was_rewritten(context, place, ready.head):
        context.github.remote.push(place.fix_branch, None, push.commit)
        return None
    unchanged = push.commit == fixes.branch.own_tip
    task_id = (unchanged and fixes.branch.content.task_id) or view.run.heal_task_id
    context.journal.remember(place.fix_memo(memos.OFFER), _offer(task_id, ready))
    pushed = Delivery(branch=place.fix_branch)
    title, body = pull_title(view.run), runner.scrub(fix_pull_body(view))
    try:
        pull = fixes.offer(title, body, digest([task_id, view.patch, view.slice]), view.commit)
    except RefusedError as error:
        link = f"{runner.web_url}/compare/{quote(place.branch)}...{quote(place.fix_branch)}?expand=1"
        return replace(pushed, url=link, obstacle=str(error))
    return replace(pushed, number=pull.number, url=pull.html_url or f"{runner.web_url}/pull/{pull.number}")


def withdraw_fix(context: Context, fixes: FixPulls, head: str, why: str) -> Delivery:
    """For a fix branch that is no longer needed."""
    if fixes.open and fixes.branch.is_foreign:
        return Delivery(obstacle=f"A person has committed to `{fixes.branch.name}`, so healbot leaves it alone.")
    withdraw = partial(fixes.withdraw, f"healbot closed this, because {why}.", head)
    if not fixes.is_refused:
        withdraw()
    elif fixes.place.slice:
        # A refused pull request can be reopened only while its branch stays, but those of slices would pile up.
        context.after_save[fixes.branch.name] = withdraw
    return Delivery()


def _offer(task_id: str, ready: ReadyFix) -> memos.Offer:
    fixed = ready.view.having("fixed")
    units, fingerprints = tuple(fix.unit for fix in fixed), tuple(fix.fingerprint for fix in fixed)
    return memos.Offer(task_id, units, fingerprints, tuple(sorted(set(patterns_of(ready.parts)))), ready.parts)
