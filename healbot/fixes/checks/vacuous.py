"""Detects a required pattern that matches only a comment, a bare string or an unused import."""

import re
from collections.abc import Iterator

from healbot.contracts.matching import pattern_spans
from healbot.diagnostics import Diagnostic
from healbot.fixes.checks.change import Change
from healbot.model import RulePattern
from healbot.syntax.registry import language_of
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, parse, span

_ASKS_FOR_COMMENT = re.compile(r"^\s*(//|/\*|\*|#)|copyright|licen[cs]e|SPDX-|@[a-z]+\b(?!\()", re.IGNORECASE)
_ASKS_FOR_IMPORT = re.compile(r"""\b(import|from|require|use)\b|['"/]|::""")


def check_vacuous(change: Change) -> Iterator[Diagnostic]:
    """An import may be a first step towards a required pattern. A comment that merely spells it is none."""
    target = change.target
    if target.lacks_pattern and all(hunk.new.comments == hunk.new.nodes for hunk in change.hunks):
        required = (each.pattern for each in target.violations if each.kind == "required" and each.pattern)
        if any(is_hollow(target.path, change.new_text, pattern) for pattern in required):
            yield change.reject("still-violates", None, "the required pattern would match only a comment")


def is_hollow(path: str, text: str, pattern: RulePattern) -> bool:
    """Every match is in a comment, a bare string or an unused import, and the pattern does not ask for one."""
    language, matches = language_of(path), pattern_spans(pattern, path, text)
    if language is None or not matches:
        return False
    source = parse(language, text)
    return all(_is_idle(source, *source.trim(*match)) for match in matches)


def _is_idle(source: ParsedFile, start: int, end: int) -> bool:
    matched, node, names = source.text[start:end], source.at(start), scopes_of(source)
    prose = source.enclosing_string_or_comment(node)
    if prose and is_comment(prose):
        return not _ASKS_FOR_COMMENT.search(matched)
    here = [found for found in names.imports if found.statement.start_byte <= start < found.statement.end_byte]
    if here:
        if _ASKS_FOR_IMPORT.search(matched):
            return False
        named = [found for found in here if found.node.start_byte < end and start < found.node.end_byte] or here
        return not any(found.name in ("", "*") or names.uses(found.name) for found in named)
    alone = prose or source.covering(start, end)
    if alone.parent is None or alone.parent.type != "expression_statement":
        return False
    if prose:  # a directive is asked for with its quotes, or by its whole text
        return span(prose) < (start, end) and not matched.startswith("use ") and not _ASKS_FOR_COMMENT.search(matched)
    return source.is_name(alone)
