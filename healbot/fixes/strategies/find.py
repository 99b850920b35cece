"""Where a template's `find` applies: only where the rule matched."""

import re
from collections.abc import Iterator

from healbot.contracts.regex import Match, find_matches
from healbot.fixes.plan import DeclinedError, Plan
from healbot.fixes.target import Target
from healbot.fixes.template import Template
from healbot.syntax.edits import Spans

_JOINT = re.compile(r"[\w$]{2}")
_HYPHEN = re.compile(r"\w-\w")


def places(template: Template, target: Target, plan: Plan) -> Iterator[Match]:
    """The matches of `find` that touch a violation, or without `find` the rule's own matches."""
    for pattern in dict.fromkeys(violation.pattern for violation in target.violations):
        spans = [(each.start, each.end) for each in target.violations if each.pattern == pattern]
        own = pattern.regex if pattern else None
        regex = template.regex(own.flags if own else "")
        if regex is None:
            groups = {found[:2]: found for found in find_matches(own, target.text)} if own else {}
            if not target.lacks_pattern:
                yield from (groups.get(each) or Match(*each, (each,), {}) for each in spans)
            continue
        wanted = Spans(spans)
        matches = [
            each for each in find_matches(regex, target.text) if target.lacks_pattern or wanted.overlap(*each[:2])
        ]
        reached = Spans(match[:2] for match in matches)
        for start, end in () if target.lacks_pattern else spans:
            if not reached.overlap(start, end):
                plan.decline("no-match", start, "the fix's `find` does not match here")
        yield from matches


def check_whole_words(text: str, start: int, end: int) -> None:
    for edge in (start, end):
        # The `n` of `\n` belongs to the escape, not to the word after it.
        if edge and _JOINT.match(text, edge - 1) and text[edge - 2 : edge - 1] != "\\":
            raise DeclinedError("false-match", "the match is only part of a longer name")


def check_unhyphenated(text: str, start: int, end: int, matched: Spans) -> None:
    """Outside code, `moment-timezone` is one name, unless the rule's own match goes on past the hyphen."""
    for joint, hyphen in ((start - 2, start - 1), (end - 1, end)):
        if joint >= 0 and _HYPHEN.match(text, joint) and not matched.overlap(hyphen, hyphen + 1):
            raise DeclinedError("false-match", "the match is only part of a longer name")
