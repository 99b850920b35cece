"""One pattern in ast-grep's syntax: how it is compiled for a language, and what a match of it captures."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ast_grep_py import SgNode
from tree_sitter import Node

from healbot.errors import HintError
from healbot.syntax.edits import Edit, Span, Spans, apply_edits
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
    pattern: str = ""  # the spelling that matched; for a rule with no pattern, the code with variables for its captures
    is_exact: bool = True  # false where the code has tokens that the pattern lacks, which a rewrite would lose
    is_requoted: bool = False  # it captures parts of a string that has other quotes than the pattern's
    is_written: bool = True  # false where `pattern` is made from the code, and so may hold a secret


class Word(NamedTuple):
    """Text that a file must hold for a pattern to match."""

    text: str
    is_whole: bool = True  # it may not be part of a longer name

    def is_in(self, text: str) -> bool:
        return self.text in text and (not self.is_whole or _whole(self.text).search(text) is not None)


class Pattern(NamedTuple):
    """One spelling of a pattern, compiled."""

    rule: dict[str, Any]  # for ast-grep
    tokens: list[str]  # variables among them
    words: list[Word]
    text: str = ""
    strings: Mapping[str, str] = {}  # its strings that hold variables, by the variable that stands for each
    empty: tuple[str, ...] = ()  # the `$$$REST` variables that this spelling leaves out
    is_requoted: bool = False


@lru_cache(maxsize=4096)
def spellings(language: Language, pattern: str, selector: str | None = None, opened: bool = True) -> list[Pattern]:
    """As written, with its strings in the other quotes, and with nothing for a `, $$$REST` that ends a list.

    With `opened`, a string that holds variables matches any code, and `exact_match` then tests its text.
    """
    pattern, found = pattern.strip(), []
    for text in filter(None, (pattern, requoted(language, pattern))):
        code, strings = open_strings(language, text) if opened else (text, {})
        for shorter, empty in _without_rests(code):
            if compiled := _compile(language, shorter, selector):
                is_requoted = bool(strings) and text != pattern
                found.append(compiled._replace(text=text, strings=strings, empty=empty, is_requoted=is_requoted))
    return found


def is_pattern(language: Language, pattern: str, selector: str | None = None) -> bool:
    return bool(spellings(language, pattern, selector))


def find_all(
    source: ParsedFile, pattern: str, selector: str | None = None, constraints: Mapping[str, Any] | None = None
) -> list[Found]:
    """The exact matches of one pattern."""
    found: dict[Node, Found] = {}
    for spelling in (each for each in spellings(source.language, pattern, selector) if not each.is_requoted):
        config: Any = {"rule": spelling.rule, "constraints": dict(constraints or {})}
        try:
            matches = source.ast_grep_root.find_all(config)
        except Exception as error:  # ast-grep raises plain exceptions
            key = "constraints" if constraints else "match"
            raise HintError(key, f"is refused by ast-grep: {str(error).strip().splitlines()[-1].strip()}") from error
        for each in filter(None, (exact_match(source, match, spelling) for match in matches)):
            found.setdefault(each.node, each)
    return list(found.values())


def requoted(language: Language, code: str) -> str | None:
    """None where the code has no strings, or a change of quotes could change them."""
    quotes = language.spelling.quotes
    if sum(mark in code for mark in quotes) != 1 or "\\" in code:
        return None
    return code.translate(str.maketrans(quotes, quotes[::-1]))


def exact_match(source: ParsedFile, match: SgNode, pattern: Pattern, names: Iterable[str] = ()) -> Found | None:
    """ast-grep lets `var $A = $B` match `var a = 1, b = 2`, and a rewrite would lose the rest. This does not.

    `names` are further variables to capture, which other parts of a rule object bind.
    """
    node = _node_of(source, match)
    if node is None:
        return None
    own = {name: _capture(match, name) or (0, 0) for name in filter(VARIABLE.fullmatch, pattern.tokens)}
    tokens = _tokens(source, node, frozenset(own.values()))
    literal = _align(source, [token for token in tokens if not is_comment(token)], pattern.tokens, own)
    if literal is None or any(_follows_hidden_sign(source, token) for token in literal):
        return None
    comments = _outside(filter(is_comment, tokens), own.values())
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
    tokens = _outside(_tokens(source, node, frozenset(captures.values())), captures.values())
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


def _without_rests(pattern: str, empty: tuple[str, ...] = ()) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield pattern, empty
    if rest := _REST.search(pattern):
        yield from _without_rests(pattern[: rest.start()] + pattern[rest.end() :], (*empty, rest[1]))


def _compile(language: Language, pattern: str, selector: str | None) -> Pattern | None:
    """Many patterns do not parse alone, or parse as something else, so each is read in a context."""
    if VARIABLE.fullmatch(pattern):
        return Pattern({"pattern": pattern}, [pattern], [])
    plain = VARIABLE.sub(lambda found: found[0].replace("$", "V"), pattern)
    # `$$$` may stand for statements, members or attributes, where a name does not parse.
    hollow = VARIABLE.sub(lambda found: " " * len(found[0]) if "$$$" in found[0] else "V" * len(found[0]), pattern)
    numeric = VARIABLE.sub(lambda found: "1" * len(found[0]), pattern)  # JSON has no names
    parsed = next(
        filter(None, (parse_snippet(language, code) for code in dict.fromkeys((plain, hollow, numeric)))), None
    )
    if parsed is None or not pattern:
        return None
    snippet, start = parsed
    end = start + len(pattern)
    if selector:
        node = next((each for each in walk(snippet.root) if each.type == selector and each.start_byte >= start), None)
    else:
        node = snippet.covering(*snippet.trim(start, end))
    if node is None or node.start_byte < start or (node.type in language.kinds.blocks and len(items(node)) > 1):
        return None
    if not selector and (_is_bare_text(snippet, node) or (node.parent is None and len(items(node)) > 1)):
        return None
    context = snippet.text[:start] + pattern + snippet.text[end:]
    if language.hidden and re.search(language.hidden, context):
        return None
    for gap, stand_in in language.gaps if snippet.shown != snippet.text else ():
        context = re.sub(gap, stand_in, context)
    leaves = [token for token in _tokens(snippet, node) if not is_comment(token)]
    variables = {found.start(): found[0] for found in VARIABLE.finditer(context, node.start_byte, node.end_byte)}
    ordered = sorted(({token.start_byte: snippet.of(token) for token in leaves} | variables).items())
    tokens = [text for _, text in ordered if text.strip() not in _LOOSE]
    words = _words(snippet, _outside(leaves, ((offset, offset + len(name)) for offset, name in variables.items())))
    if not node.child_count and not variables:  # a selector would pick the context's own first name
        return Pattern({"kind": node.type, "regex": rf"\A{_escaped(snippet.of(node))}\s*\z"}, tokens, words)
    return Pattern({"pattern": {"context": context, "selector": node.type}}, tokens, words)


def _is_bare_text(snippet: ParsedFile, node: Node) -> bool:
    """In YAML, HTML or Markdown almost any code parses as plain text, and a pattern is never about that."""
    text = snippet.enclosing_string_or_comment(node)
    return text is not None and not is_comment(text) and not re.match(r"""\w*['"`/]""", snippet.of(text))


def _words(snippet: ParsedFile, tokens: list[Node]) -> list[Word]:
    """Keywords are left out where healbot does not know the language, since they may come in any letter case."""
    return [
        Word(text, is_whole=text.isidentifier() and not snippet.enclosing_string_or_comment(token))
        for token in tokens
        if (text := snippet.of(token).strip()) not in _LOOSE and (token.is_named or not snippet.language.grammar_only)
    ]


@lru_cache(maxsize=4096)
def _whole(word: str) -> re.Pattern[str]:
    """The word comes first, which lets the regex engine skip ahead to it."""
    return re.compile(rf"{re.escape(word)}(?<!\w{re.escape(word)})(?!\w)")


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def _tokens(source: ParsedFile, node: Node, captured: frozenset[Span] = frozenset()) -> list[Node]:
    def is_branch(each: Node) -> bool:
        return each.child_count > 0 and not is_comment(each) and span(each) not in captured

    return [each for each in walk(node, is_branch) if not is_branch(each)]


def _outside(tokens: Iterable[Node], places: Iterable[Span]) -> list[Node]:
    taken = Spans((start, end) for start, end in places if start < end)
    return [token for token in tokens if not taken.overlap(*span(token))]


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
