"""Tells people what is left: in one comment on a pull request, or in a branch's one tracking issue."""

from healbot.action.comments.shown import showing
from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.forge.posts import Marker
from healbot.forge.shapes import Post
from healbot.patterns.identity import digest
from healbot.render.github.commit_text import issue_title
from healbot.render.github.posts import notice_body, with_fix_closed
from healbot.render.github.run_view import RunView

COMMENT = "comment"


def post_notice(context: Context, place: Place, view: RunView) -> None:
    """Raises RefusedError when the token may not."""
    body, posts = context.github.runner.scrub(notice_body(view)), context.github.posts
    if place.pull is None:
        # Without the commit, so that a busy branch does not rewrite or reopen its issue for every push.
        marker = Marker(_issue_kind(place), _edition(view, ""))
        _track(context, place, view, marker, showing(body, view.commit, None, int))
        return
    marker = Marker(COMMENT, _edition(view, view.commit if view.results else ""))
    comments = posts.comments(place.pull.number)
    existing = posts.own_among(comments, marker)
    if view.results:
        body = showing(body, view.commit, existing, lambda: max(comment.id for comment in comments))
    if existing or view.results:
        posts.write_comment(place.pull.number, marker, body, existing)


def find_notice(context: Context, place: Place) -> Post | None:
    posts = context.github.posts
    if place.pull:
        return posts.comment(place.pull.number, Marker(COMMENT))
    number = context.journal.recall(place.memo(memos.ISSUE), int)
    return posts.issue(Marker(_issue_kind(place)), number) if number else None


def announce_closing(context: Context, place: Place, fix: int, note: str = "") -> None:
    """Stop asking for a review of a fix that has closed. It needs no heal, so any job can do it at once."""
    posts, verdict = context.github.posts, context.journal.state.ledger.fix_prs.get(str(fix), "open")
    with context.github.if_allowed():
        notice = find_notice(context, place) if verdict != "open" else None
        body = with_fix_closed((notice.body or "").partition("\n")[2], fix, verdict, note) if notice else None
        if notice and body and place.pull:
            posts.write_comment(place.pull.number, Marker(COMMENT, f"{verdict}-{fix}"), body, notice)
        elif notice and body:
            posts.update_issue(notice, Marker(_issue_kind(place), f"{verdict}-{fix}"), body, notice.state)


def close_issue(context: Context, place: Place, why: str) -> None:
    if place.pull is None and (issue := find_notice(context, place)) and issue.state == "open":
        context.github.posts.update_issue(issue, Marker(_issue_kind(place), "closed"), why, "closed")


def _track(context: Context, place: Place, view: RunView, marker: Marker, body: str) -> None:
    posts, key = context.github.posts, place.memo(memos.ISSUE)
    number = context.journal.recall(key, int)
    # A single fix pull request speaks for itself.
    alone = view.delivery.number and not view.progress
    needed = any(result.outcome != "fixed" or not alone for result in view.results)
    if not needed and not number:
        return
    issue = posts.issue(marker, number)
    if issue is None:
        issue = posts.open_issue(marker, issue_title(place.branch), body, context.settings.labels) if needed else None
    elif not marker.is_on(issue) and (needed or issue.state == "open"):
        posts.update_issue(issue, marker, body, "open" if view.results else "closed")
    context.journal.remember(key, issue.number if issue else None)


def _issue_kind(place: Place) -> str:
    return f"issue-{digest(place.name)}"


def _edition(view: RunView, commit: str) -> str:
    """It leaves out the patterns' records, which the run itself moves."""
    results = [(r.rule_id, r.file, r.outcome, r.reason, r.fingerprint or r.message, r.diff) for r in view.results]
    return digest([commit, results, view.delivery, view.progress, view.slices, view.run.complete])
