"""Variables inside a pattern's strings, as in `'$A{}$B'.format($C)`. Each stands for a stretch of the string's text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from healbot.syntax.edits import Span
from healbot.syntax.languages.language import Language
from healbot.syntax.tree import ParsedFile, parse_snippet, span, walk
from healbot.syntax.variables import VARIABLE


@lru_cache(maxsize=1024)
def open_strings(language: Language, pattern: str) -> tuple[str, dict[str, str]]:
    """The pattern with one variable for each string that holds any, and those strings by that variable."""
    strings = {}
    for number, (start, end) in enumerate(reversed(strings_in(language, pattern, plain=True))):
        name = f"$STRING_{number}_"
        strings[name], pattern = pattern[start:end], pattern[:start] + name + pattern[end:]
    return pattern, strings


def with_parts(source: ParsedFile, captures: Mapping[str, Span], place: Span, written: str) -> dict[str, Span] | None:
    """The captures, with what each variable of `written` stands for at this place. None if it is no such string."""
    node = source.covering(*place)
    if node.type not in source.kinds.strings or any(c.type in source.kinds.interpolations for c in node.children):
        return None
    names, spelt = VARIABLE.findall(written), VARIABLE.split(written)
    # A stretch holds none of the marks that the pattern spells out, so `'$A{}'` does not match `'{} and {}'`.
    # Those inside a slot, as in `{:.2f}`, are common in text too.
    outside_slots = re.sub(r"(?<=\{)[^{}]*(?=\})|(?<=%)[-+#\d.]*", "", "\0".join(spelt)).replace("\0", "")
    marks = re.escape("".join(set(re.findall(r"[^\w\s'\"`]", outside_slots))))
    stretch = rf"((?:\\.|[^\\\n{written[-1]}{marks}])*)"
    found = re.compile(stretch.join(map(re.escape, spelt))).fullmatch(source.text, *place)
    if found is None:
        return None
    parts = dict(captures)
    for number, name in enumerate(names, 1):
        if source.text[slice(*parts.setdefault(name, found.span(number)))] != found[number]:
            return None
    return parts


def strings_in(language: Language, template: str, plain: bool) -> list[Span]:
    """The strings that hold a variable. `plain` leaves out those with interpolations."""
    if not re.search(r"""["'`].*\$[A-Z]""", template):
        return []
    parsed = parse_snippet(language, VARIABLE.sub(lambda found: found[0].replace("$", "V"), template))
    if parsed is None:
        return []
    snippet, offset = parsed
    strings = (
        span(node)
        for node in walk(snippet.root, lambda node: node.type not in language.kinds.strings)
        if node.type in language.kinds.strings
        and snippet.of(node)[-1] in "\"'`"
        and not (plain and any(child.type in language.kinds.interpolations for child in node.children))
    )
    places = ((start - offset, end - offset) for start, end in strings)
    return [(start, end) for start, end in places if start >= 0 and VARIABLE.search(template, start, end)]
