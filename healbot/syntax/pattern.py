"""What a match of an ast-grep pattern captures, and whether the pattern accounts for all of its code."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ast_grep_py import SgNode
from tree_sitter import Node

from healbot.syntax.edits import Edit, Span, apply_edits
from healbot.syntax.languages.language import Language
from healbot.syntax.queries.spellings import LOOSE, Pattern, outside, spellings, tokens_of
from healbot.syntax.string_parts import with_parts
from healbot.syntax.tree import ParsedFile, is_comment
from healbot.syntax.variables import VARIABLE


class Found(NamedTuple):
    node: Node
    captures: Mapping[str, Span]  # by variable, with its dollar signs; `$$$A` that matched nothing is empty
    literal: list[Node]  # the tokens outside every variable
    comments: list[Node]  # the comments outside every capture
    pattern: str = ""  # the spelling that matched; for a rule with no pattern, the code with variables for its captures
    is_exact: bool = True  # false where the code has tokens that the pattern lacks, which a rewrite would lose
    is_requoted: bool = False  # it captures parts of a string that has other quotes than the pattern's
    is_written: bool = True  # false where `pattern` is made from the code, and so may hold a secret


def is_pattern(language: Language, pattern: str, selector: str | None = None) -> bool:
    return bool(spellings(language, pattern, selector))


def find_all(source: ParsedFile, pattern: str) -> list[Found]:
    """The exact matches of one pattern that has no conditions."""
    found: dict[Node, Found] = {}
    for spelling in (each for each in spellings(source.language, pattern) if not each.is_requoted):
        matches = source.ast_grep_root.find_all(**spelling.rule)
        for each in filter(None, (exact_match(source, match, spelling) for match in matches)):
            found.setdefault(each.node, each)
    return list(found.values())


def exact_match(source: ParsedFile, match: SgNode, pattern: Pattern, names: Iterable[str] = ()) -> Found | None:
    """ast-grep lets `var $A = $B` match `var a = 1, b = 2`, and a rewrite would lose the rest. This does not.

    `names` are further variables to capture, which other parts of a rule object bind.
    """
    node = _node_of(source, match)
    if node is None:
        return None
    own = {name: _capture(match, name) or (0, 0) for name in filter(VARIABLE.fullmatch, pattern.tokens)}
    tokens = tokens_of(source, node, frozenset(own.values()))
    literal = _align(source, [token for token in tokens if not is_comment(token)], pattern.tokens, own)
    if literal is None or any(_follows_hidden_sign(source, token) for token in literal):
        return None
    comments = outside(filter(is_comment, tokens), own.values())
    captures: dict[str, Span] | None = _captures(match, names) | own | dict.fromkeys(pattern.empty, (0, 0))
    for name, written in pattern.strings.items():
        literal.append(source.covering(*own[name]))
        captures = captures and with_parts(source, captures, own[name], written)
    if captures is None:
        return None
    return Found(node, captures, literal, comments, pattern.text, is_requoted=pattern.is_requoted)


def whole_match(source: ParsedFile, match: SgNode, names: Iterable[str]) -> Found:
    """A match that no pattern describes. All of it but its captures counts as spelt out."""
    exactly, (start, end), captures = _node_of(source, match), span_of(match), _captures(match, names)
    node = exactly or source.covering(start, end)
    tokens = outside(tokens_of(source, node, frozenset(captures.values())), captures.values())
    holes: list[Edit] = []
    for name, (first, last) in sorted(captures.items(), key=lambda item: (item[1][0], -item[1][1])):
        if start + (holes[-1].end if holes else 0) <= first < last <= end:
            holes.append(Edit(first - start, last - start, name))
    literal, comments = [token for token in tokens if not is_comment(token)], list(filter(is_comment, tokens))
    pattern = apply_edits(source.text[start:end], holes)
    return Found(node, captures, literal, comments, pattern, is_exact=exactly is not None, is_written=False)


def span_of(node: SgNode) -> Span:
    where = node.range()
    return where.start.index, where.end.index


def _node_of(source: ParsedFile, match: SgNode) -> Node | None:
    nodes = source.exactly(*span_of(match)) or source.exactly(*source.trim(*span_of(match)))
    return next((each for each in nodes if each.type == match.kind()), nodes[0] if nodes else None)


def _captures(match: SgNode, names: Iterable[str]) -> dict[str, Span]:
    """A `$A` that only another branch of the rule binds is left out."""
    places = {name: _capture(match, name) for name in names}
    return {name: place or (0, 0) for name, place in places.items() if place or name.startswith("$$$")}


def _capture(match: SgNode, name: str) -> Span | None:
    single = match.get_match(name[1:])
    parts = [single] if single else match.get_multiple_matches(name[3:]) if name.startswith("$$$") else []
    while parts and (parts[-1].kind() == "," or "comment" in parts[-1].kind()):
        parts.pop()
    return (span_of(parts[0])[0], span_of(parts[-1])[1]) if parts else None


def _follows_hidden_sign(source: ParsedFile, token: Node) -> bool:
    before = max(token.start_byte - 1, 0)
    return bool(source.language.hidden) and source.shown[before] == " " != source.text[before]


def _align(source: ParsedFile, tokens: list[Node], expected: list[str], captures: dict[str, Span]) -> list[Node] | None:
    """The tokens that the pattern spells out, or None if the code has tokens that the pattern lacks."""
    tokens = [token for token in tokens if source.of(token).strip() not in LOOSE]
    literal, position = [], 0
    for index, word in enumerate(expected):
        if word not in captures:
            if position == len(tokens) or source.of(tokens[position]) != word:
                return None
            literal.append(tokens[position])
            position += 1
        elif word == "$$$" or word.lstrip("$").startswith("_"):
            position = _skip_wildcard(source, tokens, position, expected[index + 1 : index + 2])
        elif position < len(tokens):
            # A variable that occurs twice is known by one place, but has the same length at both.
            start, end = captures[word]
            end += tokens[position].start_byte - start if expected.count(word) > 1 else 0
            while position < len(tokens) and tokens[position].end_byte <= end:
                position += 1
    return literal if position == len(tokens) else None


def _skip_wildcard(source: ParsedFile, tokens: list[Node], position: int, following: list[str]) -> int:
    depth = 0
    while position < len(tokens):
        text = source.of(tokens[position])
        if depth == 0 and following and (text == following[0] or re.match(r"\$", following[0])):
            break
        depth += (text in ("(", "[", "{")) - (text in (")", "]", "}"))
        position += 1
    return position
