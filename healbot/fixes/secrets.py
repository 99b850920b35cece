"""`{UPPER_SNAKE_CASE_KEY}`: a literal that is assigned to a name gives way to code that is built from the name."""

import re

from healbot.contracts.regex import Match
from healbot.fixes.edits import Edit
from healbot.fixes.languages import jsx
from healbot.fixes.names import names_of
from healbot.fixes.placeholders import KEY, upper_snake
from healbot.fixes.plan import Change, UnsafeError
from healbot.fixes.source import Source, is_comment, span, walk
from healbot.fixes.syntax import LANGUAGES

_ASSIGNED = re.compile(r"""([\w$-]+)['"\]]*\??\s*(?::\s*[\w&' ]+\s*=|:=|=|:)\s*\Z""")


def from_environment(source: Source, match: Match, template: str, values: dict[str, set[str]]) -> Change:
    """`values` collects the literals that each variable would stand for."""
    value = source.prose(source.at(match.end - 1))
    if value is None or is_comment(value) or value.start_byte < match.start:
        raise UnsafeError("the match is not a string that is assigned to a name")
    meant = next((each for each in LANGUAGES if each.environment and each.environment in template), source.language)
    if meant.family != source.language.family:
        raise UnsafeError(f"`{meant.environment}` is {meant.name}, and this file is {source.language.name}")
    assigned = _ASSIGNED.search(source.text, max(value.start_byte - 200, 0), value.start_byte)
    parent = value.parent
    if parent and parent.type in source.language.fixed_values:
        raise UnsafeError("the string is a type or an enum's member, which must be a literal")
    key = upper_snake(assigned[1]) if assigned else ""
    if parent is None or parent.type in source.language.lazy or not key[:1].isalpha():
        raise UnsafeError("the string is not assigned to a name that could name a variable")
    if parent.type == "expression_statement":
        raise UnsafeError("the string is not assigned to anything")
    computed = any(node.type in source.language.interpolations for node in walk(value))
    if computed or (source.language.is_expression(parent) and parent.start_byte == value.start_byte):
        raise UnsafeError("the string is only a part of the value")
    code = template.replace(KEY, key)
    if source.of(parent.children[0]) == code:
        raise UnsafeError("this line sets the very variable that it would read")
    values[key].add(source.of(value)[1:-1])
    names_of(source).check_not_shadowed(code.partition(".")[0], value)
    return Change(Edit(*span(value), f"{{{code}}}" if parent.type == jsx.ATTRIBUTE else code), value)
