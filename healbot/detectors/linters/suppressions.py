"""Comments and attributes that tell a linter or a type checker to keep quiet."""

import re
from collections import Counter

from healbot.detectors.ignores import count_ignores

_DIRECTIVES = (
    r"\bno(?:qa|sec|sem(?:grep)?|lint(?:nextline|begin)?|sonar|pmd|inspection)\b",
    r"\b(?:es|ox|style|ts)lint[-:]disable[\w-]*",
    r"/\*\s*(?:eslint|globals?|exported)\s",  # settings for one file, which can switch a rule off
    r"\b(?:biome|deno-lint|ast-grep)-ignore[\w-]*",
    r"\b(?:pylint|ruff|rubocop|revive|swiftlint|isort|mypy|pyright|type|ty|pyrefly|lint|phpcs|zizmor) ?: ?"
    r"(?:disable|ignore|file-ignore|skip|off)[\w-]*",
    r"\b(?:shellcheck|yamllint|hadolint) +(?:disable|ignore)[\w-]*",
    r"@ts-(?:ignore|expect-error|nocheck)|@Suppress\w*|\b(?:codeql|lgtm) ?\[|#pragma +warning +disable",
    r"#!?\[\s*(?:cfg_attr\s*\([^\]]{0,200}?)?(?:allow|expect)\s*\(",
)
# Then the rules that it names, since adding one to a list silences as much as a new comment does.
_RULES = r"[\w@/:.-]+(?:(?:[ \t]*,\s*|[ \t]+(?=[A-Z]+\d))[\w@/:.-]+)*"
_SUPPRESSION = re.compile(rf"(?P<directive>{'|'.join(_DIRECTIVES)})[ \t:=\[(]*(?P<rules>{_RULES})?", re.IGNORECASE)


def suppressions(text: str) -> Counter[tuple[str, str]]:
    """How often each directive names each rule. `suppressions(new) - suppressions(old)` is what an edit silenced."""
    found = Counter(
        (each["directive"].lower(), rule)
        for each in _SUPPRESSION.finditer(text)
        for rule in re.split(r"[,\s]+", each["rules"] or "")
    )
    return found + Counter({("healbot: ignore", ""): count_ignores(text)})
