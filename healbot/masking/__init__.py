"""Keeps secrets out of everything that healbot prints, posts or stores."""

import dataclasses
import functools
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from healbot.masking.environment import environment_spans
from healbot.masking.shapes import SHORTEST, STRING, shape_spans
from healbot.model import Rule, Violation

MASK = "***"
_QUOTES = "\"'`"
# How much of a line is searched for secrets on each side of a match. A minified file is one line with many matches.
_CONTEXT = 400

_SPEAKS_OF_SECRETS = (
    r"(?i)secret|credential|password|(?:api|private|access|live|test)[ _-]?key|\btokens?\b.*hard-?coded"
)


def _spans(text: str, path: str = "") -> Iterator[tuple[int, int]]:
    yield from shape_spans(text, path)
    yield from environment_spans(text)


def _near_match(violation: Violation) -> str:
    line, match = violation.source_line, violation.match
    if match is None or len(line) <= 2 * _CONTEXT:
        return line
    # The line is trimmed, so the match lies before its column by as much as the line was indented.
    column = (violation.column or 1) - 1
    start = line.rfind(match.strip()[:_CONTEXT].partition("\n")[0].rstrip(), 0, column + len(match))
    start = column if start < 0 else start
    return line[max(start - _CONTEXT, 0) : start + len(match) + _CONTEXT]


def secrets_in(text: str, path: str = "") -> set[str]:
    """The secrets in a text, known by their shape or from the environment. One of several lines counts line by line."""
    return {line.strip() for start, end in _spans(text, path) for line in text[start:end].splitlines()} - {"", MASK}


def rule_secrets(rule: Rule, violation: Violation) -> set[str]:
    """The secrets that a violation is or holds."""
    match, line = (violation.match or "").strip(), _near_match(violation)
    found = secrets_in(line, violation.file or "") | secrets_in(match)
    if not match or not re.search(_SPEAKS_OF_SECRETS, f"{rule.title} {violation.message}"):
        return found
    text = line if match in line else match
    start = text.index(match)
    literals = {s["secret"] for s in re.finditer(STRING, text) if s.start() < start + len(match) and start <= s.end()}
    # Without quotes the secret is the value after `name:` or `name=`, or else the whole match if that is no code.
    bare = re.fullmatch(r"(?:[\w.-]++\s*+[:=]\s*+)?([^\s(){}]++)", match)
    return (found | literals | ({bare[1]} if bare and not literals else set())) - {""}


def mask(text: str, *known: Iterable[str]) -> str:
    """Hide whatever looks like a secret, and these known ones. A set that is passed by itself is indexed once."""
    return _hide(text, _all_spans(text, known))


def mask_environment(text: str) -> str:
    """Hide only the environment's secrets. Unlike `mask`, this suits finished JSON or Markdown, and is quick."""
    return _hide(text, list(environment_spans(text)))


def mask_violation(violation: Violation, rule: Rule, secrets: Iterable[str] = ()) -> Violation:
    """The violation without its secrets, and with a very long line cut down to the part around the match."""
    if violation.match is None:
        return dataclasses.replace(violation, message=mask(violation.message, secrets))
    known = rule_secrets(rule, violation), frozenset(secrets)
    match, line = violation.match, _near_match(violation)
    spans, line_spans = _all_spans(match, known), _all_spans(line, known)
    # The match may hold only a part of a secret, which the line shows whole.
    if (offset := line.find(match.strip())) >= 0:
        offset -= len(match) - len(match.lstrip())
        spans += [(max(start - offset, 0), min(end - offset, len(match))) for start, end in line_spans]
    message = mask(violation.message, *known)  # a linter may quote the code
    return dataclasses.replace(
        violation, message=message, match=_hide(match, spans), source_line=_hide(line, line_spans)
    )


@functools.lru_cache(maxsize=64)
def _lengths_by_start(secrets: frozenset[str]) -> dict[str, set[int]]:
    """An index, since one regex of them all would take time for every secret at every character."""
    lengths = defaultdict(set)
    for secret in secrets:
        lengths[secret[:SHORTEST]].add(len(secret))
    return dict(lengths)


def _known_spans(text: str, secrets: frozenset[str]) -> Iterator[tuple[int, int]]:
    lengths = _lengths_by_start(secrets)
    for start, character in enumerate(text):
        for length in lengths.get(text[start : start + SHORTEST], ()):
            if length >= SHORTEST and text[start : start + length] in secrets:
                yield start, min(start + length, len(text))
        if character in _QUOTES:
            ends = range(start + 2, min(start + 1 + SHORTEST, len(text)))
            yield from ((start + 1, end) for end in ends if text[end] in _QUOTES and text[start + 1 : end] in secrets)


def _all_spans(text: str, known: Iterable[Iterable[str]]) -> list[tuple[int, int]]:
    sets = filter(None, map(frozenset, known))
    return [*_spans(text), *(span for secrets in sets for span in _known_spans(text, secrets))]


def _hide(text: str, spans: list[tuple[int, int]]) -> str:
    pieces, position = [], 0
    for start, end in sorted(span for span in spans if span[0] < span[1]):
        if start >= position:
            pieces += [text[position:start], MASK]
        position = max(position, end)
    return "".join([*pieces, text[position:]])
