"""How many examples must agree before a fix is offered. One is enough unless it may be about its own place alone."""

import re

from tree_sitter import Node

from healbot.fixes.strategies.rename_local import SPELLINGS, renamed
from healbot.learn.extract.example import Example
from healbot.learn.generalize.edit_pattern import EditPattern
from healbot.learn.generalize.renames import rename_of
from healbot.learn.generalize.strings import string_patterns
from healbot.syntax.parts.roles import is_block, is_identifier, is_list, is_plain_value, is_statement, is_target_list
from healbot.syntax.parts.tokens import WORD, is_plain_string, overlaps, parts, tokens
from healbot.syntax.tree import ParsedFile, ancestors

NEVER = 1_000_000

_PROSE = re.compile(r"^\W*[A-Z][a-z]+\b|\w \w|[^\x00-\x7f]")
_TEXT_KEYS = re.compile(
    r"(?i)(alt|title|label|name|id|message|msg|description|placeholder|reason|key|for|expect|context|error)\W{1,4}$"
)
# Attributes whose value is a list of fixed keywords.
_KEYWORD_KEYS = re.compile(r"\b(rel|sandbox|allow|autocomplete)\W{1,4}$")
_DIAGNOSTIC = re.compile(r"(?i)console|print|debug|dbg|trace|breakpoint|alert|dump")
_ASKS_FOR_REMOVAL = re.compile(r"(?i)\b(remove|delete|left ?over)")


def support_needed(example: Example, edit: EditPattern, message: str) -> int:
    if not example.after:
        return _for_removal(example, edit, message)
    if example.renames:
        old, new = edit.before.text, edit.after.text
        is_rule = not new.strip("_") or any(renamed(old, to).strip("_") == new.strip("_") for to in SPELLINGS)
        return 1 if is_rule or old.lower() in (edit.known.literal_tokens or ()) else 2
    if edit.spans_statements:
        return 2  # a neighbour may have changed for a reason of its own
    file, text, dropped = edit.before.file, string_patterns(edit), _really_dropped(edit)
    lost = [node for node in dropped if not overlaps(node, edit.span)]
    if not (text or rename_of(edit)):
        # A match in the middle of a text says nothing about the rest of that text.
        matched = (leaf for leaf in edit.before.leaves if is_plain_string(file, leaf) and overlaps(leaf, edit.span))
        lost += [leaf for leaf in matched if tokens(file, leaf)[0] not in edit.after.tokens]
    loses_code = not all(_is_constant(file, node) for node in lost)
    invents = not text.interpolates if text and not text.adds_words else _invents_words(edit)
    renames_operand = example.local and any(map(is_identifier, dropped))
    return 2 if loses_code or invents or renames_operand or _spells_a_variable(edit) or _is_a_refactoring(edit) else 1


def drops_only_constants(edit: EditPattern) -> bool:
    """Whether what the fix dropped is a well-known value, such as `null`, that may be why it differs from others."""
    file = edit.before.file
    return all(
        overlaps(node, edit.span) or (is_plain_value(file, node) and not re.fullmatch(r"[1-9]\d*", file.of(node)))
        for node in _really_dropped(edit)
    )


def takes_apart(edit: EditPattern) -> bool:
    """Whether the fix kept only a piece of an operand, as it keeps `Map` of `Map<K, V>`. That form sets it apart."""
    holders = {outer for part in edit.captured for outer in ancestors(part.parent) if not overlaps(outer, edit.span)}
    operands = {node for node in holders if node.parent and not is_list(node)}
    return bool(edit.dropped) and all(not operands.isdisjoint(ancestors(node.parent)) for node in edit.dropped)


def reshapes_result(edit: EditPattern) -> bool:
    """Whether the fix takes the value apart into another number of names, as `a, _, b` for `a, b`."""
    old, new = (
        [len(parts(side.file, n)) for n in side.walk() if is_target_list(n)] for side in (edit.before, edit.after)
    )
    return bool(old) and old != new


def argument_count(edit: EditPattern) -> int | None:
    """Of the call that was fixed, if it is one."""
    arguments = edit.before.node.child_by_field_name("arguments")
    return len(parts(edit.before.file, arguments)) if arguments else None


def _really_dropped(edit: EditPattern) -> set[Node]:
    """The dropped operands, less those whose text moved into a string."""
    text = string_patterns(edit)
    return set(edit.dropped) - (text.carried if text else set())


def _for_removal(example: Example, edit: EditPattern, message: str) -> int:
    """People delete code for many reasons. That is the fix only where the code does nothing that is needed."""
    if len(edit.before.tokens) == 1 or _ASKS_FOR_REMOVAL.search(message):
        return 1
    return 2 if _DIAGNOSTIC.search(example.before[: example.match[1]]) else NEVER


def _is_constant(file: ParsedFile, node: Node) -> bool:
    is_word = is_plain_string(file, node) and not _PROSE.search(file.of(node))
    return is_plain_value(file, node) or is_word or file.of(node) == "_"


def _is_a_refactoring(edit: EditPattern) -> bool:
    """Whether the violation may have gone only because the code was reworked.

    So it is when nothing but an operand is left, or when a statement that holds others became another kind of one.
    """
    before, after, carried = edit.before, edit.after, edit.carried_leaves()
    unwrapped = bool(carried) and all(leaf in carried or after.file.of(leaf) in "(){};" for leaf in after.leaves)
    compound = any(is_block(node) or is_statement(node) for node in (*before.parts, *after.parts))
    return unwrapped or (compound and before.node.type != after.node.type and is_statement(before.node))


def _spells_a_variable(edit: EditPattern) -> bool:
    """Whether the new code has an operand's name in a place where no variable can stand, so that it would stay."""
    names, new = {file.of(node) for file, node, _ in edit.carried() if is_identifier(node)}, edit.after.file
    return any(new.of(leaf) in names and new.is_name(leaf) for leaf in set(edit.after.leaves) - edit.carried_leaves())


def _invents_words(edit: EditPattern) -> bool:
    """Whether the fix wrote text for people, or named something after the code at hand."""
    file, old = edit.after.file, set(edit.before.tokens)
    operands = {word.lower() for node in edit.reused for word in WORD.findall(file.of(node))}
    strings = (n for n in edit.after.leaves if is_plain_string(file, n) and tokens(file, n)[0] not in old)
    return any(
        (_PROSE.search(text) and not _KEYWORD_KEYS.search(before))
        or _TEXT_KEYS.search(before)
        or operands.intersection(WORD.findall(text.lower()))
        for before, text in ((file.text[: leaf.start_byte], file.of(leaf)) for leaf in strings)
        if WORD.search(text)
    )
