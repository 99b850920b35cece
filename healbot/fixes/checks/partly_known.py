"""Checks for files that healbot understands only in part: a component's markup, and a language with a grammar alone."""

from collections.abc import Iterator

from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.syntax.markup import markup_names
from healbot.syntax.registry import grammar_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile


def check_markup_names(change: Change) -> Iterator[Diagnostic]:
    """A component's markup sees the top-level names of its scripts, so those that it uses must stay."""
    old, new = change.before, change.after
    for name in sorted(markup_names(old) & markup_names(new)) if change.language.scripts else ():
        if _declares(old, name) and not _declares(new, name):
            hunk = change.hunk_at(scopes_of(old).resolve(name, old.root)[0].node, is_old=True)
            yield change.reject("lost-declaration", hunk, f"the markup still uses `{name}`")


def check_grammar_only(change: Change) -> Iterator[Diagnostic]:
    """A text hint is applied as in a file with no grammar, and a linter knows the language better than healbot."""
    language = grammar_of(change.target.path)
    if language and language.grammar_only and not change.is_text and not change.policy.knows_rule:
        why = f"healbot can check only the syntax of {language.name}, and not its names or effects"
        yield change.doubt("unchecked-meaning", None, why)


def _declares(source: ParsedFile, name: str) -> bool:
    return bool(scopes_of(source).resolve(name, source.root))
