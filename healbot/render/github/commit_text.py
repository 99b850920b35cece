"""Commit subjects and titles. They are not Markdown, so what could act on GitHub is left out of them."""

import re
import textwrap

from healbot.model import Change, HealRun

# No `#`, `@` or brackets: they close issues, mention people and skip checks.
_UNSAFE = re.compile(r"[^\w .,:/'\"()+=!$*-]")
_CLOSING = re.compile(r"\b(close[sd]?|fix(e[sd])?|resolve[sd]?)\b[:\s]*(?=GH-\d|https?:)", re.IGNORECASE)
# A summary with a call or an operator in it quotes a hint's placeholders, as in "use http(a)".
_CODE = re.compile(r"[(){}=?|&<>!+*`]|\w\[")
_LISTED_RULES = 3


def is_readable(summary: str | None) -> bool:
    """Whether a summary of an edit makes sense without the edit beside it."""
    return bool(summary) and not _CODE.search(summary or "")


def commit_subject(change: Change, run: HealRun) -> str:
    tags = "".join(f" [fix-pattern: {_plain(name, 200)}]" for name in change.gold_ids)
    return _subject(change, run) + tags


def pull_title(run: HealRun) -> str:
    if len(subjects := {_subject(change, run) for change in run.changes}) == 1:
        return subjects.pop()
    rules = list(dict.fromkeys(_plain(change.rule_id, 40) for change in run.changes))
    more = f" and {len(rules) - _LISTED_RULES} more" if len(rules) > _LISTED_RULES else ""
    return f"fix: meet the rule{'s' * (len(rules) > 1)} {', '.join(rules[:_LISTED_RULES])}{more}"


def issue_title(branch: str) -> str:
    return f"Rule violations on {_plain(branch, 200)}"


def _subject(change: Change, run: HealRun) -> str:
    """Where the summary would be cryptic, the rule's own message says what the fix is for."""
    messages = (r.message for r in run.results if r.rule_id == change.rule_id and r.file in change.files)
    words = change.summary if is_readable(change.summary) else next(messages, "")
    return f"fix({_plain(change.rule_id, 60)}): {_plain(words, 72) or 'meet the rule'}"


def _plain(text: str, width: int) -> str:
    words = _CLOSING.sub("", _UNSAFE.sub(" ", text))
    return next(iter(textwrap.wrap(" ".join(words.split()), width, break_on_hyphens=False)), "")
