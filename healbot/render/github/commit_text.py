"""Commit subjects and titles. They are not Markdown, so what could act on GitHub is left out of them."""

import re
import textwrap
from collections.abc import Sequence

from healbot.model import Change

# No `#`, `@` or brackets: they close issues, mention people and skip checks.
_UNSAFE = re.compile(r"[^\w .,:/'\"()+=!$*-]")
_CLOSING = re.compile(r"\b(close[sd]?|fix(e[sd])?|resolve[sd]?)\b[:\s]*(?=GH-\d|https?:)", re.IGNORECASE)
_LISTED_RULES = 3


def commit_subject(change: Change) -> str:
    tags = "".join(f" [fix-pattern: {_plain(name, 200)}]" for name in change.gold_ids)
    return _subject(change) + tags


def pull_title(changes: Sequence[Change]) -> str:
    if len(changes) == 1:
        return _subject(changes[0])
    rules = list(dict.fromkeys(_plain(change.rule_id, 40) for change in changes))
    more = f" and {len(rules) - _LISTED_RULES} more" if len(rules) > _LISTED_RULES else ""
    return f"fix: meet the contract{'s' * (len(rules) > 1)} {', '.join(rules[:_LISTED_RULES])}{more}"


def issue_title(branch: str) -> str:
    return f"Contract violations on {_plain(branch, 200)}"


def _subject(change: Change) -> str:
    return f"fix({_plain(change.rule_id, 60)}): {_plain(change.summary, 72) or 'meet the contract'}"


def _plain(text: str, width: int) -> str:
    words = _CLOSING.sub("", _UNSAFE.sub(" ", text))
    return next(iter(textwrap.wrap(" ".join(words.split()), width, break_on_hyphens=False)), "")
