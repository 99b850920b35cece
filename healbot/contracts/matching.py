"""Where a rule's pattern matches in one text, whether it is a regex or structural."""

from healbot.contracts.regex import Span, find_spans
from healbot.model import Regex, RulePattern
from healbot.syntax.query import query_spans
from healbot.syntax.registry import grammar_of
from healbot.syntax.tree import ParsedFile, parse


def pattern_spans(pattern: RulePattern, path: str, text: str) -> list[Span]:
    """The matches in this file's text, before ignore comments. A plain regex needs no parse."""
    language = grammar_of(path)
    if isinstance(pattern.search, Regex) and not (pattern.code_only and language):
        return find_spans(pattern.search, text)
    return spans_in(pattern, parse(language, text)) if language else []


def spans_in(pattern: RulePattern, source: ParsedFile) -> list[Span]:
    """The same, in a text that is parsed already."""
    if not isinstance(pattern.search, Regex):
        return query_spans(source, pattern.search)
    spans = find_spans(pattern.search, source.text)
    return [each for each in spans if not pattern.code_only or source.is_code(*each)]
