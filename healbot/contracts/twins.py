"""Reads the comments with which a team silences a rule of its linter, so that the rule's twin can stay quiet too."""

import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from healbot.contracts.offsets import places
from healbot.syntax.edits import Spans

Reach = Literal["line", "next", "file", "from", "until"]


class _Directive(NamedTuple):
    regex: str  # its group holds the rules that it names, and one that names none silences them all
    reach: Reach
    own_line: Reach | None = None  # its reach when no code stands before it, if that differs


_JS = r"(?://|/\*|<!--)\s*"  # the last for a component's markup
_JS_RULES = r"(?:(?![\w-])|(?=-->))((?:(?!\s--|-->|\*/)[^\n])*)"
_BLOCK_RULES = r"(?:(?![\w-])|(?=-->))((?:(?!\s--|-->|\*/)[\s\S]){0,2000})"
_BIOME_RULE = r" +lint\b/?([\w/]*)"
_CODES = r"(?:\s*:\s*([A-Z]+\d+(?:[,\s]+[A-Z]+\d+)*))?"
_NAMES = r"\s*=\s*([\w-]+(?: *, *[\w-]+)*)"
_ESLINT = (
    _Directive(rf"{_JS}(?:es|ox)lint-disable-line{_JS_RULES}", "line"),
    _Directive(rf"{_JS}(?:es|ox)lint-disable-next-line{_JS_RULES}", "next"),
    _Directive(rf"(?:/\*|<!--)\s*(?:es|ox)lint-disable{_BLOCK_RULES}", "from"),
    _Directive(rf"//\s*oxlint-disable{_JS_RULES}", "from"),
    _Directive(rf"(?:/\*|<!--)\s*(?:es|ox)lint-enable{_BLOCK_RULES}", "until"),
    _Directive(rf"//\s*oxlint-enable{_JS_RULES}", "until"),
)
_ESLINT_CONFIG = re.compile(r"/\*\s*eslint\s((?:(?!\*/)[\s\S]){0,2000})")
_NOQA = (
    _Directive(rf"#\s*(?i:noqa)\b{_CODES}", "line"),
    _Directive(rf"#\s*(?:ruff|flake8)\s*:\s*(?i:noqa)\b{_CODES}", "file"),
    _Directive(r"#\s*ruff\s*:\s*disable\s*\[([^\]\n]+)", "from"),
    _Directive(r"#\s*ruff\s*:\s*enable\s*\[([^\]\n]+)", "until"),
)
LINTERS: Mapping[str, Sequence[_Directive]] = {
    "eslint": _ESLINT,
    "oxlint": _ESLINT,
    "biome": (
        _Directive(rf"{_JS}biome-ignore{_BIOME_RULE}", "next"),
        _Directive(rf"{_JS}biome-ignore-all{_BIOME_RULE}", "file"),
        _Directive(rf"{_JS}biome-ignore-start{_BIOME_RULE}", "from"),
        _Directive(rf"{_JS}biome-ignore-end{_BIOME_RULE}", "until"),
    ),
    "ruff": _NOQA,
    "flake8": _NOQA,
    "pylint": (
        _Directive(rf"#\s*pylint\s*:\s*disable{_NAMES}", "line", "from"),
        _Directive(rf"#\s*pylint\s*:\s*disable-next{_NAMES}", "next"),
        _Directive(rf"#\s*pylint\s*:\s*enable{_NAMES}", "until"),
        _Directive(r"#\s*pylint\s*:\s*skip-file()", "file"),
    ),
    "bandit": (_Directive(r"#\s*nosec\b:?((?:[ ,]+(?:B\d+|[a-z]+_\w+))*)", "line"),),
    "golangci-lint": (_Directive(r"//\s?nolint\b(?::([\w,-]+))?", "line", "next"),),
    "semgrep": (_Directive(r"(?://|/\*|#)\s*nosemgrep\b(?::\s*([\w.-]+(?: *, *[\w.-]+)*))?", "line", "next"),),
}  # fmt: skip


class _Silence(NamedTuple):
    first: int
    last: int
    is_named: bool  # it names the twin, and is no blanket directive


class Silences(NamedTuple):
    """The lines in which a rule's twins are silenced."""

    named: Spans
    blanket: Spans

    @property
    def is_empty(self) -> bool:
        return not any(lines.overlap(1, sys.maxsize) for lines in self)

    def cover(self, first: int, last: int) -> bool:
        """A linter may report any line of a match. A blanket directive further down is likely about other code."""
        return self.named.overlap(first, last + 1) or self.blanket.overlap(first, first + 1)


def read_silences(twins: Mapping[str, Sequence[str]], text: str) -> Silences:
    found = [each for linter, rules in twins.items() for each in _silences(LINTERS[linter], rules, text)]
    rules = "|".join(re.escape(rule.rpartition("/")[2]) for rule in twins.get("eslint", ()))
    is_off = rf"""(?<![\w-])(?:{rules})['"]?\s*:\s*\[?\s*['"]?(?:off|0)\b"""
    if rules and any(re.search(is_off, config) for config in _ESLINT_CONFIG.findall(text)):
        found.append(_Silence(1, len(text), True))
    return Silences(*(Spans((a, b + 1) for a, b, is_named in found if is_named == named) for named in (True, False)))


def _silences(directives: Sequence[_Directive], rules: Sequence[str], text: str) -> Iterator[_Silence]:
    comments = sorted(
        ((found, directive) for directive in directives for found in re.finditer(directive.regex, text)),
        key=lambda pair: pair[0].start(),
    )
    opened: _Silence | None = None
    for (found, directive), place in zip(comments, places(text, (each.start() for each, _ in comments)), strict=True):
        names = [name for name in re.findall(r"[\w@/.-]+", found[1] or "") if name != "all"]
        if names and not any(_is_same(name, rule) for name in names for rule in rules):
            continue
        stands_alone = place.source_line.startswith(found[0].partition("\n")[0].strip())
        reach = (stands_alone and directive.own_line) or directive.reach
        if reach == "from":
            opened = opened or _Silence(place.line, len(text), bool(names))
        elif reach == "until":
            yield from [opened._replace(last=place.line)] if opened else ()
            opened = None
        elif reach == "file":
            yield _Silence(1, len(text), bool(names))
        else:
            line = place.line + (reach == "next")
            yield _Silence(line, line, bool(names))
    yield from [opened] if opened else ()


def _is_same(written: str, rule: str) -> bool:
    """A team may load a plugin under any prefix, and Biome lets a comment name a whole group of rules."""
    return written.rpartition("/")[2] == rule.rpartition("/")[2] or rule.startswith(f"{written}/")
