"""healbot's own comment, tracking issue and review suggestions, each found again by its marker and author."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

from healbot.forge.api import Api, Need, RejectedError
from healbot.forge.shapes import Post, Pull, User
from healbot.repo.objects import BOT_NAME

_COMMENT = Need("comment on the pull request", "pull-requests: write")
_REVIEW = Need("post review suggestions", "pull-requests: write")
_ISSUE = Need("keep the tracking issue", "issues: write")


class Marker(NamedTuple):
    """The hidden first line of a post. Its words must be safe in an HTML comment."""

    kind: str
    edition: str = ""  # differs whenever the post should be rewritten

    @property
    def start(self) -> str:
        return f"<!-- healbot:{self.kind} "

    def on(self, body: str) -> str:
        return f"{self.start}{self.edition} -->\n{body}"

    def is_on(self, post: Post | Pull) -> bool:
        return (post.body or "").startswith(self.on("").rstrip())


def is_marked(post: Post) -> bool:
    """Whether it starts as healbot's posts do. With a personal access token, their author is a person."""
    return (post.body or "").startswith("<!-- healbot:")


class LineComment(NamedTuple):
    path: str
    first: int
    last: int
    body: str


class Posts:
    def __init__(self, api: Api) -> None:
        self._api = api

    def comments(self, number: int) -> list[Post]:
        """Everyone's comments on a pull request or issue."""
        return list(self._api.pages(f"issues/{number}/comments", Post, _COMMENT))

    def comment(self, pull: int, marker: Marker) -> Post | None:
        return self.own_among(self.comments(pull), marker)

    def own_among(self, comments: Iterable[Post], marker: Marker) -> Post | None:
        return _best(list(self._own(comments, marker)))

    def write_comment(self, pull: int, marker: Marker, body: str, existing: Post | None) -> None:
        fields = {"body": marker.on(body)}
        if existing:
            if not marker.is_on(existing):
                self._api.reply("PATCH", f"issues/comments/{existing.id}", _COMMENT, fields)
            return
        mine = self._api.create(f"issues/{pull}/comments", fields, Post, _COMMENT, lambda: self.comment(pull, marker))
        # Jobs of a matrix can all find no comment and post one. The earliest stays.
        if any(other.id < mine.id and other.user == mine.user for other in self._comments(pull, marker)):
            with contextlib.suppress(RejectedError):
                self._api.reply("DELETE", f"issues/comments/{mine.id}", _COMMENT)

    def last_comment_id(self, number: int) -> int:
        return max((post.id for post in self.comments(number)), default=0)

    def approve_of(self, comment: int) -> None:
        """Add a thumbs-up. GitHub keeps only one for each user, so this is safe to repeat."""
        self._api.reply("POST", f"issues/comments/{comment}/reactions", _COMMENT, {"content": "+1"})

    def issue(self, marker: Marker, number: int | None) -> Post | None:
        """The issue with this number if it is still here and ours, or else an open one with this marker."""
        if number:
            with contextlib.suppress(RejectedError):
                found = self._api.get(f"issues/{number}", Post, _ISSUE)
                # A transferred issue answers from another repository, under another number.
                if found.number == number and any(self._own([found], marker)):
                    return found
        listed = self._api.pages("issues", Post, _ISSUE, state="open")
        return next(self._own((post for post in listed if not post.pull_request), marker), None)

    def open_issue(self, marker: Marker, title: str, body: str, labels: Sequence[str]) -> Post:
        fields = {"title": title, "body": marker.on(body), "labels": labels}
        return self._api.create("issues", fields, Post, _ISSUE, lambda: self.issue(marker, None))

    def update_issue(self, issue: Post, marker: Marker, body: str, state: str) -> None:
        self._api.reply("PATCH", f"issues/{issue.number}", _ISSUE, {"body": marker.on(body), "state": state})

    def line_comments(self, pull: int, marker: Marker) -> list[Post]:
        return list(self._own(self._api.pages(f"pulls/{pull}/comments", Post, _REVIEW), marker))

    def review(self, pull: int, commit: str, body: str, marker: Marker, comments: Sequence[LineComment]) -> None:
        """Post a review whose comments already carry their markers. `marker` is that of any one of them."""

        def look() -> Post | None:
            return next(filter(marker.is_on, self.line_comments(pull, marker)), None)

        fields = {"commit_id": commit, "event": "COMMENT", "body": body, "comments": list(map(_anchored, comments))}
        self._api.create(f"pulls/{pull}/reviews", fields, Post, _REVIEW, look)

    def _comments(self, pull: int, marker: Marker) -> list[Post]:
        return list(self._own(self.comments(pull), marker))

    def _own(self, posts: Iterable[Post], marker: Marker) -> Iterator[Post]:
        """An installation token cannot ask who it is, so the marker counts on any bot's post."""
        for post in posts:
            marked = (post.body or "").startswith(marker.start)
            if marked and post.user and (post.user.is_bot or post.user.login == self._login):
                yield post

    @cached_property
    def _login(self) -> str | None:
        """The owner of a personal access token."""
        try:
            return self._api.get("/user", User, _COMMENT).login
        except RejectedError:
            return None


def _best(posts: list[Post]) -> Post | None:
    return min(posts, key=lambda post: (not post.user or post.user.login != BOT_NAME, post.id), default=None)


def _anchored(comment: LineComment) -> dict[str, Any]:
    start = {"start_line": comment.first, "start_side": "RIGHT"} if comment.first < comment.last else {}
    return {"path": comment.path, "line": comment.last, "side": "RIGHT", "body": comment.body, **start}
