"""Turns a JavaScript regex into an RE2 one over UTF-8 bytes that matches wherever the original could.

Each piece becomes something at least as wide. Anchors and lookarounds are dropped, a backreference is any text,
and a character beyond ASCII is any run of high bytes, which also covers UTF-16 halves and invalid UTF-8.
"""

import re
from functools import lru_cache

import regress

from healbot.contracts.folding import with_javascript_folding
from healbot.model import Regex

_TOKEN = re.compile(
    r"""(?P<lookaround>\(\?<?[=!])
    | (?P<open>\((?:\?:|\?<\w+>|(?!\?)))
    | (?P<close>\))
    | (?P<bar>\|)
    | (?P<repeat>[*+?]|\{(?P<least>[0-9]+)(?:,[0-9]*)?\})\??
    | (?P<anchor>[$^]|\\B)
    | (?P<boundary>\\b)
    | (?P<backreference>\\[0-9]+|\\k<\w+>)
    | (?P<property>\\[pP]\{[\w=]+\}|\\u\{[0-9a-fA-F]+\})
    | (?P<character>
        \[(?:\\.|[^\\\]])*\] | \\x[0-9a-fA-F]{2} | \\c[A-Za-z]
        | \\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2} | \\u[0-9a-fA-F]{4}
        | \\[^ckpPux] | [^\\(\[])
    | (?P<unknown>.)""",
    re.VERBOSE | re.DOTALL,
)
# A character or class that holds none of these is confined to ASCII, but for case folding.
_BEYOND_ASCII = re.compile(r"^\.|^\[\^|[^\x00-\x7f]|\\[DSWsPpux0-9]")
# All of ASCII, then the four other characters that fold to or from it.
_PROBE = "".join(map(chr, range(128))) + "\u0130\u0131\u017f\u212a"
_ANY_TEXT = r"(?:[\x00-\xff]*)"
_NOTHING = "(?:)"
# Long counts multiply the automaton's states, and rule out little more than short ones.
_MAX_COUNT = 8


def widen(regex: Regex) -> str | None:
    """None where the regex has syntax that this does not know, so that it must always run."""
    if "v" in regex.flags:
        return None
    parts: list[str] = []
    groups: list[tuple[int, bool]] = []  # where each open group starts in `parts`, and whether it is a lookaround
    for token in _TOKEN.finditer(regex.source):
        if token["open"] or token["lookaround"]:
            groups.append((len(parts), bool(token["lookaround"])))
        elif token["close"]:
            start, is_lookaround = groups.pop()
            parts[start:] = [_NOTHING if is_lookaround else f"(?:{''.join(parts[start:])})"]
        elif (part := _part(token, regex.flags)) is not None:
            parts.append(part)
        else:
            return None
    return "".join(parts)


@lru_cache(maxsize=4096)
def is_line_bound(regex: Regex) -> bool:
    """Whether it can neither match nor look across a line end, so that each line decides its own matches."""

    def stays(token: re.Match[str]) -> bool:
        if token["character"]:
            return regress.Regex(f"(?:{token[0]})", regex.flags).find("\n") is None
        if token[0] in ("^", "$"):
            return "m" in regex.flags
        return not (token["backreference"] or token["property"] or token["unknown"])

    try:
        return not {"v", "y"} & set(regex.flags) and all(map(stays, _TOKEN.finditer(regex.source)))
    except regress.RegressError:
        return False


def _part(token: re.Match[str], flags: str) -> str | None:
    if token["character"] or (token["property"] and "u" in flags):
        return _character(token[0], flags)
    if token["least"]:
        return f"{{{min(int(token['least'][:9]), _MAX_COUNT)},}}"
    if token["anchor"]:
        return _NOTHING
    if token["boundary"]:
        # Under case folding, two characters beyond ASCII count as word characters.
        return _NOTHING if "i" in flags else r"(?:\b)"
    if token["backreference"]:
        return _ANY_TEXT
    return token["bar"] or token["repeat"]


@lru_cache(maxsize=4096)
def _character(source: str, flags: str) -> str | None:
    """Asks regress itself which ASCII characters this matches, so that the two cannot read a class differently."""
    try:
        probe = regress.Regex(with_javascript_folding(Regex(f"(?:{source})+", flags)), flags)
    except regress.RegressError:
        return None
    runs = [match.range() for match in probe.find_iter(_PROBE) or ()]
    ranges = "".join(rf"\x{run.start:02x}-\x{min(run.stop, 128) - 1:02x}" for run in runs if run.start < 128)
    if not ranges:
        return r"(?:[\x80-\xff]+)"
    if runs[-1].stop > 128 or _BEYOND_ASCII.search(source):
        return rf"(?:[{ranges}]|[\x80-\xff]+)"
    return f"[{ranges}]"
