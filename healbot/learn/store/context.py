"""The keys of a template that say what the code around a match must show, as its examples did."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from healbot.learn.extract.example import Example
from healbot.learn.generalize.edit_pattern import BOUND
from healbot.syntax.languages.language import Language
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.parts.shown_types import UNKNOWN, is_named_type
from healbot.syntax.parts.tokens import WORD

SURROUNDINGS = ("inside", "or_inside", "new_name", "types", "needs")
_UNTYPED_FOR_ANY = 3
_NEW_CODE = ("rewrite", "around", "replace_pattern", "add")


def with_context(template: Mapping[str, Any], examples: Sequence[Example], language: Language) -> dict[str, Any]:
    written = _with_enclosing(dict(template), examples)
    new_code = " ".join(str(written.get(key, "")) for key in _NEW_CODE)
    bound = {name for each in examples for name in (*each.local, *([each.enclosing.name] if each.enclosing else ()))}
    # The import binds a name wherever the file does not.
    imported = set(WORD.findall(" ".join(line for example in examples for line in example.imports)))
    if needs := sorted((bound - imported).intersection(re.findall(r"(?<![\w$.])[A-Za-z_]\w*", new_code))):
        # Another file may give the name another meaning.
        written |= {"needs": needs[0] if len(needs) == 1 else needs, "review": True}
    match, typed = str(written.get("match", "")), [example for example in examples if example.types is not None]
    if typed and (receivers := _new_receivers(match, new_code, language)):
        types = _types_shown(match, typed, language)
        written["types"] = {name: list(types) for name in receivers}
        written |= {"review": True} if UNKNOWN in types else {}
    return written


def _types_shown(match: str, examples: Sequence[Example], language: Language) -> list[str]:
    """Where people make the fix time and again on values of no named type, it is not the type that decides."""
    types = {name for example in examples for name in example.types or ()}
    untyped = {(each.file, each.before) for each in examples if not any(map(is_named_type, each.types or ()))}
    if len(untyped) >= _UNTYPED_FOR_ANY and not re.search(idioms_of(language).takes_several_types, match):
        types = {UNKNOWN, *filter(is_named_type, types)}
    return sorted(types)


def _with_enclosing(template: dict[str, Any], examples: Sequence[Example]) -> dict[str, Any]:
    around = [example.enclosing for example in examples if example.enclosing]
    if not around or not any(BOUND in template.get(key, "") for key in _NEW_CODE):
        return template
    added = [each for each in around if each.added]
    name = Counter(each.name for each in added or around).most_common(1)[0][0]
    headers = Counter(each.header for each in around)
    model = max(around, key=lambda each: (headers[each.header], each.added))
    if all(each.name == name for each in around) and "$_" not in model.header and not added and len(headers) > 1:
        # The headers have nothing in common but the name, so it is the name that matters.
        return {key: value.replace(BOUND, name) if key in _NEW_CODE else value for key, value in template.items()}
    if added or "$_" in model.header or len(headers) == 1:
        inside = model.header
    else:
        inside = _common_header(list(headers)) or model.header
    return template | {"inside": inside} | ({"or_inside": model.unbound, "new_name": name} if model.unbound else {})


def _common_header(headers: list[str]) -> str | None:
    """`for $N in $$$:` for loops that differ in what they run over."""
    words = [re.findall(r"\$?\w+ ?|\S ?", header) for header in headers]
    head, tail = ([column[0] for column in _while_equal(rows)] for rows in (words, [row[::-1] for row in words]))
    common = f"{''.join(head)}$$${' ' * bool(tail and tail[-1][0].isalpha())}{''.join(reversed(tail))}"
    is_balanced = all(part.count("(") == part.count(")") for part in ("".join(head + tail),))
    return common if common.count(BOUND) == 1 and is_balanced else None


def _while_equal(rows: list[list[str]]) -> list[tuple[str, ...]]:
    columns = list(zip(*rows, strict=False))
    return columns[: next((index for index, column in enumerate(columns) if len(set(column)) > 1), len(columns))]


def _new_receivers(match: str, new_code: str, language: Language) -> list[str]:
    """The variables that were only arguments, and of which the fix calls a method."""
    operators = "".join(f"| {re.escape(sign)} " for sign in idioms_of(language).method_operators)
    called = re.findall(rf"(?<!\$)\$([A-Z])(?=\.\$?\w+\({operators})", new_code)
    return [
        name
        for name in dict.fromkeys(called)
        if re.search(rf"[(,] ?\${name}[,)]", match) and not re.search(rf"\${name}\.", match)
    ]
