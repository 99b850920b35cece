"""Reads a structural pattern of a contract, and makes sure that it compiles."""

import json
import posixpath
import re
from collections import Counter
from collections.abc import Callable, Collection
from typing import Any

from yaml import MappingNode, Node, SequenceNode

from healbot.contracts.document import fields, items, text_of
from healbot.contracts.scope import alternatives
from healbot.model import Query
from healbot.syntax.languages.language import Language
from healbot.syntax.queries.origins import read_origins
from healbot.syntax.query import fault, variables
from healbot.syntax.registry import GRAMMARS, family_of, grammar_of, language_named

Globs = tuple[str, ...]

_NOT_CODE = ("nthChild", "position", "line", "column", "reverse")  # keys of a rule object that take a number or a flag


class QueryError(Exception):
    """The text gives the cause, then the remedy."""

    def __init__(self, node: Node, cause: str, remedy: str) -> None:
        super().__init__(f"{cause}. {remedy}")
        self.node = node


def read_query(entry: Node, scope: Globs, files_in: Callable[[Globs], Collection[str]]) -> Query:
    """The query of a pattern that has `match`. It must compile for a language that it is meant for."""
    values = fields(entry)
    query = Query(
        match=_plain(values["match"]),
        selector=text_of(values.get("selector")) or None,
        constraints=_mapping(values, "constraints"),
        unless=tuple(map(_plain, items(values.get("unless")))),
        language=text_of(values.get("language")).strip() or None,
        names=_mapping(values, "names"),
        values=_mapping(values, "values"),
        unless_file_has=tuple(map(_plain, items(values.get("unless_file_has")))),
    )
    _check_keys(query, values)
    languages = _languages(query, scope, files_in)
    if not languages:
        raise QueryError(values["match"], "healbot has no grammar for the files in its scope", "Use a regex for them.")
    if all(fault(language, query) for language in languages):
        cause = f"{fault(languages[0], query)} in {languages[0].name}"
        raise QueryError(values["match"], cause, "Correct it, or name the language that it is written in.")
    return query


def _plain(node: Node, key: str = "") -> Any:
    """Every scalar is code as it is written, so that `match: true` or `regex: 404` is not read as a YAML value."""
    if isinstance(node, MappingNode):
        return {text_of(name): _plain(value, text_of(name)) for name, value in node.value}
    if isinstance(node, SequenceNode):
        return [_plain(item) for item in node.value]
    text = text_of(node).strip("\r\n")
    if key in _NOT_CODE and re.fullmatch(r"[1-9]\d{0,8}|0|true|false", text):
        return json.loads(text)
    return text


def _mapping(values: dict[str, Node], key: str) -> dict[str, Any]:
    if key in values and not isinstance(values[key], MappingNode):
        raise QueryError(values[key], f"`{key}` is not a mapping", "Write one entry for each name.")
    return dict(_plain(values[key])) if key in values else {}


def _check_keys(query: Query, values: dict[str, Node]) -> None:
    if query.language and not language_named(query.language):
        known = ", ".join(sorted({language.name for language in GRAMMARS}))
        raise QueryError(values["language"], f"there is no grammar for {query.language}", f"Use one of {known}.")
    bound = variables(query)
    for key, conditions in (("constraints", query.constraints), ("values", query.values)):
        if name := next((name for name in conditions if f"${name.lstrip('$')}" not in bound), None):
            cause = f"`{key}` names {name}, but the pattern has no ${name.lstrip('$')}"
            raise QueryError(values[key], cause, "Name a variable that stands for one node.")
    for name, origins in query.names.items():
        try:
            read_origins(origins)
        except ValueError as error:
            raise QueryError(values["names"], f"{name} under `names` {error}", "Correct it.") from None
        if name not in bound and not re.search(rf"(?<![\w$]){re.escape(name)}(?!\w)", _text(query.match)):
            cause = f"`names` has {name}, which the pattern does not"
            raise QueryError(values["names"], cause, "Use a name that it spells out, or a variable with its $.")


def _text(shape: Any) -> str:
    return re.sub(r"\\+\w?", " ", json.dumps(shape, ensure_ascii=False))


def _languages(query: Query, scope: Globs, files_in: Callable[[Globs], Collection[str]]) -> list[Language]:
    """Those that the pattern may be meant for, the likeliest first."""
    if named := language_named(query.language or ""):
        return [named, *family_of(named)]
    globs = [alternatives(glob) for glob in scope if not glob.startswith("!")]
    # A glob's last alternative is the glob itself, with its braces.
    endings = [posixpath.splitext(each.glob)[1] for found in globs for each in found[:-1] or found]
    if endings and all(re.fullmatch(r"\.\w+", ending) for ending in endings):
        return [language for ending in endings if (language := grammar_of(f"file{ending}"))]
    present = Counter(filter(None, map(grammar_of, sorted(files_in(scope)))))
    by_use = sorted(present, key=lambda language: (not language.kinds.calls, -present[language]))
    return by_use if by_use and by_use[0].kinds.calls else [*by_use, *GRAMMARS]
