"""Finds misspelt keys. A contract may hold keys of its own, so the loader passes over them in silence."""

from collections.abc import Iterator
from difflib import get_close_matches

from healbot.contracts.dialects import RULE_KEYS, written_keys
from healbot.render.lint_report import Mistake

_NEEDED = (
    "behavior",
    "scope",
    "forbidden_patterns",
    "required_patterns",
    "allowed_domains",
    "forbidden_domains",
    "auto_fix",
    "example_violation",
    "example_compliant",
    "twins",
    "skip_generated",
)
_OF_A_PATTERN = (
    "match",
    "selector",
    "constraints",
    "unless",
    "language",
    "names",
    "values",
    "unless_file_has",
    "code_only",
)
_LIKENESS = 0.85  # `autofx` passes, `score` does not


def misspelt_keys(name: str, content: bytes) -> Iterator[Mistake]:
    for rule_id, own, patterns in written_keys(content):
        for lines, needed in ((own, _NEEDED), *((pattern, _OF_A_PATTERN) for pattern in patterns)):
            for key in (key for key in lines if key not in RULE_KEYS and key not in needed and key != "name"):
                for meant in get_close_matches(key, [each for each in needed if each not in lines], 1, _LIKENESS):
                    message = f"healbot does not read the key {key}."
                    yield Mistake(name, lines[key], "misspelt_key", rule_id, message, f"Rename it to {meant}.")
        for key in (
            ("constraints", "unless", "unless_file_has") if any("match" in pattern for pattern in patterns) else ()
        ):
            if key in own:
                message = f"healbot reads {key} only beside `match`, and here it stands on the rule."
                yield Mistake(name, own[key], "misspelt_key", rule_id, message, "Indent it as far as `match`.")
