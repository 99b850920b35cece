"""Checks for files that healbot understands only in part: a component's markup, and a language with a grammar alone."""

from collections.abc import Iterator

from healbot.diagnostics import Diagnostic
from healbot.syntax.markup import markup_names
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, parse


def lost_markup_names(path: str, before: str, after: str) -> Iterator[Diagnostic]:
    """A component's markup sees the top-level names of its scripts, so those that it uses must stay."""
    language = language_of(path)
    if language is None or language.scripts is None:
        return
    old, new = parse(language, before), parse(language, after)
    for name in sorted(markup_names(old) & markup_names(new)):
        if _declares(old, name) and not _declares(new, name):
            yield Diagnostic("lost-declaration", "rejected", f"the markup still uses `{name}`", path)


def unchecked_meaning(path: str, source: ParsedFile) -> Iterator[Diagnostic]:
    if source.language.grammar_only:
        why = f"healbot can check only the syntax of {source.language.name}, and not its names or effects"
        yield Diagnostic("needs-review", "needs_review", why, path)


def _declares(source: ParsedFile, name: str) -> bool:
    return bool(scopes_of(source).resolve(name, source.root))
