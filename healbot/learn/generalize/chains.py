"""A fix that gathers alike conditions into a list, as `a == 1 or a == 2` into `a in (1, 2)`, suits longer chains."""

import re

from healbot.learn.generalize.edit_pattern import relettered
from healbot.learn.generalize.lists import Patterns
from healbot.syntax.variables import VARIABLE

_MOST_TERMS = 6


def of_each_length(match: str, rewrite: str, most: int = _MOST_TERMS) -> list[Patterns]:
    """The patterns for two terms and up, these among them. There are none for any other kind of fix."""
    operator = re.search(r" (\|\||&&|or|and) ", match)
    terms = match.split(operator[0]) if operator else []
    own = [name for term in terms for name in VARIABLE.findall(term) if match.count(name) == 1]
    if operator is None or len(own) != len(terms):
        return []

    def with_terms(count: int) -> Patterns:
        names = [f"$ITEM_{number}" for number in range(count)]
        chain = operator[0].join(terms[0].replace(own[0], name) for name in names)
        return relettered(chain, rewrite.replace(", ".join(own), ", ".join(names)))

    # The same steps must give the learnt patterns back, or the terms are not alike.
    is_listed = re.search(rf"(?<![\w)\]])[(\[{{]{re.escape(', '.join(own))}[)\]}}]", rewrite)
    found = [with_terms(count) for count in range(2, most + 1)] if is_listed else []
    return found if relettered(match, rewrite) in found else []


def next_longer(match: str, rewrite: str) -> list[str]:
    """For `unless`: the match is also the start of a longer chain, which is to be rewritten whole or not at all."""
    return [each for each, _ in of_each_length(match, rewrite, _MOST_TERMS + 1) if len(each) > len(match)][:1]
