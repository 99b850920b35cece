"""The structural detector: where a query matches in one text.

Each function imports the parsers itself, so that a scan with regexes alone never loads them.
"""

from collections.abc import Sequence

from healbot.contracts.regex import Span
from healbot.model import Query


def can_read(query: Query, path: str) -> bool:
    from healbot.syntax.query import fault
    from healbot.syntax.registry import grammar_of

    language = grammar_of(path)
    return language is not None and fault(language, query) is None


def search_together(queries: Sequence[Query], path: str, text: str) -> None:
    """Speeds up the calls of `find` that follow for these queries, and changes none of their results."""
    from healbot.syntax import query
    from healbot.syntax.registry import grammar_of
    from healbot.syntax.tree import parse

    if language := grammar_of(path):
        query.search_together(parse(language, text), queries)


def find(query: Query, path: str, text: str) -> list[Span]:
    """All queries share one parse of the file, which is made only once a query's words are found in it."""
    from healbot.syntax.query import query_spans
    from healbot.syntax.registry import grammar_of
    from healbot.syntax.tree import parse

    language = grammar_of(path)
    return query_spans(parse(language, text), query) if language else []


def lines_of_call(path: str, text: str, start: int, end: int) -> tuple[int, ...]:
    """The first and last line of the nearest call that this span is a part of, within its statement."""
    from healbot.syntax.registry import grammar_of
    from healbot.syntax.tree import ancestors, parse

    if language := grammar_of(path):
        source = parse(language, text)
        for node in ancestors(source.covering(start, end)):
            if node.type in source.kinds.calls and node.byte_range != (start, end):
                return source.lines.number(node.start_byte), source.lines.number(node.end_byte - 1)
            if node.type in source.kinds.calls or source.in_block(node):
                break
    return ()


def in_code(spans: list[Span], path: str, text: str) -> list[Span]:
    """The spans outside comments and strings. In a file with no grammar, that is all of them."""
    from healbot.syntax.registry import grammar_of
    from healbot.syntax.tree import parse

    language = grammar_of(path)
    return [each for each in spans if language is None or parse(language, text).is_code(*each)]
