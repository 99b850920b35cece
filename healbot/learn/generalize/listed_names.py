"""Templates for the other names that a rule's regex lists together with the learnt one."""

import json
import re
from collections.abc import Iterator

from healbot.learn.generalize.candidate import Candidate
from healbot.syntax.parts.tokens import WORD

_ALTERNATIVES = re.compile(r"\((?:\?:)?(\w+(?:\|\w+)+)\)")


def for_listed_names(model: Candidate, regex: str) -> Iterator[Candidate]:
    """Under `/\\.iter(items|keys)\\(/`, a fix that carries `iteritems` or `items` over does the same for `keys`."""
    old, new = (WORD.findall(re.sub(r"\\\w|\$+\w*", " ", code)) for code in (model.sought, model.new_code))
    for listed in (found.split("|") for found in _ALTERNATIVES.findall(regex)):
        own = [(word, name) for word in dict.fromkeys(old) for name in listed if name in word]
        word, name = max(own, key=lambda pair: len(pair[1]), default=("", ""))
        # Listed modules that one member may come from all give way to the same new one.
        is_qualifier = re.match(rf"\\b{word}(\\\.|::)\w", model.sought) and old[-1] in new
        if word in new or name in new or (word and is_qualifier):
            spelt = re.compile(rf"(?:(?<=\\b)|(?<![\w$\\]))(?:{word}|{name})(?!\w)")
            for other in (each for each in listed if each != name):
                keys = {key: _respelt(value, spelt, name, other) for key, value in model.keys.items()}
                yield Candidate.of(model.strategy, keys).plus(review=True)


def _respelt(value: object, spelt: re.Pattern[str], name: str, other: str) -> object:
    return json.loads(spelt.sub(lambda found: found[0].replace(name, other), json.dumps(value)))
