"""Finds the matches of a structural query."""

from healbot.model import Query
from healbot.syntax.pattern import Found, find_all
from healbot.syntax.tree import ParsedFile


def find_query(source: ParsedFile, query: Query) -> list[Found]:
    return find_all(source, query.match, query.selector, query.constraints) if isinstance(query.match, str) else []
