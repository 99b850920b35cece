"""Regexes with JavaScript's meaning, run by regress. They have no timeout: callers run them in a worker."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

import regress

from healbot.contracts import utf16
from healbot.contracts.folding import with_javascript_folding
from healbot.contracts.loops import without_inner_counts
from healbot.contracts.offsets import char_offsets
from healbot.model import Regex

Span = tuple[int, int]

_LITERAL = re.compile(r"/(.+)/([A-Za-z]*)", re.DOTALL)
_FLAGS = "dgimsuvy"
# Escapes and classes are consumed so that their parentheses are not taken for groups.
_GROUP = re.compile(r"\\.|\[(?:\\.|[^\\\]])*\]|(\((?!\?))|\(\?<([^=!>][^>]*)>", re.DOTALL)


class RegexError(ValueError):
    """JavaScript would refuse this regex."""


class Match(NamedTuple):
    """A match in character offsets. `groups[0]` is the whole match, and a group that took no part is None."""

    start: int
    end: int
    groups: tuple[Span | None, ...]
    names: Mapping[str, Span | None]


def parse_regex(text: str) -> Regex:
    """Read `/body/flags`. Text without slashes is a regex if it compiles, else it stands for itself."""
    literal = _LITERAL.fullmatch(text.strip())
    if literal and not _is_path(literal[2]):
        body, flags = literal.groups()
        if not _valid_flags(flags):
            raise RegexError(f"invalid flags {flags}; JavaScript has {', '.join(_FLAGS)}, each at most once")
        regex = Regex(body, flags.replace("g", "").replace("d", ""))
        _compile(regex)
        return regex
    regex = Regex(text.strip("\r\n"))
    if not text.strip():
        raise RegexError("it is empty")
    try:
        _compile(regex)
    except RegexError:
        return Regex(re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", regex.source))
    return regex


def find_spans(regex: Regex, text: str) -> list[Span]:
    """Where the regex matches, as JavaScript's `matchAll` finds it."""
    subject, matches = _search(regex, text)
    if not matches:
        return []
    spans = [(span.start, span.stop) for span in map(regress.Match.range, matches)]
    return list(dict.fromkeys(_in_characters(spans, subject, text)))


def find_matches(regex: Regex, text: str) -> list[Match]:
    """As `find_spans`, with each match's groups."""
    subject, matches = _search(regex, text)
    names = _group_names(regex.source)
    rows = [[_span(match.group(number)) for number in range(len(names) + 1)] for match in matches]
    spans = [span for row in rows for span in row if span]
    moved = dict(zip(spans, _in_characters(spans, subject, text), strict=True))
    found: dict[Span, Match] = {}
    for row in rows:
        groups = tuple(span and moved[span] for span in row)
        named = dict.fromkeys(filter(None, names)) | {
            name: span for name, span in zip(names, groups[1:], strict=True) if name and span
        }
        if whole := groups[0]:
            found.setdefault(whole, Match(*whole, groups, named))
    return list(found.values())


def has_match(regex: Regex, text: str) -> bool:
    compiled, subject = _prepare(regex, text)
    match = compiled.find(subject)
    return match is not None and ("y" not in regex.flags or match.range().start == 0)


def _valid_flags(flags: str) -> bool:
    return len(set(flags) & set(_FLAGS)) == len(flags) and not {"u", "v"} <= set(flags)


def _is_path(flags: str) -> bool:
    """`/api/users` is text to look for, while `/api/x` is a regex with a mistaken flag."""
    return len(flags) > 2 and not set(flags) <= set(_FLAGS)


@lru_cache(maxsize=4096)
def _compile(regex: Regex) -> regress.Regex:
    try:
        compiled = regress.Regex(regex.source, regex.flags)  # first, since only a valid regex can be corrected
        source = with_javascript_folding(Regex(without_inner_counts(regex), regex.flags))
        return compiled if source == regex.source else regress.Regex(source, regex.flags)
    except (regress.RegressError, UnicodeError) as error:
        raise RegexError(str(error)) from None


@lru_cache(maxsize=4096)
def _compile_for_units(regex: Regex) -> regress.Regex | None:
    """None for a regex that goes by whole characters."""
    if "u" in regex.flags or "v" in regex.flags:
        return None
    try:
        return _compile(Regex(utf16.pattern_in_units(regex.source), regex.flags))
    except RegexError:  # a range of emoji, which can only mean whole characters
        return None


def _prepare(regex: Regex, text: str) -> tuple[regress.Regex, str]:
    by_unit = _compile_for_units(regex)
    if by_unit is None:
        return _compile(regex), text
    # Unless the pattern or the text has a pair, their units are their characters.
    if text.isascii() or (utf16.pattern_in_units(regex.source) == regex.source and not utf16.has_pairs(text)):
        return by_unit, text
    return by_unit, utf16.text_in_units(text)


def _search(regex: Regex, text: str) -> tuple[str, list[regress.Match]]:
    """The text that regress searched, and the matches in it."""
    compiled, subject = _prepare(regex, text)
    matches = list(compiled.find_iter(subject) or ())
    if "y" in regex.flags:  # regress ignores it: each match must start where the last one ended
        ends = [0, *(match.range().stop for match in matches)]
        gaps = (index for index, match in enumerate(matches) if match.range().start != ends[index])
        del matches[next(gaps, len(matches)) :]
    return subject, matches


def _in_characters(spans: list[Span], subject: str, text: str) -> list[Span]:
    if subject.isascii() or not spans:
        return spans
    offsets = char_offsets(subject, {offset for span in spans for offset in span})
    spans = [(offsets[start], offsets[end]) for start, end in spans]
    return spans if len(subject) == len(text) else utf16.spans_in_characters(spans, text)


def _span(found: slice | None) -> Span | None:
    return None if found is None else (found.start, found.stop)


@lru_cache(maxsize=4096)
def _group_names(source: str) -> tuple[str, ...]:
    """One entry for each capturing group: its name, or nothing."""
    return tuple(name for plain, name in _GROUP.findall(source) if plain or name)
