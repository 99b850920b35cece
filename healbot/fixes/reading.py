"""Decides whether a template meets a file as code or as plain text."""

from dataclasses import replace
from itertools import compress
from operator import not_

from healbot.fixes.target import Target
from healbot.fixes.template import Rewrite, Template
from healbot.syntax.languages.language import Language
from healbot.syntax.registry import grammar_of
from healbot.syntax.tree import parse


def reading_of(template: Template, target: Target) -> tuple[Language | None, Target]:
    """The language to read the file in, or None for plain text, and the violations that this reading can fix.

    A grammar alone serves only a rewrite. In a component, a text hint takes the markup first, and the scripts in the
    next pass.
    """
    language = grammar_of(target.path)
    if language is None or language.grammar_only:
        return (language if isinstance(template, Rewrite) else None), target
    if language.scripts is None:
        return language, target
    source = parse(language, target.text)
    is_text = template.as_text is not None and template.language is None
    if is_text and (not source.scripts or source.errors or target.lacks_pattern):
        return None, target
    in_markup = [not target.lacks_pattern and source.in_markup(each.start, each.end) for each in target.violations]
    if is_text and any(in_markup):
        return None, replace(target, violations=list(compress(target.violations, in_markup)))
    if not source.scripts or all(in_markup):
        # A text hint that names a language is about code, so it has nothing to do here.
        return None, replace(target, violations=[]) if template.as_text else target
    return language, replace(target, violations=list(compress(target.violations, map(not_, in_markup))))


def why_not_code(path: str) -> str:
    """Why a template that needs code cannot be followed where `reading_of` gave no language."""
    language = grammar_of(path)
    if language is None:
        return "healbot has no grammar for this kind of file, so it only replaces text"
    if language.grammar_only:
        return f"in {language.name}, healbot only replaces text and suggests a `rewrite`"
    return "outside a component's scripts, healbot only replaces text"
