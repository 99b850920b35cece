r"""Corrects how regress counts the rounds of a group that repeats inside another.

It forgets the inner count when it backtracks into an earlier round of the outer group, so `(?:\n(?: .*)?)*` takes
exponential time and `((?:ab)+c)*` can miss a match. Written out with `|` and `*`, the inner group needs no count.
"""

import re

from healbot.contracts.widen import widen
from healbot.model import Regex

_TOKEN = r"""(?sx) \\. | \[(?:\\.|[^\\\]])*\]
    | (?P<open>\((?P<capture>(?!\?)|(?=\?<[^=!]))?)
    | (?P<close>\))(?:(?P<repeat>[*+?]|\{[0-9]{1,2}(?:,[0-9]{0,2})?\})(?P<lazy>\??))? | ."""
_SHORTHANDS = {"*": "{0,}", "+": "{1,}", "?": "{0,1}"}
_LONGEST = 4000


def without_inner_counts(regex: Regex) -> str:
    """The regex's source. A group stays as it is if it would be copied with a capture, or may match nothing."""
    if "v" in regex.flags or len(re.findall(r"\)[*+?{]", regex.source)) < 2:
        return regex.source
    # For each open group: its text so far, and that text as it must be if the group turns out to repeat.
    groups = [["", ""]]
    for token in re.finditer(_TOKEN, regex.source):
        plain = inner = token[0]
        if token["open"]:
            groups.append(["", ""])
        elif token["close"] and len(groups) > 1:
            plain, inner = groups.pop()
            plain = (inner if token["repeat"] not in (None, "?") else plain) + token[0]
            inner = _written_out(f"{inner})", token, regex.flags) or inner + token[0]
        groups[-1][0] += plain
        groups[-1][1] += inner
    return "".join(plain for plain, _ in groups)


def _written_out(group: str, token: re.Match[str], flags: str) -> str | None:
    if not token["repeat"]:
        return None
    first, comma, last = _SHORTHANDS.get(token["repeat"], token["repeat"])[1:-1].partition(",")
    least, is_endless = int(first), bool(comma and not last)
    copies = least + 1 if is_endless else int(last or first)
    captures = any(each["capture"] is not None for each in re.finditer(_TOKEN, group))
    if not max(least, 1) <= copies <= (1 if captures else _LONGEST // len(group)) or _may_be_empty(group, flags):
        return None
    if is_endless:
        return f"{group * copies}*{token['lazy']}"
    rest = ""
    for _ in range(copies - least):
        rest = f"(?:|{group}{rest})" if token["lazy"] else f"(?:{group}{rest}|)"
    return group * least + rest


def _may_be_empty(group: str, flags: str) -> bool:
    """JavaScript refuses an optional round that matches no text, which an alternative would accept."""
    # Assertions and backreferences may take no text either. Running the group itself could meet the very fault.
    source = widen(Regex(group, flags))
    return source is None or re.fullmatch(source.replace(r"(?:\b)", "(?:)"), "") is not None
