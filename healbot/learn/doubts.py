"""How many examples must agree before a fix is offered. One is enough unless it may be about its own place alone."""

import re

from healbot.learn.example import Example
from healbot.learn.nodes import WORD, Node
from healbot.learn.outline import Outline, is_plain_value

NEVER = 1_000_000

_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|\w+ \w+ \w+|[^\x00-\x7f]")
_TEXT_KEYS = re.compile(r"(?i)(alt|title|label|name|id|message|msg|description|placeholder|reason|key|for)\W{1,4}$")
_DIAGNOSTIC = re.compile(r"(?i)console|print|debug|dbg|trace|breakpoint|alert|dump")
_ASKS_FOR_REMOVAL = re.compile(r"(?i)\b(remove|delete|left ?over)")


def support_needed(example: Example, outline: Outline, message: str) -> int:
    if not example.after:
        return _for_removal(example, outline, message)
    lost_code = any(not node.overlaps(*outline.span) and not _is_constant(node) for node in outline.dropped)
    return 2 if example.local or lost_code or _invents_words(outline) else 1


def is_special(outline: Outline) -> bool:
    """Whether what the fix dropped is a well-known value, such as `null`, that may be why it differs from others."""
    return all(
        node.overlaps(*outline.span) or (is_plain_value(node) and not re.fullmatch(r"[1-9]\d*", node.text))
        for node in outline.dropped
    )


def _for_removal(example: Example, outline: Outline, message: str) -> int:
    """People delete code for many reasons. That is the fix only where the code does nothing that is needed."""
    if len(outline.before.tokens) == 1 or _ASKS_FOR_REMOVAL.search(message):
        return 1
    return 2 if _DIAGNOSTIC.search(example.before[: example.match[1]]) else NEVER


def _is_constant(node: Node) -> bool:
    return is_plain_value(node) or (node.is_string and not _PROSE.search(node.text))


def _invents_words(outline: Outline) -> bool:
    """Whether the fix wrote text for people, or named something after the code at hand."""
    old = set(outline.before.tokens)
    operands = {word.lower() for node in outline.holes for word in WORD.findall(node.text)}
    return any(
        _PROSE.search(leaf.text)
        or _TEXT_KEYS.search(leaf.source[: leaf.start])
        or operands.intersection(WORD.findall(leaf.text.lower()))
        for leaf in outline.after.leaves
        if leaf.is_string and leaf.tokens[0] not in old and WORD.search(leaf.text)
    )
