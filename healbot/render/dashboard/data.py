"""The open issues as the page's script reads them. A text that many issues share is there once."""

from collections.abc import Sequence
from urllib.parse import quote

from healbot.monitor.documents import Document
from healbot.monitor.rules import OpenIssue, RuleGroup
from healbot.render.dashboard import words
from healbot.render.dashboard.links import Repository
from healbot.render.markdown import clip

_FIELDS = ("status", "statusName", "message", "action", "place", "placeName", "placeUrl", "codeUrl", "age")
_LONGEST = 600


def issue_data(groups: Sequence[RuleGroup], repository: Repository) -> Document:
    """A row is a file, its lines, how many more there are, and for each of `fields` an index into `texts`."""
    texts: dict[str, int] = {}

    def row(issue: OpenIssue) -> list[object]:
        values = (
            words.status_key(issue.severity),
            clip(words.status(issue.severity), 40),
            clip(issue.message, _LONGEST),
            clip(issue.suggested_action, _LONGEST),
            quote(issue.place, errors="replace"),
            words.place(issue.place),
            repository.place_url(issue.place),
            repository.code_url(issue),
            words.duration(issue.hours),
        )
        file = (issue.file or "").encode(errors="replace").decode()  # a lone surrogate can be part of no URL
        return [file, issue.lines, issue.more_lines, *(texts.setdefault(value, len(texts)) for value in values)]

    rules = [list(map(row, group.issues)) for group in groups if group.issues]
    return {"fields": _FIELDS, "tallies": words.TALLIES, "texts": list(texts), "rules": rules}
