"""`{UPPER_SNAKE_CASE_KEY}`: a literal that is assigned to a name gives way to code that is built from the name."""

import re
from collections import defaultdict
from functools import lru_cache

from healbot.contracts.matching import pattern_spans
from healbot.contracts.regex import Match
from healbot.fixes.placeholders import KEY, upper_snake
from healbot.fixes.plan import DeclinedError, SiteEdit
from healbot.fixes.target import Target
from healbot.model import Rule
from healbot.repo.tree import Tree
from healbot.syntax.edits import Edit
from healbot.syntax.languages import jsx
from healbot.syntax.registry import LANGUAGES
from healbot.syntax.tree import ParsedFile, is_comment, items, span, walk

_ASSIGNED = re.compile(r"""([\w$-]+)['"\]]*\??\s*(?::\s*[\w&' ]+\s*=|:=|=|:)\s*\Z""")
_LITERAL = re.compile(r"""(['"`])((?:(?!\1).){1,1000})""")
# A passphrase has spaces too, but is not written as a sentence.
_LABEL = re.compile(r"[A-Z][a-z']*+,?(?: (?:[^\W\d]|['\u2019,.-])++| \d{1,3}+)++[?!:…]?|Password:?")
_SEGMENT = r"(?:v\d|:?[a-z]++(?:[-_.][a-z]++|[A-Z][a-z]{2,}+)*+)"
_PATH = re.compile(rf"(?:https?://[a-z.-]++(?::\d++)?|\.{{0,2}})(?:/{_SEGMENT})++/?")


def from_environment(
    source: ParsedFile, match: Match, template: str, values: dict[str, set[str]], target: Target
) -> SiteEdit:
    """`values` collects the literals that each variable would stand for."""
    value = source.enclosing_string_or_comment(source.at(match.end - 1))
    if value is None or is_comment(value) or value.start_byte < match.start:
        raise DeclinedError("not-a-secret", "the match is not a string that is assigned to a name")
    meant = next(
        (each for each in LANGUAGES if each.spelling.environment and each.spelling.environment in template),
        source.language,
    )
    if meant.family != source.language.family:
        raise DeclinedError(
            "other-language", f"`{meant.spelling.environment}` is {meant.name}, and this file is {source.language.name}"
        )
    assigned = _ASSIGNED.search(source.text, max(value.start_byte - 200, 0), value.start_byte)
    parent = value.parent
    if parent and parent.type in source.kinds.fixed_values:
        raise DeclinedError("not-a-secret", "the string is a type or an enum's member, which must be a literal")
    key = upper_snake(assigned[1]) if assigned else ""
    if parent is None or parent.type in source.language.effects.lazy or not key[:1].isalpha():
        raise DeclinedError("not-a-secret", "the string is not assigned to a name that could name a variable")
    if parent.type == "expression_statement":
        raise DeclinedError("not-a-secret", "the string is not assigned to anything")
    computed = any(node.type in source.kinds.interpolations for node in walk(value))
    if computed or (source.kinds.is_expression(parent) and parent.start_byte == value.start_byte):
        raise DeclinedError("not-a-secret", "the string is only a part of the value")
    code = template.replace(KEY, key)
    if source.of(parent.children[0]) == code:
        raise DeclinedError("not-a-secret", "this line sets the very variable that it would read")
    literal = source.of(value)[1:-1]
    if _is_plain(literal):
        raise DeclinedError("not-a-secret", "the string reads as a label or a path, not as a secret")
    if code.startswith("process.env") and "NEXT_PUBLIC_" not in code and _runs_in_browser(source):
        raise DeclinedError("not-a-secret", "a 'use client' file runs in the browser, which has no such variable")
    values[key].add(literal)
    review = _clash(target, key, literal)
    return SiteEdit(Edit(*span(value), f"{{{code}}}" if parent.type == jsx.ATTRIBUTE else code), value, review)


def _is_plain(literal: str) -> bool:
    is_title = " " in literal and literal.istitle() and "password" not in literal.lower()
    return bool((_LABEL.fullmatch(literal) and not is_title) or _PATH.fullmatch(literal))


def _runs_in_browser(source: ParsedFile) -> bool:
    return any(source.of(each).strip("'\";") == "use client" for each in items(source.root)[:3])


def _clash(target: Target, key: str, literal: str) -> str | None:
    for other, path in _assigned_in(target.tree, tuple(target.scope_paths()), target.rule).get(key, ()):
        if path != target.path and other != literal:
            return f"{path} has another value that would also become {key}"
    return None


@lru_cache(maxsize=4)
def _assigned_in(tree: Tree, paths: tuple[str, ...], rule: Rule) -> dict[str, list[tuple[str, str]]]:
    """By variable, the literals that the rule matches in these files, each with its file."""
    found = defaultdict(list)
    for path in paths:
        text = tree.text(path)
        for start, end in (each for pattern in rule.forbidden for each in pattern_spans(pattern, path, text)):
            literal = _LITERAL.search(text, start, end + 1000)
            assigned = literal and _ASSIGNED.search(text, max(literal.start() - 200, 0), literal.start())
            if literal and assigned and not _is_plain(literal[2]):
                found[upper_snake(assigned[1])].append((literal[2], path))
    return found
