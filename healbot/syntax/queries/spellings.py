"""Compiles one pattern in ast-grep's syntax for a language, in each spelling that means the same."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ast_grep_py import SgRoot
from tree_sitter import Node

from healbot.syntax.edits import Span, Spans
from healbot.syntax.languages.language import Language
from healbot.syntax.string_parts import open_strings
from healbot.syntax.tree import ParsedFile, is_comment, items, parse_snippet, span, walk
from healbot.syntax.variables import VARIABLE

_REST = re.compile(r",\s*(\$\$\$\w*)(?=\s*\))")
LOOSE = (",", ";", "")  # tokens that may come and go without a change of meaning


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
    kind: str | None = None  # of the node that it matches, unless that may be any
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
            compiled = _compile(language, shorter, selector)
            if compiled and not refusal(language, {"rule": compiled.rule}):
                is_requoted = bool(strings) and text != pattern
                found.append(compiled._replace(text=text, strings=strings, empty=empty, is_requoted=is_requoted))
    return found


def requoted(language: Language, code: str) -> str | None:
    """None where the code has no strings, or a change of quotes could change them."""
    quotes = language.spelling.quotes
    if sum(mark in code for mark in quotes) != 1 or "\\" in code:
        return None
    return code.translate(str.maketrans(quotes, quotes[::-1]))


def refusal(language: Language, config: Any) -> str | None:
    """Why ast-grep does not take this configuration, if it does not."""
    try:
        SgRoot("", language.name).root().find(config)
    except Exception as error:  # noqa: BLE001 (ast-grep raises plain exceptions, with a numbered chain of causes)
        causes = re.split(r"\n +\d+: ", str(error).partition("\n\nStack backtrace")[0])
        return " ".join(causes[-1].rpartition("Caused by:")[2].split()).rstrip(".")
    return None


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
    leaves = [token for token in tokens_of(snippet, node) if not is_comment(token)]
    variables = {found.start(): found[0] for found in VARIABLE.finditer(context, node.start_byte, node.end_byte)}
    ordered = sorted(({token.start_byte: snippet.of(token) for token in leaves} | variables).items())
    tokens = [text for _, text in ordered if text.strip() not in LOOSE]
    words = _words(snippet, outside(leaves, ((offset, offset + len(name)) for offset, name in variables.items())))
    if not node.child_count and not variables:  # a selector would pick the context's own first name
        return Pattern({"kind": node.type, "regex": rf"\A{_escaped(snippet.of(node))}\s*\z"}, tokens, words, node.type)
    return Pattern({"pattern": {"context": context, "selector": node.type}}, tokens, words, node.type)


def _is_bare_text(snippet: ParsedFile, node: Node) -> bool:
    """In YAML, HTML or Markdown almost any code parses as plain text, and a pattern is never about that."""
    text = snippet.enclosing_string_or_comment(node)
    return text is not None and not is_comment(text) and not re.match(r"""\w*['"`/]""", snippet.of(text))


def _words(snippet: ParsedFile, tokens: list[Node]) -> list[Word]:
    """Keywords are left out where healbot does not know the language, since they may come in any letter case."""
    return [
        Word(text, is_whole=text.isidentifier() and not snippet.enclosing_string_or_comment(token))
        for token in tokens
        if (text := snippet.of(token).strip()) not in LOOSE and (token.is_named or not snippet.language.grammar_only)
    ]


@lru_cache(maxsize=4096)
def _whole(word: str) -> re.Pattern[str]:
    """The word comes first, which lets the regex engine skip ahead to it."""
    return re.compile(rf"{re.escape(word)}(?<!\w{re.escape(word)})(?!\w)")


def _escaped(text: str) -> str:
    return re.sub(r"[\\^$.*+?()[\]{}|]", r"\\\g<0>", text)


def tokens_of(source: ParsedFile, node: Node, captured: frozenset[Span] = frozenset()) -> list[Node]:
    def is_branch(each: Node) -> bool:
        return each.child_count > 0 and not is_comment(each) and span(each) not in captured

    return [each for each in walk(node, is_branch) if not is_branch(each)]


def outside(tokens: Iterable[Node], places: Iterable[Span]) -> list[Node]:
    taken = Spans((start, end) for start, end in places if start < end)
    return [token for token in tokens if not taken.overlap(*span(token))]
