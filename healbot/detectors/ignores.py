"""Comments of the form `healbot: ignore RULE-ID`."""

import re
from collections import defaultdict

from healbot.contracts.offsets import places

_ID = r"\w+(?:(?:[-.:]|/@?)\w+)*"
# Further ids follow a comma, or hold a digit. Any other word starts the reason.
_MARK = rf"(?i)healbot[ \t]*:[ \t]*ignore[ \t]+({_ID}(?:[ \t]*,[ \t]*{_ID}|[ \t]+(?=[\w.-]*\d){_ID})*)"
# Strings are consumed, so that the `//` of a URL opens no comment.
_OPENER = r"""(?i)(["'`])(?:\\.|(?!\1)[^\\]){0,2000}+\1|(?P<opener>//|/\*|#|--|^\s*[*;%]|[;%]\s?healbot)"""


def count_ignores(text: str) -> int:
    """How many exemptions the text's comments make: one for each id that a comment names."""
    return sum(len(rule_ids) for _, rule_ids in _comments(text))


def ignored_lines(text: str) -> dict[str, set[int]]:
    """The exempt lines by case-folded rule id: each comment's own line, and the next."""
    lines: dict[str, set[int]] = defaultdict(set)
    for line, rule_ids in _comments(text):
        for rule_id in rule_ids:
            lines[rule_id.casefold()].update((line, line + 1))
    return lines


def _comments(text: str) -> list[tuple[int, list[str]]]:
    if "ealbot" not in text and "EALBOT" not in text:  # far quicker than a search in any case
        return []
    marks = list(re.finditer(_MARK, text))
    comment_starts: dict[int, int] = {}
    comments = []
    for mark, place in zip(marks, places(text, map(re.Match.start, marks)), strict=True):
        if place.line not in comment_starts:
            before = text[mark.start() - place.column + 1 : mark.start()]
            line = place.source_line.rjust(len(place.source_line) + len(before) - len(before.lstrip()))
            openers = (token.start() for token in re.finditer(_OPENER, line) if token["opener"])
            comment_starts[place.line] = next(openers, len(text))
        if comment_starts[place.line] < place.column:
            comments.append((place.line, re.findall(_ID, mark[1])))
    return comments
