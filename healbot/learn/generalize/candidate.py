"""A template that may explain some examples."""

import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Self

from healbot.syntax.languages.language import Language
from healbot.syntax.parts.idioms import idioms_of
from healbot.syntax.variables import VARIABLE


@dataclass(frozen=True)
class Candidate:
    """A template without its imports. It is text, so that it can be a key."""

    strategy: str
    source: str

    @classmethod
    def of(cls, strategy: str, keys: Mapping[str, Any]) -> Self:
        return cls(strategy, json.dumps(keys, default=str))

    @property
    def keys(self) -> dict[str, Any]:
        return dict(json.loads(self.source))

    @property
    def patterns(self) -> tuple[str, str]:
        """Its `match` and `rewrite`, which are empty unless it is structural."""
        return self.keys.get("match", ""), self.keys.get("rewrite", "")

    @property
    def sides(self) -> tuple[str, str]:
        """Its patterns, or else its regex and the replacement."""
        return (self.sought, self.keys["replace_pattern"]) if "replace_pattern" in self.keys else self.patterns

    @property
    def sought(self) -> str:
        return str(self.keys.get("match") or self.keys.get("find", ""))

    @property
    def new_code(self) -> str:
        return " ".join(str(self.keys.get(key, "")) for key in ("rewrite", "around", "replace_pattern", "add"))

    def plus(self, **keys: Any) -> Self:
        return self.of(self.strategy, self.keys | keys)

    def excepting(self, patterns: Iterable[str]) -> Self:
        """With these in its `unless` too."""
        unless = sorted({*self.keys.get("unless", ()), *patterns})
        return self.plus(unless=unless) if unless else self


def structural(match: str, rewrite: str) -> Candidate:
    return Candidate.of("replace_with", {"match": match, "rewrite": rewrite})


def whole_sum(match: str, rewrite: str, kind: str) -> Candidate:
    """A longer sum would be rewritten in part, and a text that is only split over lines would land in a slot."""
    text = {"regex": r"""^["'`].*["'`]$"""}
    limits: dict[str, Any] = {
        term[1:]: {"not": text if index else {"any": [text, {"kind": kind}]}}
        for index, term in enumerate(match.split(" + "))
        if VARIABLE.fullmatch(term)
    }
    return structural(match, rewrite).plus(unless=[f"{match} + $MORE"], **{"constraints": limits} if limits else {})


def without_tuples(candidate: Candidate, language: Language) -> Candidate:
    """One value after Python's `%` says nothing about a tuple there, which stands for several."""
    sign, match = idioms_of(language).spreads_tuple, candidate.patterns[0]
    if not (sign and (operand := re.search(rf" {sign} (\$[A-Z])(?!\w)", match))):
        return candidate
    tuples = (match.replace(operand[0], f" {sign} {each}") for each in ("($FIRST,)", "($FIRST, $SECOND, $$$REST)"))
    return candidate.excepting(tuples)
