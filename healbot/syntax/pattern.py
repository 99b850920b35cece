"""Structural patterns in ast-grep's syntax, matched exactly."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ast_grep_py import SgNode, SgRoot
from tree_sitter import Node

from healbot.errors import HintError
from healbot.syntax.edits import Span
from healbot.syntax.languages.language import Language
from healbot.syntax.string_parts import open_strings, with_parts
from healbot.syntax.tree import ParsedFile, is_comment, items, parse_snippet, span, walk
from healbot.syntax.variables import VARIABLE

_REST = re.compile(r",\s*(\$\$\$\w*)(?=\s*\))")
_LOOSE = (",", ";", "")  # tokens that may come and go without a change of meaning


class Found(NamedTuple):
    node: Node
    captures: Mapping[str, Span]  # by variable, with its dollar signs; `$$$A` that matched nothing is empty
    literal: list[Node]  # the tokens outside every variable
    comments: list[Node]  # the comments outside every capture


class _Pattern(NamedTuple):
    rule: dict[str, Any]
    tokens: list[str]  # variables among them


def is_pattern(language: Language, pattern: str, selector: str | None = None) -> bool:
    return _compile(language, open_strings(language, pattern)[0], selector) is not None


def find_all(
    source: ParsedFile, pattern: str, selector: str | None = None, constraints: Mapping[str, Any] | None = None
) -> list[Found]:
    """Also with its strings in the other kind of quotes, and with nothing for a `, $$$REST` that ends a list."""
    spellings = [pattern]
    if not open_strings(source.language, pattern)[1] and (swapped := requoted(source.language, pattern)):
        spellings.append(swapped)
    found = {each.node: each for text in spellings for each in _find_all(source, text, selector, constraints)}
    if rest := _REST.search(pattern):
        for each in find_all(source, pattern[: rest.start()] + pattern[rest.end() :], selector, constraints):
            found.setdefault(each.node, each._replace(captures={**each.captures, rest[1]: (0, 0)}))
    return list(found.values())


def requoted(language: Language, code: str) -> str | None:
    """None where the code has no strings, or a change of quotes could change them."""
    quotes = language.spelling.quotes
    if sum(mark in code for mark in quotes) != 1 or "\\" in code:
        return None
    return code.translate(str.maketrans(quotes, quotes[::-1]))


def _find_all(
    source: ParsedFile, pattern: str, selector: str | None, constraints: Mapping[str, Any] | None
) -> list[Found]:
    pattern, strings = open_strings(source.language, pattern)
    compiled = _compile(source.language, pattern, selector)
    if compiled is None:
        return []
    config: Any = {"rule": compiled.rule, "constraints": dict(constraints or {})}
    try:
        matches = _root(source).find_all(config)
    except Exception as error:  # ast-grep raises plain exceptions
        key = "constraints" if constraints else "match"
        raise HintError(key, f"is refused by ast-grep: {str(error).strip().splitlines()[-1].strip()}") from error
    exact = filter(None, (_exact(source, match, compiled) for match in matches))
    return [found for each in exact if (found := _in_strings(source, each, strings))]


def _in_strings(source: ParsedFile, found: Found, strings: Mapping[str, str]) -> Found | None:
    for name, written in strings.items():
        place = found.captures[name]
        captures = with_parts(source, found.captures, place, written)
        if captures is None:
            return None
        found = found._replace(captures=captures, literal=[*found.literal, source.covering(*place)])
    return found


@lru_cache(maxsize=2)
def _root(source: ParsedFile) -> SgNode:
    return SgRoot(source.shown, source.language.name).root()


@lru_cache(maxsize=1024)
def _compile(language: Language, pattern: str, selector: str | None) -> _Pattern | None:
    """Many patterns do not parse alone, or parse as something else, so each is read in a context."""
    plain = VARIABLE.sub(lambda found: found[0].replace("$", "V"), pattern)
    # `$$$` may stand for statements, members or attributes, where a name does not parse.
    hollow = VARIABLE.sub(lambda found: " " * len(found[0]) if "$$$" in found[0] else "V" * len(found[0]), pattern)
    parsed = parse_snippet(language, plain) or parse_snippet(language, hollow)
    if parsed is None:
        return None
    snippet, start = parsed
    end = start + len(pattern)
    if selector:
        node = next((each for each in walk(snippet.root) if each.type == selector and each.start_byte >= start), None)
    else:
        node = snippet.covering(*snippet.trim(start, end))
    if node is None or node.start_byte < start or (node.type in language.kinds.blocks and len(items(node)) > 1):
        return None
    context = snippet.text[:start] + pattern + snippet.text[end:]
    if language.hidden and re.search(language.hidden, context):
        return None
    for gap, stand_in in language.gaps if snippet.shown != snippet.text else ():
        context = re.sub(gap, stand_in, context)
    tokens = [(token.start_byte, snippet.of(token)) for token in _tokens(snippet, node) if not is_comment(token)]
    variables = {found.start(): found[0] for found in VARIABLE.finditer(context, node.start_byte, node.end_byte)}
    ordered = sorted((dict(tokens) | variables).items())
    rule = {"pattern": {"context": context, "selector": node.type}}
    return _Pattern(rule, [text for _, text in ordered if text.strip() not in _LOOSE])


def _tokens(source: ParsedFile, node: Node, captured: frozenset[Span] = frozenset()) -> list[Node]:
    def is_branch(each: Node) -> bool:
        return each.child_count > 0 and not is_comment(each) and span(each) not in captured

    return [each for each in walk(node, is_branch) if not is_branch(each)]


def _exact(source: ParsedFile, match: SgNode, pattern: _Pattern) -> Found | None:
    """ast-grep lets `var $A = $B` match `var a = 1, b = 2`, and a rewrite would lose the rest. This does not."""
    nodes = source.exactly(*_span(match))
    if not nodes:
        return None
    node = next((each for each in nodes if each.type == match.kind()), nodes[0])
    captures: dict[str, Span] = {}
    for name in filter(VARIABLE.fullmatch, pattern.tokens):
        single = match.get_match(name[1:])
        parts = [single] if single else match.get_multiple_matches(name[3:])
        while parts and (parts[-1].kind() == "," or "comment" in parts[-1].kind()):
            parts.pop()
        captures[name] = (_span(parts[0])[0], _span(parts[-1])[1]) if parts else (0, 0)
    tokens = _tokens(source, node, frozenset(captures.values()))
    literal = _align(source, [token for token in tokens if not is_comment(token)], pattern.tokens, captures)
    if literal is None or any(_follows_hidden_sign(source, token) for token in literal):
        return None
    comments = [
        token
        for token in tokens
        if is_comment(token) and not any(start <= token.start_byte < end for start, end in captures.values())
    ]
    return Found(node, captures, literal, comments)


def _follows_hidden_sign(source: ParsedFile, token: Node) -> bool:
    before = max(token.start_byte - 1, 0)
    return source.shown[before] == " " != source.text[before]


def _align(source: ParsedFile, tokens: list[Node], expected: list[str], captures: dict[str, Span]) -> list[Node] | None:
    """The tokens that the pattern spells out, or None if the code has tokens that the pattern lacks."""
    tokens = [token for token in tokens if source.of(token).strip() not in _LOOSE]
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


def _span(node: SgNode) -> Span:
    where = node.range()
    return where.start.index, where.end.index
