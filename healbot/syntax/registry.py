"""Which language a file is in, and whether it parses."""

import posixpath
from typing import Literal

from healbot.syntax.languages import data, go, java, javascript, python, rust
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
_BY_EXTENSION = {extension: language for language in LANGUAGES for extension in language.extensions}


def language_of(path: str) -> Language | None:
    return _BY_EXTENSION.get(posixpath.splitext(path)[1].lower())


def language_named(name: str) -> Language | None:
    """By name or by extension: `python` or `py`."""
    return next((each for each in LANGUAGES if each.name == name.lower()), None) or language_of(f"file.{name}")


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
