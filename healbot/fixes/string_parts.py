"""Variables inside a pattern's strings, as in `'$A{}$B'.format($C)`. Each stands for a stretch of the string's text."""

import re
from collections.abc import Mapping
from functools import lru_cache

from healbot.fixes.edits import Span
from healbot.fixes.languages.language import Language
from healbot.fixes.plan import UnsafeError
from healbot.fixes.source import Source, parse_snippet, span, walk
from healbot.fixes.template import VARIABLE


@lru_cache(maxsize=1024)
def open_strings(language: Language, pattern: str) -> tuple[str, dict[str, str]]:
    """The pattern with one variable for each string that holds any, and those strings by that variable."""
    strings = {}
    for number, (start, end) in enumerate(reversed(_strings_in(language, pattern, plain=True))):
        name = f"$STRING_{number}_"
        strings[name], pattern = pattern[start:end], pattern[:start] + name + pattern[end:]
    return pattern, strings


def with_parts(source: Source, captures: Mapping[str, Span], place: Span, written: str) -> dict[str, Span] | None:
    """The captures, with what each variable of `written` stands for at this place. None if it is no such string."""
    node = source.covering(*place)
    if node.type not in source.language.strings or any(c.type in source.language.interpolations for c in node.children):
        return None
    names, spelt = VARIABLE.findall(written), VARIABLE.split(written)
    # A stretch holds none of the marks that the pattern spells out, so `'$A{}'` does not match `'{} and {}'`.
    marks = re.escape("".join(set(re.findall(r"[^\w\s'\"`]", "".join(spelt)))))
    stretch = rf"((?:\\.|[^\\\n{written[-1]}{marks}])*)"
    found = re.compile(stretch.join(map(re.escape, spelt))).fullmatch(source.text, *place)
    if found is None:
        return None
    parts = dict(captures)
    for number, name in enumerate(names, 1):
        if source.text[slice(*parts.setdefault(name, found.span(number)))] != found[number]:
            return None
    return parts


def check_landing(source: Source, captures: Mapping[str, Span], rewrite: str) -> None:
    """What a rewrite puts inside a string must mean there what it meant before."""
    for start, end in _strings_in(source.language, rewrite, plain=False):
        written = rewrite[start:end]
        interpolates = re.match(r"`|[rR]?[fF]", written)
        for name in VARIABLE.findall(written):
            text = source.text[slice(*captures[name])]
            if not re.search(rf"\{{{re.escape(name)}(?!\w)", written):
                fits = not (interpolates and re.search(rf"[{{}}{written[-1]}]", text))
            elif not interpolates:
                fits = text.isidentifier()  # Rust's format strings take only names
            else:
                fits = not re.search(rf"^[({{]|[{written[-1]}\\\n#]|:=|\blambda\b", text)
            if not fits:
                raise UnsafeError(f"{name} would mean something else inside the new string")


def _strings_in(language: Language, template: str, plain: bool) -> list[Span]:
    """The strings that hold a variable. `plain` leaves out those with interpolations."""
    if not re.search(r"""["'`].*\$[A-Z]""", template):
        return []
    parsed = parse_snippet(language, VARIABLE.sub(lambda found: found[0].replace("$", "V"), template))
    if parsed is None:
        return []
    snippet, offset = parsed
    strings = (
        span(node)
        for node in walk(snippet.root, lambda node: node.type not in language.strings)
        if node.type in language.strings
        and snippet.of(node)[-1] in "\"'`"
        and not (plain and any(child.type in language.interpolations for child in node.children))
    )
    places = ((start - offset, end - offset) for start, end in strings)
    return [(start, end) for start, end in places if start >= 0 and VARIABLE.search(template, start, end)]
