"""The hidden last line of healbot's posts, which binds a command to the commit that its author was shown.

The event of a comment names no commit, and the head may have moved since the comment was written.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from healbot.forge.shapes import Post, Pull

_LINE = re.compile(r"<!-- healbot:shown ([0-9a-f]{40,64}) ([0-9]{1,20}) -->\s*\Z")


class Shown(NamedTuple):
    commit: str
    after: int = 0  # the id of the last comment written before the post showed this commit


def shown_by(post: Post | Pull | None) -> Shown | None:
    found = _LINE.search(post.body or "") if post else None
    return Shown(found[1], int(found[2])) if found else None


def showing(body: str, commit: str, existing: Post | Pull | None, last_comment_id: Callable[[], int]) -> str:
    """`body` with that line. A new post needs no id, since nobody can have answered it yet."""
    shown = shown_by(existing)
    if shown is None or shown.commit != commit:
        shown = Shown(commit, last_comment_id() if existing else 0)
    return f"{body}\n<!-- healbot:shown {shown.commit} {shown.after} -->\n"
