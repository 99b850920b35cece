"""What became of a closed fix pull request, and what that means for its patterns and issues."""

from functools import partial

from healbot.action.context import Context, GitHub
from healbot.action.fix_pr.commits import content_of
from healbot.action.memory import memos
from healbot.action.memory.answers import charge, patterns_of, refuse, withdraw_credit
from healbot.action.memory.sites import select_sites
from healbot.action.memory.undoing import Versions
from healbot.action.places import Place
from healbot.forge.posts import Marker
from healbot.forge.pulls import closer_of
from healbot.forge.shapes import Pull, User
from healbot.monitor.places import RestoreTask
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
        needed = _was_needed(context.github, place, pull)
        closer = _closer(context.github, pull) if needed else None
        if not needed or (closer and closer.is_bot):
            record_verdict(context, place, pull, "withdrawn")
        else:
            _record_refusal(context, place, pull, by_person=closer is not None)


def record_verdict(context: Context, place: Place, pull: Pull, verdict: Verdict) -> None:
    """For one that was merged or withdrawn."""
    journal, refusal_key = context.journal, place.refusal(pull.number)
    offer = _close_offer(context, place, pull, verdict)
    if verdict == "withdrawn" and offer:
        withdraw_credit(context, place, offer.units)
    if verdict != "merged":
        return
    if refusal := journal.recall(refusal_key, memos.Offer):
        journal.add(RestoreTask(place.name, frozenset(refusal.units), refusal.task_id))
        journal.remember(refusal_key, None)
    if (offer := offer or refusal) and offer.parts:
        _judge_parts(context, place, pull, offer.parts)


def _close_offer(context: Context, place: Place, pull: Pull, verdict: Verdict) -> memos.Offer | None:
    journal, key = context.journal, place.fix_memo(memos.OFFER)
    journal.add(FixPr(pull.number, verdict))
    offer = journal.recall(key, memos.Offer)
    journal.remember(key, None)
    return offer


def _record_refusal(context: Context, place: Place, pull: Pull, by_person: bool) -> None:
    """With an unknown closer the fix is not offered again either, but its patterns lose nothing."""
    offer = _close_offer(context, place, pull, "refused")
    if offer is None and (place.pull or place.slice):
        # The run that offered it saved no state.
        content = content_of(context.github.remote, pull.head.sha)
        offer = memos.Offer(content.task_id or "", tuple(sorted(content.units)))
    if offer:
        withdraw_credit(context, place, offer.units)
        context.journal.remember(place.refusal(pull.number), offer)
        charge(context, pull.number, offer.patterns if by_person else ())


def _judge_parts(context: Context, place: Place, pull: Pull, parts: tuple[memos.Part, ...]) -> None:
    """People may have undone some parts on the fix branch before they merged it."""
    journal, remote, head = context.journal, context.github.remote, pull.head.sha
    pushed = journal.recall(place.fix_memo(memos.PUSHED), str)
    if head != pushed and remote.obtain(head, f"refs/pull/{pull.number}/head"):
        files = Versions(partial(remote.read, head))
        if undone := files.undone(parts):
            refuse(context, place, f"undone-{pull.number}", undone)
            withdraw_credit(context, place, (part.unit for part in undone))
            charge(context, pull.number, patterns_of(undone))
            parts = select_sites(parts, lambda part, site: not files.has_undone(part, site))
    merged = memos.Merged(place.name, context.github.now.date(), parts)
    journal.remember(place.memo(f"{memos.MERGED}{pull.number}"), merged if parts else None)


def _was_needed(github: GitHub, place: Place, pull: Pull) -> bool:
    """Whether its place was still open when it closed, and healbot did not close it."""
    if WITHDRAWN.is_on(pull):
        return False
    if place.pull:
        return place.pull.is_open or (pull.closed_at or "") < (place.pull.closed_at or "")
    return place.branch in github.remote.branches()


def _closer(github: GitHub, pull: Pull) -> User | None:
    event = github.runner.payload
    if event.action == "closed" and event.pull_request and event.pull_request.number == pull.number and event.sender:
        return event.sender
    # A closing by a workflow's own token starts no run.
    with github.if_allowed(" Until then, a closed fix costs its patterns nothing."):
        return closer_of(github.api, pull.number)
    return None
