"""Compiles one pattern in ast-grep's syntax for a language, in each spelling that means the same."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from ast_grep_py import SgRoot
from tree_sitter import Node

from healbot.syntax.edits import Span, Spans
from healbot.syntax.languages.language import Language
from healbot.syntax.languages.type_contexts import TYPE_CONTEXTS
from healbot.syntax.string_parts import open_strings
from healbot.syntax.tree import ParsedFile, is_comment, items, snippet_parses, span, walk
from healbot.syntax.variables import VARIABLE

Contexts = Sequence[tuple[str, str]]

_GENERIC = re.compile(r"[A-Za-z_][\w.:]*[<\[]")
_GENERIC_KINDS = ("generic_type", "generic_name", "template_type", "qualified_identifier", "user_type")
_MOST_EMPTY = 3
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
            for compiled in _readings(language, shorter, selector):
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


def _without_rests(pattern: str, empty: tuple[str, ...] = (), start: int = 0) -> Iterator[tuple[str, tuple[str, ...]]]:
    yield pattern, empty
    for rest in _REST.finditer(pattern, start) if len(empty) < _MOST_EMPTY else ():
        yield from _without_rests(pattern[: rest.start()] + pattern[rest.end() :], (*empty, rest[1]), rest.start())


def _readings(language: Language, pattern: str, selector: str | None) -> list[Pattern]:
    """As code, and as a type where it is no code or names a generic type, as `Optional[$T]` does."""
    if VARIABLE.fullmatch(pattern):
        return [Pattern({"pattern": pattern}, [pattern], [])]
    code = _compile(language, pattern, selector, language.contexts)
    context = TYPE_CONTEXTS.get(language.name)
    if context is None or selector or (code and not _GENERIC.match(pattern)):
        return [code] if code else []
    as_type = _compile(language, pattern, None, [context])
    is_new = as_type and (code is None or as_type.kind in _GENERIC_KINDS)
    return [each for each in (code, as_type if is_new else None) if each]


def _compile(language: Language, pattern: str, selector: str | None, contexts: Contexts) -> Pattern | None:
    """Many patterns do not parse alone, or parse as something else, so each is read in a context."""
    plain = VARIABLE.sub(lambda found: found[0].replace("$", "V"), pattern)
    # `$$$` may stand for statements, members or attributes, where a name does not parse.
    hollow = VARIABLE.sub(lambda found: " " * len(found[0]) if "$$$" in found[0] else "V" * len(found[0]), pattern)
    numeric = VARIABLE.sub(lambda found: "1" * len(found[0]), pattern)  # JSON has no names
    for code in dict.fromkeys(filter(None, (plain, hollow, numeric))):
        for snippet, start in snippet_parses(language, code, contexts):
            node = _node_in(snippet, start, start + len(pattern), selector)
            if node is None:
                return None
            # ast-grep selects the first node of the kind, which must not be one of the context's own.
            if (
                node.child_count
                and next(each for each in walk(snippet.root) if each.type == node.type).start_byte < start
            ):
                continue
            compiled = _pattern_at(snippet, node, snippet.text[:start] + pattern + snippet.text[start + len(code) :])
            if compiled is None or refusal(language, {"rule": compiled.rule}):
                return None
            # Where a variable cannot stand as a name, ast-grep may have read the pattern otherwise.
            return compiled if code in (plain, hollow) or snippet.ast_grep_root.find(**compiled.rule) else None
    return None


def _node_in(snippet: ParsedFile, start: int, end: int, selector: str | None) -> Node | None:
    """The one node that a pattern stands for, unless it is several statements or plain text."""
    if selector:
        node = next((each for each in walk(snippet.root) if each.type == selector and each.start_byte >= start), None)
    else:
        node = snippet.covering(*snippet.trim(start, end))
    if node is None or node.start_byte < start or (not selector and _is_bare_text(snippet, node)):
        return None
    is_block = node.type in snippet.kinds.blocks or (node.parent is None and not selector)
    return None if is_block and len(items(node)) > 1 else node


def _pattern_at(snippet: ParsedFile, node: Node, context: str) -> Pattern | None:
    language = snippet.language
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
