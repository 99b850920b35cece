r"""Corrects how regress folds case in character classes.

Under the `i` flag it lets the long s, the dotless i and the Kelvin sign pull s, i and k into any class that holds
them, so `/[\W_]/i` would match an s. JavaScript does that only under the `u` flag, and never for `\W`.
"""

import re

import regress

from healbot.model import Regex

_CLASS = r"(?s)\\.|\[(?:\\.|[^\\\]])*\]"


def with_javascript_folding(regex: Regex) -> str:
    """The regex's source, with a guard on each class that regress would misread."""
    if "i" not in regex.flags or "v" in regex.flags or "[" not in regex.source:
        return regex.source
    return re.sub(_CLASS, lambda found: _corrected(found[0], regex.flags), regex.source)


def _corrected(source: str, flags: str) -> str:
    if not source.startswith("[") or ("u" in flags and r"\W" not in source):
        return source
    is_negated = source.startswith("[^")
    folded, exact = regress.Regex(source, flags), regress.Regex(source, flags.replace("i", ""))
    holds = all if is_negated else any
    wrong = "".join(
        letter for letter in "iks" if bool(folded.find(letter)) != holds(map(exact.find, (letter, letter.upper())))
    )
    if not wrong:
        return source
    return f"(?:[{wrong}]|{source})" if is_negated else f"(?:(?![{wrong}]){source})"
