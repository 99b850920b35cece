"""Text that a fix carried from one string into another, as from `'at {}'.format(x)` into `f'at {x}'`."""

import functools
import itertools
import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from healbot.learn.generalize.edit_pattern import EditPattern, relettered
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.tokens import WORD, is_plain_string, leaves, tokens
from healbot.syntax.variables import VARIABLE

_LITERAL = re.compile(r"""(?P<quote>["'`])(?:\\.|(?!(?P=quote)).)*(?P=quote)""")
_SLOT = r"\$?\{[^{}]*\}|%[-+#\d.]*[a-zA-Z]"
_NOT_TEXT = re.compile(rf"{_SLOT}|{VARIABLE.pattern}")
_TEXT = "$TEXT_"


class StringPatterns(NamedTuple):
    """Patterns in which the carried text is a variable too."""

    match: str
    rewrite: str
    carried: frozenset[Node]  # what had seemed to be dropped
    adds_words: bool  # as `'fs'` to `'node:fs'` does, which may hold for that one text alone
    interpolates: bool
    carries_slots: bool  # a variable stands for a text together with its slots


@functools.lru_cache(maxsize=1024)
def string_patterns(edit: EditPattern) -> StringPatterns | None:
    """None for a fix that carries no text from one string into another."""
    file, new = edit.before.file, edit.after.file
    # A format string may be a plain string to the parser, so a name that moves into one seems to be dropped.
    slots = re.findall(r"\{(\w+)[:}]", "".join(new.of(n) for n in edit.after.leaves if is_plain_string(new, n)))
    inlined = tuple(node for node in edit.dropped if file.of(node) in slots)
    match, rewrite = edit.patterns(ignored=inlined)
    for node, name in edit.spare_variables(inlined).items():
        rewrite = re.sub(rf"(?<=\{{){file.of(node)}(?=[:}}])", name, rewrite)
    pieces = {found[0] for found in _LITERAL.finditer(match)}
    if idioms_of(file.language).adjacent_strings:
        match, rewrite = _joined(match), _joined(rewrite)
    pieces -= {found[0] for found in _LITERAL.finditer(match)}
    names = (f"{_TEXT}{number}" for number in itertools.count())
    texts = set(pieces)
    kept = {file.of(leaf) for leaf in edit.before.leaves if set(tokens(file, leaf)) & set(edit.after.tokens)}
    for old in [found[0] for found in _LITERAL.finditer(match) if found[0] not in kept]:
        moves = (_around_slots, _with_its_slots) if re.search(_SLOT, old) else (_whole,)
        if moved := next(filter(None, (move(old[1:-1], rewrite, names) for move in moves)), None):
            match, rewrite = match.replace(old, old[0] + moved[0] + old[-1], 1), moved[1]
            texts.add(old)
    old_strings, new_strings = ([s[0] for s in _LITERAL.finditer(each) if _TEXT in s[0]] for each in (match, rewrite))
    # Where the two kinds of quotes differ, single ones hold one character, and no other text would fit.
    if not new_strings or (not file.language.spelling.quotes and any(text[0] == "'" for text in new_strings)):
        return None
    carried = {*inlined, *(node for node in edit.dropped if texts.issuperset(map(file.of, leaves(file, node))))}
    adds_words = any(WORD.search(_NOT_TEXT.sub("", text)) for text in new_strings)
    interpolates = any(re.search(_SLOT, text) for text in (*old_strings, *new_strings))
    carries_slots = any(re.search(_SLOT, text) for text in texts) and not any(re.search(_SLOT, s) for s in old_strings)
    return StringPatterns(*relettered(match, rewrite), frozenset(carried), adds_words, interpolates, carries_slots)


def _joined(pattern: str) -> str:
    """With one string for those that stand side by side. The engine keeps the pieces that it finds."""
    for first, second in reversed(list(itertools.pairwise(_LITERAL.finditer(pattern)))):
        if first["quote"] == second["quote"] and re.fullmatch(r"\s+f?", pattern[first.end() : second.start()]):
            start = first.start()
            needs_prefix = pattern[second.start() - 1] == "f" != pattern[start - 1 : start]
            body = pattern[start : first.end() - 1] + pattern[second.start() + 1 :]
            pattern = pattern[:start] + "f" * needs_prefix + body
    return pattern


def _around_slots(text: str, rewrite: str, names: Iterator[str]) -> tuple[str, str] | None:
    """The old text and the rewrite, where a new string has the same stretches of text between its slots."""
    old = re.split(f"({_SLOT})", text)
    for found in _LITERAL.finditer(rewrite):
        new = re.split(f"({_SLOT})", found[0][1:-1])
        if old[::2] == new[::2]:
            old[::2] = new[::2] = [next(names) for _ in old[::2]]
            return "".join(old), rewrite[: found.start() + 1] + "".join(new) + rewrite[found.end() - 1 :]
    return None


def _with_its_slots(text: str, rewrite: str, names: Iterator[str]) -> tuple[str, str] | None:
    """The same, where a longer string holds the text and its slots, as `"at %s: %w"` holds `"at %s"`."""
    found = next((each for each in _LITERAL.finditer(rewrite) if text in each[0][1:-1] != text), None)
    if found is None or VARIABLE.search(text):
        return None
    start, name = rewrite.index(text, found.start() + 1), next(names)
    return name, rewrite[:start] + name + rewrite[start + len(text) :]


def _whole(text: str, rewrite: str, names: Iterator[str]) -> tuple[str, str] | None:
    """The same, where a new string holds the text, or holds it without the marks at its ends."""
    core = re.search(r"\w(?:.*\w)?", text)
    for wanted in filter(None, (text, core and core[0])):
        as_words = re.compile(rf"(?<!\w){re.escape(wanted)}(?!\w)")
        for found in _LITERAL.finditer(rewrite):
            searchable = _NOT_TEXT.sub(lambda part: "\0" * len(part[0]), found[0][1:-1])
            if place := as_words.search(searchable):
                start, name = found.start() + 1 + place.start(), next(names)
                return text.replace(wanted, name, 1), rewrite[:start] + name + rewrite[start + len(wanted) :]
    return None
