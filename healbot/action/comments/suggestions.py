"""Posts the suggestions that lie inside a pull request's diff as one-click review suggestions, each only once."""

import contextlib
from collections.abc import Callable, Sequence

from healbot.action.context import Context
from healbot.forge.api import RejectedError
from healbot.forge.posts import LineComment, Marker
from healbot.masking import mask
from healbot.model import Result
from healbot.patterns.identity import digest
from healbot.render.github.posts import REVIEW_BODY, suggestion_body
from healbot.render.github.run_view import RunView
from healbot.repo.hunks import replacements_within

_KIND = "suggestion"
_MOST = 25
# GitHub allows 80 creations a minute.
_MOST_RETRIED = 10

Batch = tuple[Marker, list[LineComment]]


def post_suggestions(
    context: Context, pull: int, head: str, view: RunView, read_base: Callable[[str], bytes | None]
) -> None:
    suggested = view.having("suggested")[:_MOST]
    batches = [batch for result in suggested if (batch := _batch(result, view, read_base))]
    if not batches:
        return
    posts = context.github.posts
    posted = posts.line_comments(pull, Marker(_KIND))
    fresh = [batch for batch in batches if not any(map(batch[0].is_on, posted))]

    def post(some: Sequence[Batch]) -> None:
        posts.review(pull, head, REVIEW_BODY, some[0][0], [comment for _, comments in some for comment in comments])

    try:
        if fresh:
            post(fresh)
    except RejectedError as error:
        if error.status != 422:
            raise
        # GitHub's diff differs from ours somewhere, as for a file too large to show. The comment has them all.
        for batch in fresh[:_MOST_RETRIED] if fresh[1:] else ():
            with contextlib.suppress(RejectedError):
                post([batch])


def _batch(result: Result, view: RunView, read_base: Callable[[str], bytes | None]) -> Batch | None:
    if result.file is None or result.before is None or result.after is None:
        return None
    pieces = replacements_within(read_base(result.file) or b"", result.before, result.after)
    # A masked secret would be committed as its mask.
    if not pieces or any(mask(piece.text, view.run.secrets) != piece.text for piece in pieces):
        return None
    marker = Marker(_KIND, digest([result.fingerprint, result.summary, result.strategy]))
    bodies = (suggestion_body(result, piece.text, number, len(pieces)) for number, piece in enumerate(pieces, 1))
    comments = [LineComment(result.file, p.first, p.last, marker.on(b)) for p, b in zip(pieces, bodies, strict=True)]
    return marker, comments
