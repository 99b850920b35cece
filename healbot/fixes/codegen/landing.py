"""Captured code that a rewrite puts inside a string."""

import re
from collections.abc import Mapping

from healbot.fixes.plan import DeclinedError
from healbot.syntax.edits import Span
from healbot.syntax.parts.roles import is_parenthesized
from healbot.syntax.string_parts import strings_in
from healbot.syntax.tree import ParsedFile, span
from healbot.syntax.variables import VARIABLE


def bare_in_slots(source: ParsedFile, captures: Mapping[str, Span], rewrite: str) -> dict[str, Span]:
    """A slot's braces hold a value together, so the parentheses of `'%s' % (a + b)` can go."""
    bare = dict(captures)
    for start, end in strings_in(source.language, rewrite, plain=False):
        for name in re.findall(rf"\{{({VARIABLE.pattern})(?:!r)?\}}", rewrite[start:end]):
            nodes = source.exactly(*captures[name]) if rewrite.count(name) == 1 else ()
            if nodes and is_parenthesized(nodes[0]) and nodes[0].named_child_count == 1:
                bare[name] = span(nodes[0].named_children[0])
    return bare


def with_free_quotes(source: ParsedFile, captures: Mapping[str, Span], rewrite: str) -> str:
    """An f-string takes the other quotes if a value in it holds its own, and nothing in it holds those."""
    quotes = source.language.spelling.quotes
    for start, end in strings_in(source.language, rewrite, plain=False):
        written, own = rewrite[start:end], rewrite[end - 1]
        inner = "".join(source.text[slice(*captures[name])] for name in VARIABLE.findall(written))
        other = quotes.replace(own, "")
        if written[0] == "f" and written.count(own) == 2 and own in inner and other not in inner + written:
            rewrite = rewrite[:start] + written.replace(own, other) + rewrite[end:]
    return rewrite


def check_landing(
    source: ParsedFile, captures: Mapping[str, Span], rewrite: str, texts: Mapping[str, str] | None = None
) -> None:
    """What a rewrite puts inside a string must mean there what it meant before. `texts` come before `captures`."""
    for start, end in strings_in(source.language, rewrite, plain=False):
        written = rewrite[start:end]
        interpolates = re.match(r"`|[rR]?[fF]", written)
        for name in VARIABLE.findall(written):
            text = (texts or {}).get(name, source.text[slice(*captures[name])])
            if not re.search(rf"\{{{re.escape(name)}(?!\w)", written):
                fits = not (interpolates and re.search(rf"[{{}}{written[-1]}]", text))
            elif not interpolates:
                fits = text.isidentifier()  # Rust's format strings take only names
            else:
                fits = not re.search(rf"^[({{]|[{written[-1]}\\\n#]|:=|\blambda\b", text)
            if not fits:
                raise DeclinedError("unfit-capture", f"{name} would mean something else inside the new string")
