"""Routes for reviews and their comments on lines."""

import re

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.pulls import find_pull
from healbot.demo.double.records import ReviewComment
from healbot.demo.double.web import ApiError, Json, Request, Response, Routes, answer, body_of, page

routes = Routes()
_STATES = {"COMMENT": "COMMENTED", "APPROVE": "APPROVED", "REQUEST_CHANGES": "CHANGES_REQUESTED", None: "PENDING"}


@routes.add("GET", r"/pulls/(\d+)/comments", "pull-requests")
def list_review_comments(hub: Hub, request: Request, number: str) -> Response:
    pull = find_pull(hub, number)
    return page(hub, request, pull.review_comments, lambda comment: shapes.review_comment(hub, pull, comment))


@routes.add("POST", r"/pulls/(\d+)/reviews", "pull-requests")
def create_review(hub: Hub, request: Request, number: str) -> Response:
    pull = find_pull(hub, number)
    commit, comments = request.json.get("commit_id", pull.head_sha), request.json.get("comments", [])
    patches = _patches(hub, pull.base_sha, commit)
    if not all(_in_one_hunk(comment, patches.get(comment["path"], "")) for comment in comments):
        raise ApiError(422, "Unprocessable Entity", errors=["pull_request_review_thread.line must be part of the diff"])
    review = hub.review(pull, _STATES[request.json.get("event")], hub.bot, body_of(request, "PullRequestReview"))
    review.commit = commit
    pull.review_comments += [
        ReviewComment(
            next(hub.ids),
            hub.bot,
            comment["body"],
            review_id=review.id,
            commit=commit,
            path=comment["path"],
            line=comment["line"],
            start_line=comment.get("start_line"),
        )
        for comment in comments
    ]
    return answer(shapes.review(hub, pull, review))


def _patches(hub: Hub, base: str, head: str) -> dict[str, str]:
    """What `head` changed since it left `base`, by each file's new name."""
    span = f"{base}...{head}"
    names = hub.bare.git("diff", "--name-only", "-z", "-M", span).split("\0")[:-1]
    patches = re.split("^diff --git .*\n", hub.bare.git("diff", "-M", span), flags=re.MULTILINE)[1:]
    return dict(zip(names, patches, strict=False))


def _in_one_hunk(comment: Json, patch: str) -> bool:
    last, first = comment["line"], comment.get("start_line")
    if first is not None and first >= last:
        return False
    hunks = re.findall(r"^@@ -\S+ \+(\d+)(?:,(\d+))? @@", patch, flags=re.MULTILINE)
    return any(int(start) <= (first or last) and last < int(start) + int(length or 1) for start, length in hunks)
