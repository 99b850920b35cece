"""Prepares an ast-grep rule object for one language, so that the patterns in it match as plain patterns do."""

import re
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from typing import Any, NamedTuple

from healbot.syntax.languages.language import Language
from healbot.syntax.queries.spellings import Pattern, Word, refusal, spellings
from healbot.syntax.registry import family_of
from healbot.syntax.variables import VARIABLE

# What a file must hold for a rule to match in it: one word of each set.
Needs = frozenset[frozenset[Word]]

_RELATIONS = ("inside", "has", "precedes", "follows")
_CHOICE = re.compile(r"(\^?)(?:\((?:\?:)?([^()]+)\)|([^()|]+?))(\$?)")
_PLAIN = re.compile(r"(?:\\\W|[^\\^$.*+?()[\]{}|])+")


class RuleError(ValueError):
    """The rule does not compile for this language. The text says why."""


class Prepared(NamedTuple):
    rule: dict[str, Any]
    needs: Needs = frozenset()
    patterns: tuple[Pattern, ...] = ()  # those that describe the matched node itself
    kinds: frozenset[str] | None = None  # those that a match may have; None for any
    lacks: str = ""  # why it can match nothing in this language


def prepare(language: Language, shape: object, selector: str | None = None, is_own: bool = True) -> Prepared:
    """`is_own` is false for a rule about another node than the match, such as the one under `has`."""
    if isinstance(shape, str):
        return _pattern(language, shape, selector, is_own)
    if not isinstance(shape, Mapping) or not shape:
        raise RuleError(f"{shape!r} is neither a pattern nor a rule object")
    return _all([_key(language, key, value, is_own) for key, value in shape.items()])


def _key(language: Language, key: str, value: Any, is_own: bool) -> Prepared:
    if key == "pattern" and isinstance(value, str):
        return _pattern(language, value, None, is_own)
    if key == "pattern" and isinstance(value, Mapping) and value.keys() <= {"context", "selector"}:
        return _pattern(language, str(value.get("context", "")), value.get("selector"), is_own)
    if key in ("all", "any"):
        if not isinstance(value, list) or not value:
            raise RuleError(f"`{key}` needs a list of rules")
        parts = [prepare(language, each, is_own=is_own) for each in value]
        return _all(parts) if key == "all" else _any(parts)
    if key == "not":
        return Prepared({key: prepare(language, value, is_own=False).rule})
    if key in _RELATIONS:
        return _relation(language, key, value)
    if key == "nthChild" and isinstance(value, Mapping) and "ofRule" in value:
        return Prepared({key: {**value, "ofRule": prepare(language, value["ofRule"], is_own=False).rule}})
    if key == "kind" and (lacking := _unknown(language, "kind", str(value))):
        return lacking
    if key == "kind" and re.fullmatch(r"\w+", str(value)):
        return Prepared({key: value}, kinds=frozenset([value]))
    return Prepared({key: value}, _regex_needs(value) if key == "regex" and isinstance(value, str) else frozenset())


def _pattern(language: Language, pattern: str, selector: str | None, is_own: bool) -> Prepared:
    found = spellings(language, pattern, selector, opened=is_own)
    if not found:
        cause = f"`{' '.join(pattern.split())}` is not one expression or statement"
        if not any(spellings(each, pattern, selector) for each in family_of(language)):
            raise RuleError(cause)
        return _nothing(cause)
    return _any([_spelling(each, is_own) for each in found])


def _spelling(pattern: Pattern, is_own: bool) -> Prepared:
    needs = frozenset(frozenset([word]) for word in pattern.words)
    return Prepared(pattern.rule, needs, (pattern,) * is_own, frozenset([pattern.kind]) if pattern.kind else None)


def _relation(language: Language, key: str, value: Any) -> Prepared:
    options = {name: value[name] for name in ("stopBy", "field") if isinstance(value, Mapping) and name in value}
    if "field" in options and (lacking := _unknown(language, "field", str(options["field"]))):
        return lacking
    if isinstance(options.get("stopBy"), Mapping):
        options["stopBy"] = prepare(language, options["stopBy"], is_own=False).rule
    shape = {name: each for name, each in value.items() if name not in options} if options else value
    other = prepare(language, shape, is_own=False)
    return other._replace(rule={key: other.rule | options}, kinds=None)


@cache
def _unknown(language: Language, key: str, name: str) -> Prepared | None:
    """One rule serves a whole family, so a kind or field that only TypeScript has matches nothing in JavaScript."""
    config = {"rule": {"kind": name} if key == "kind" else {"has": {"field": name, "regex": ""}}}
    if not refusal(language, config):
        return None
    cause = f"the grammar has no {key} `{name}`"
    if all(refusal(each, config) for each in family_of(language)):
        raise RuleError(cause)
    return _nothing(cause)


def _nothing(cause: str) -> Prepared:
    return Prepared({"any": []}, frozenset([frozenset()]), lacks=cause)


def _all(parts: Sequence[Prepared]) -> Prepared:
    """ast-grep tries them in order. Patterns go first, since the other parts may use their variables."""
    if len(parts) == 1:
        return parts[0]
    ordered = sorted(parts, key=lambda part: (not part.patterns, not part.rule.keys().isdisjoint(("not", *_RELATIONS))))
    return Prepared(
        {"all": [part.rule for part in ordered]},
        frozenset().union(*(part.needs for part in parts)),
        tuple(pattern for part in parts for pattern in part.patterns),
        next((part.kinds for part in parts if part.kinds is not None), None),
        next((part.lacks for part in parts if part.lacks), ""),
    )


def _any(parts: Sequence[Prepared]) -> Prepared:
    possible = [part for part in parts if not part.lacks] or parts[:1]
    if len(possible) == 1:
        return possible[0]
    needs = frozenset.intersection(*(part.needs for part in possible))
    if all(own := [part.needs - needs for part in possible]):
        needs |= {frozenset().union(*(max(each, key=rarity) for each in own))}
    patterns = tuple(pattern for part in possible for pattern in part.patterns)
    known = [part.kinds for part in possible if part.kinds is not None]
    kinds = frozenset().union(*known) if len(known) == len(possible) else None
    return Prepared({"any": [part.rule for part in possible]}, needs, patterns, kinds)


def always_bound(shape: object) -> frozenset[str]:
    """The variables that every match of a valid pattern or rule object binds."""
    if isinstance(shape, str):
        return frozenset(VARIABLE.findall(shape))
    rule: Any = shape
    parts = [*rule.get("all", ()), *(rule[key] for key in ("pattern", *_RELATIONS) if key in rule)]
    in_all_choices = frozenset.intersection(*map(always_bound, rule.get("any", [""])))
    return in_all_choices.union(*map(always_bound, parts))


def rarity(words: Iterable[Word]) -> int:
    """A guess at how few files hold one of these words: long words are rare."""
    return min((len(word.text) for word in words), default=0)


def _regex_needs(regex: str) -> Needs:
    """Only for plain text or a choice of plain texts, such as `^(get|post)$`."""
    found = _CHOICE.fullmatch(regex)
    choices = (found[2] or found[3]).split("|") if found else [""]
    if not all(_PLAIN.fullmatch(choice) and not re.search(r"\\[<>]", choice) for choice in choices):
        return frozenset()
    return frozenset([frozenset(Word(re.sub(r"\\(\W)", r"\1", choice), is_whole=False) for choice in choices)])
