"""Whether running a piece of code could change anything."""

import re

from tree_sitter import Node

from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, items, walk

_JUMPS = re.compile(r"(return|throw|raise|break|continue|goto)_(statement|expression)")


def has_effects(source: ParsedFile, node: Node, in_callbacks: bool = False) -> bool:
    """An assignment, `++`, `await` or a call that is not a known pure builtin."""
    language = source.language
    for each in walk(node, lambda inner: in_callbacks or inner.type not in language.kinds.functions):
        if each.type in language.effects.kinds:
            return True
        if each.type in language.kinds.calls and not _is_pure(source, each, source.callee(each)):
            return True
        if language.effects.unparsed(each, source.of):
            return True
    return False


def _is_pure(source: ParsedFile, call: Node, callee: str) -> bool:
    pure, owner = source.language.effects.pure_calls, callee.partition(".")[0]
    callee = re.sub(r"""^(['"]).*\1""", '""', callee)
    if callee in pure:
        return all(each.imported and each.imported.module == owner for each in scopes_of(source).resolve(owner, call))
    return "." in callee and "." + callee.rpartition(".")[2] in pure


def loss_in(source: ParsedFile, node: Node, start: int = 0, end: int = 0) -> str | None:
    """Why removing this code might lose more than what the rule matched, from `start` to `end`."""
    language, core = source.language, node
    while core.type in ("expression_statement", *language.kinds.wrappers):
        core = items(core)[0]
    parts = [core]
    if core.type in language.kinds.calls or "assignment" in core.type:
        head, *parts = items(core)
        # The calls that lead up to the last are a part of what is forbidden if the rule matched them.
        links = (each for each in walk(head) if each.type in language.kinds.lists or each.end_byte <= start)
        parts += [head] if head.end_byte > end else links
    run = list(walk(node, lambda each: each.type not in language.kinds.functions))
    calls = [each for each in run if each.type in language.kinds.calls]
    # In a branch or a function, other code counts on not being reached after an exit.
    exits = node.parent != source.root and any(
        re.fullmatch(language.effects.exits, source.callee(call)) for call in calls
    )
    if exits or any(_JUMPS.fullmatch(each.type) for each in run):
        return "removing it changes where the code goes next"
    if any(re.match(language.effects.writes_data, source.of(call)) for call in calls):
        return "it writes to a file or stream, which would lose that data"
    if "assignment" in core.type and end <= head.end_byte and source.of(head).startswith(language.effects.void_calls):
        return f"it replaces `{source.of(head)}`, and is no call of it"
    if any(has_effects(source, part, in_callbacks=True) for part in parts):
        return "code that may have effects would be removed with it"
    code_end = source.code_span(node)[1]
    if any(is_comment(each) and each.start_byte < code_end for each in walk(node)):
        return "a comment inside it would be lost"
    return None
