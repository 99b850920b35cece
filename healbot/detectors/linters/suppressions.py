"""Comments and attributes that tell a linter or a type checker to keep quiet."""

import re
from collections import Counter

import re2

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
    r"#!?\[\s*(?:cfg_attr\s*\([^\]]*?)?(?:allow|expect)\s*\(",
)
# RE2, since Python's engine would try each alternative at every character of every edited file.
_DIRECTIVE = re2.compile("(?i)" + "|".join(_DIRECTIVES))
# The rules that a directive names. Adding one to its list silences as much as a new comment does.
_RULES = re.compile(r"[ \t:=\[(]*([\w@/:.-]+(?:(?:[ \t]*,\s*|[ \t]+(?=[A-Z]+\d))[\w@/:.-]+)*)")
_LONGEST_LIST = 2000


def suppressions(text: str) -> Counter[tuple[str, str]]:
    """How often each directive names each rule. `suppressions(new) - suppressions(old)` is what an edit silenced."""
    found = Counter({("healbot: ignore", ""): count_ignores(text)})
    for directive in _DIRECTIVE.finditer(text):
        named = _RULES.match(text, directive.end(), directive.end() + _LONGEST_LIST)
        found.update((directive[0].lower(), rule) for rule in re.split(r"[,\s]+", named[1] if named else ""))
    return found
