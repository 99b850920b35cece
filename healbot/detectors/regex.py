"""The regex detector: where a rule's regex matches in one text."""

from collections.abc import Iterator

from healbot.contracts.regex import Span, find_spans, has_match
from healbot.detectors.structural import in_code
from healbot.model import RulePattern


def find(pattern: RulePattern, path: str, text: str, by_line: bool) -> list[Span]:
    assert pattern.regex
    spans = [
        (offset + start, offset + end)
        for offset, piece in _pieces(text, by_line)
        for start, end in find_spans(pattern.regex, piece)
    ]
    return in_code(spans, path, text) if pattern.code_only and spans else spans


def is_met(pattern: RulePattern, path: str, text: str, by_line: bool) -> bool:
    """specflow-cli asks the whole file for a required pattern, even when it goes by line."""
    assert pattern.regex
    ways = (False, True) if by_line else (False,)
    if pattern.code_only:
        return any(find(pattern, path, text, way) for way in ways)
    return any(has_match(pattern.regex, piece) for way in ways for _, piece in _pieces(text, way))


def _pieces(text: str, by_line: bool) -> Iterator[tuple[int, str]]:
    """What a pattern is tested on, each piece with its offset."""
    if not by_line:
        yield 0, text
        return
    offset = 0
    for line in text.split("\n"):
        yield offset, line.removesuffix("\r")
        offset += len(line) + 1
