"""How many examples must agree before a fix is offered. One is enough unless it may be about its own place alone."""

import re

from healbot.learn.extract.example import Example
from healbot.learn.extract.nodes import WORD, Node
from healbot.learn.generalize.outline import EditPattern, is_plain_value
from healbot.learn.generalize.renames import rename_of
from healbot.learn.generalize.strings import opened

NEVER = 1_000_000

_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|\w \w|[^\x00-\x7f]")
_TEXT_KEYS = re.compile(
    r"(?i)(alt|title|label|name|id|message|msg|description|placeholder|reason|key|for|expect|context|error)\W{1,4}$"
)
# Attributes whose value is a list of fixed keywords.
_KEYWORD_KEYS = re.compile(r"\b(rel|sandbox|allow|autocomplete)\W{1,4}$")
_DIAGNOSTIC = re.compile(r"(?i)console|print|debug|dbg|trace|breakpoint|alert|dump")
_ASKS_FOR_REMOVAL = re.compile(r"(?i)\b(remove|delete|left ?over)")


def support_needed(example: Example, outline: EditPattern, message: str) -> int:
    if not example.after:
        return _for_removal(example, outline, message)
    text = opened(outline)
    dropped = set(outline.dropped) - (text.carried if text else set())
    # A match in the middle of a text says nothing about the rest of that text.
    matched = [leaf for leaf in outline.before.leaves if leaf.is_string and leaf.overlaps(*outline.span)]
    texts = (
        [] if text or rename_of(outline) else [leaf for leaf in matched if leaf.tokens[0] not in outline.after.tokens]
    )
    lost_code = not all(map(_is_constant, [*texts, *(node for node in dropped if not node.overlaps(*outline.span))]))
    invents = not text.interpolates if text and not text.adds_words else _invents_words(outline)
    renames_operand = example.local and any(node.kind == "identifier" for node in dropped)
    return (
        2 if lost_code or invents or renames_operand or _spells_a_variable(outline) or _is_a_refactoring(outline) else 1
    )


def is_special(outline: EditPattern) -> bool:
    """Whether what the fix dropped is a well-known value, such as `null`, that may be why it differs from others."""
    text = opened(outline)
    return all(
        node.overlaps(*outline.span) or (is_plain_value(node) and not re.fullmatch(r"[1-9]\d*", node.text))
        for node in set(outline.dropped) - (text.carried if text else set())
    )


def takes_apart(outline: EditPattern) -> bool:
    """Whether the fix kept only a piece of an operand, as it keeps `Map` of `Map<K, V>`. That form sets it apart."""
    holders = {outer for hole in outline.holes for outer in hole.ancestors() if not outer.overlaps(*outline.span)}
    operands = {node for node in holders if node.parent and not node.kind.endswith(("arguments", "_list"))}
    return bool(outline.dropped) and all(not operands.isdisjoint(node.ancestors()) for node in outline.dropped)


def argument_count(outline: EditPattern) -> int | None:
    """Of the call that was fixed, if it is one."""
    return next((len(part.parts) for part in outline.before.parts if part.field == "arguments"), None)


def _for_removal(example: Example, outline: EditPattern, message: str) -> int:
    """People delete code for many reasons. That is the fix only where the code does nothing that is needed."""
    if len(outline.before.tokens) == 1 or _ASKS_FOR_REMOVAL.search(message):
        return 1
    return 2 if _DIAGNOSTIC.search(example.before[: example.match[1]]) else NEVER


def _is_constant(node: Node) -> bool:
    return is_plain_value(node) or (node.is_string and not _PROSE.search(node.text))


def _is_a_refactoring(outline: EditPattern) -> bool:
    """Whether the violation may have gone only because the code was reworked.

    So it is when nothing but an operand is left, or when a statement that holds others became another kind of one.
    """
    before, after = outline.before, outline.after
    inside = {leaf for node in outline.holes for leaf in node.leaves}
    unwrapped = all(leaf in inside or leaf.text in "(){};" for leaf in after.leaves)
    compound = any(node.is_block or node.kind.endswith("statement") for node in (*before.parts, *after.parts))
    return unwrapped or (compound and before.kind != after.kind and before.kind.endswith("statement"))


def _spells_a_variable(outline: EditPattern) -> bool:
    """Whether the new code has an operand's name in a place where no variable can stand, so that it would stay."""
    names = {node.text for node in outline.holes if node.kind == "identifier"}
    inside = {leaf for node in outline.holes for leaf in node.leaves}
    kept = set(outline.after.leaves) - inside
    return any(leaf.text in names and leaf.file.is_name(leaf.raw) for leaf in kept)


def _invents_words(outline: EditPattern) -> bool:
    """Whether the fix wrote text for people, or named something after the code at hand."""
    old = set(outline.before.tokens)
    operands = {word.lower() for node in outline.holes for word in WORD.findall(node.text)}
    return any(
        (_PROSE.search(leaf.text) and not _KEYWORD_KEYS.search(leaf.source[: leaf.start]))
        or _TEXT_KEYS.search(leaf.source[: leaf.start])
        or operands.intersection(WORD.findall(leaf.text.lower()))
        for leaf in outline.after.leaves
        if leaf.is_string and leaf.tokens[0] not in old and WORD.search(leaf.text)
    )
