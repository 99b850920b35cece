"""Which language a file is in, and whether it parses."""

import posixpath
from typing import Literal

from healbot.syntax.languages import data, go, java, javascript, python, rust
from healbot.syntax.languages.bundled import BUNDLED
from healbot.syntax.languages.components import COMPONENT
from healbot.syntax.languages.language import Language
from healbot.syntax.tree import parse

LANGUAGES = (
    javascript.JAVASCRIPT,
    javascript.TYPESCRIPT,
    javascript.TSX,
    python.PYTHON,
    go.GO,
    rust.RUST,
    java.JAVA,
    data.JSON,
    data.YAML,
)
GRAMMARS = (*LANGUAGES, COMPONENT, *BUNDLED)
_BY_EXTENSION = {extension: language for language in GRAMMARS for extension in language.extensions}


def language_of(path: str) -> Language | None:
    """The file's language, if healbot knows more of it than its grammar."""
    language = grammar_of(path)
    return None if language is None or language.grammar_only else language


def grammar_of(path: str) -> Language | None:
    """The file's language, if healbot can parse it."""
    return _BY_EXTENSION.get(posixpath.splitext(path)[1].lower())


def language_named(name: str) -> Language | None:
    """By name or by extension: `python` or `py`."""
    return next((each for each in GRAMMARS if each.name == name.lower()), None) or grammar_of(f"file.{name}")


def family_of(language: Language) -> list[Language]:
    return [each for each in GRAMMARS if each.family == language.family]


def syntax_verdict(path: str, before: str, after: str) -> Literal["ok", "broken", "unchecked"]:
    """Whether `after` parses as well as `before`."""
    language = language_of(path)
    if language is None:
        return "unchecked"
    if language.compiler.accepts and language.compiler.accepts(after):
        return "ok"
    if language.compiler.accepts and language.compiler.accepts(before):
        return "broken"
    errors = parse(language, after).errors
    return "broken" if errors and len(errors) > len(parse(language, before).errors) else "ok"
