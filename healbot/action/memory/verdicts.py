"""What became of a closed fix pull request, and what that means for its patterns and issues."""

import contextlib

from healbot.action.context import Context, GitHub
from healbot.action.fix_pr.commits import content_of
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.forge.posts import Marker
from healbot.forge.pulls import closer_of
from healbot.forge.shapes import Pull
from healbot.model import Score
from healbot.monitor.places import RestoreTask, WithdrawTask
from healbot.repo.scratch import RefusedError
from healbot.state.ledger import Verdict
from healbot.state.operations import FixPr

# Set in the request that closes it, so that no run can take healbot's own closing for a refusal.
WITHDRAWN = Marker("withdrawn", "unneeded")


def record_closing(context: Context, place: Place, pull: Pull) -> None:
    """Record the verdict of one that has closed since the last look. A refused one may be reopened and merged."""
    known = context.journal.state.ledger.fix_prs.get(str(pull.number), "open")
    if pull.is_merged and known != "merged":
        record_verdict(context, place, pull, "merged")
    elif not pull.is_open and known == "open":
        record_verdict(context, place, pull, "refused" if _is_refused(context.github, place, pull) else "withdrawn")


def record_verdict(context: Context, place: Place, pull: Pull, verdict: Verdict) -> None:
    journal, offer_key, refusal_key = context.journal, place.memo(memos.OFFER), place.refusal(pull.number)
    journal.add(FixPr(pull.number, verdict))
    if verdict == "merged" and (refusal := journal.recall(refusal_key, memos.Offer)):
        journal.add(RestoreTask(place.name, frozenset(refusal.units), refusal.task_id))
        journal.remember(refusal_key, None)
    offer = journal.recall(offer_key, memos.Offer)
    journal.remember(offer_key, None)
    if offer is None and verdict == "refused" and place.pull:
        # The run that offered it saved no state.
        held = content_of(context.github.remote, pull.head.sha)
        offer = memos.Offer(held.task_id or "", tuple(sorted(held.units)))
    if offer and verdict != "merged":
        journal.add(WithdrawTask(place.name, frozenset(offer.units)))
    if offer and verdict == "refused":
        journal.remember(refusal_key, offer)
        for pattern in offer.patterns:
            journal.add(Score(pattern, success=False), once=f"fix-{pull.number}:refused:{pattern}")


def _is_refused(github: GitHub, place: Place, pull: Pull) -> bool:
    """Whether a person closed it while it was still wanted."""
    if place.pull:
        wanted = place.pull.is_open or (pull.closed_at or "") < (place.pull.closed_at or "")
    else:
        wanted = place.branch in github.remote.branches()
    if not wanted or WITHDRAWN.is_on(pull):
        return False
    event, closer = github.runner.payload, None
    if event.action == "closed" and event.pull_request and event.pull_request.number == pull.number:
        closer = event.sender
    # A closing by a workflow's own token starts no run.
    with contextlib.suppress(RefusedError):
        closer = closer or closer_of(github.api, pull.number)
    return not (closer and closer.is_bot)
