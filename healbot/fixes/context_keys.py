"""Checks the keys with which a `match` and `rewrite` reach beyond the match. It needs no file, so `lint` can too."""

import re
from collections.abc import Mapping
from typing import Any

from healbot.errors import HintError
from healbot.syntax.parts.headers import is_header
from healbot.syntax.variables import VARIABLE, named_variables

CONTEXT_KEYS = ("at", "around", "inside", "or_inside", "new_name", "types")
STATEMENT = "$STATEMENT"  # in `around`, the statement that holds the match


def check_context_keys(values: Mapping[str, Any]) -> None:
    given = [key for key in CONTEXT_KEYS if key in values]
    if not given:
        return
    if not isinstance(values.get("match"), str):
        raise HintError(given[0], "needs a `match` that is a pattern")
    if "at" in values and not VARIABLE.fullmatch(values["at"]):
        raise HintError("at", "must be one variable of `match`, such as $A")
    if "around" in values and values["around"].count(STATEMENT) != 1:
        raise HintError("around", f"must hold {STATEMENT} once")
    lists = values.get("types", {}).items()
    if not all(isinstance(n, str) and isinstance(ts, list) and all(isinstance(t, str) for t in ts) for n, ts in lists):
        raise HintError("types", "must give each variable a list of types, such as {A: [Path]}")
    _check_headers(values)
    _check_variables(values)


def _check_headers(values: Mapping[str, Any]) -> None:
    for key in ("inside", "or_inside"):
        if key in values and not is_header(values[key]):
            raise HintError(key, "must be a header, which ends with `:` or `{`")
    for key, needed in (("or_inside", "inside"), ("new_name", "or_inside")):
        if key in values and needed not in values:
            raise HintError(key, f"needs `{needed}`")
    inside, other = (set(named_variables(values.get(key, ""))) for key in ("inside", "or_inside"))
    if "or_inside" in values and len(inside - other) > bool(re.fullmatch(r"[\w$]+", values.get("new_name", ""))):
        raise HintError("new_name", "must name the one variable that `inside` has and `or_inside` lacks")


def _check_variables(values: Mapping[str, Any]) -> None:
    own = set(named_variables(values["match"]))
    known = own.union(named_variables(values.get("inside", "")))
    uses = {
        "rewrite": (named_variables(values["rewrite"]), known),
        "around": (VARIABLE.findall(values.get("around", "").replace(STATEMENT, "")), known),
        "at": (VARIABLE.findall(values.get("at", "")), own),
        "types": ([f"${name.lstrip('$')}" for name in values.get("types", {})], own),
    }
    for key, (names, captured) in uses.items():
        if unknown := [name for name in names if name not in captured]:
            raise HintError(key, f"uses {unknown[0]}, which `match` does not capture")
