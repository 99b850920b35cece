"""Tells people what is left: in one comment on a pull request, or in a branch's one tracking issue."""

from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.forge.posts import Marker
from healbot.patterns.identity import digest
from healbot.render.github.commit_text import issue_title
from healbot.render.github.posts import notice_body
from healbot.render.github.run_view import RunView

COMMENT = "comment"


def post_notice(context: Context, place: Place, view: RunView) -> None:
    """Raises RefusedError when the token may not."""
    body = context.github.runner.scrub(notice_body(view))
    if place.pull:
        marker, posts = Marker(COMMENT, _edition(view, view.commit if view.results else "")), context.github.posts
        existing = posts.comment(place.pull.number, marker)
        if existing or view.results:
            posts.write_comment(place.pull.number, marker, body, existing)
    else:
        # Without the commit, so that a busy branch does not rewrite or reopen its issue for every push.
        _track(context, place, view, Marker(_issue_kind(place), _edition(view, "")), body)


def close_issue(context: Context, place: Place, why: str) -> None:
    number, posts = context.journal.recall(place.memo(memos.ISSUE), int), context.github.posts
    marker = Marker(_issue_kind(place), "closed")
    if number and (issue := posts.issue(marker, number)) and issue.state == "open":
        posts.update_issue(issue, marker, why, "closed")


def _track(context: Context, place: Place, view: RunView, marker: Marker, body: str) -> None:
    posts, key = context.github.posts, place.memo(memos.ISSUE)
    number = context.journal.recall(key, int)
    # A fix pull request speaks for itself.
    needed = any(result.outcome != "fixed" or not view.delivery.number for result in view.results)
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
    return digest([commit, results, view.delivery, view.run.complete])
