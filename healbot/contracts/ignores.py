"""Comments of the form `healbot: ignore RULE-ID`."""

import re
from collections import defaultdict

from healbot.contracts.offsets import places

_ID = r"\w+(?:[-.:/]\w+)*"
# Further ids follow a comma, or hold a digit. Any other word starts the reason.
_MARK = rf"(?i)healbot[ \t]*:[ \t]*ignore[ \t]+({_ID}(?:[ \t]*,[ \t]*{_ID}|[ \t]+(?=[\w.-]*\d){_ID})*)"
_COMMENT_OPENER = r"(?i)//|/\*|#|--|^[*;%]|[;%]\s?healbot"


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
    commented: dict[int, bool] = {}
    comments = []
    for mark, place in zip(marks, places(text, map(re.Match.start, marks)), strict=True):
        if place.line not in commented:
            commented[place.line] = re.search(_COMMENT_OPENER, place.source_line) is not None
        if commented[place.line]:
            comments.append((place.line, re.findall(_ID, mark[1])))
    return comments
