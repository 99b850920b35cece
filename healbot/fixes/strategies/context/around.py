"""`around`: new code around the statement that holds a match, such as a block for it or a line above it."""

import re

from healbot.fixes.codegen.interpolate import fill
from healbot.fixes.context_keys import STATEMENT
from healbot.fixes.plan import DeclinedError, SiteEdit
from healbot.fixes.strategies.rewrite import pieces_of
from healbot.syntax.edits import Edit
from healbot.syntax.parts.roles import is_block
from healbot.syntax.pattern import Found
from healbot.syntax.tree import ParsedFile, ancestors, parse_snippet, walk

_MARK = "healbot_statement"


def with_code_around(source: ParsedFile, found: Found, inner: Edit, around: str) -> SiteEdit:
    """`inner` is the rewrite of the match itself."""
    statement, lines = source.statement(found.node), source.lines
    start, end = source.code_span(statement)
    scopes = source.language.scoping.scopes | source.kinds.functions
    between = [node for node in ancestors(found.node.parent) if start <= node.start_byte and node.end_byte <= end]
    is_compound = any(map(is_block, walk(statement, lambda node: node.type not in source.kinds.functions)))
    if is_compound or not lines.opens(start) or any(node.type in scopes and not is_block(node) for node in between):
        raise DeclinedError("unclear-place", "the match is not in a simple statement, on a line of its own")
    code = fill(source, pieces_of(source, found, around.replace(STATEMENT, _MARK)), start)
    head, _, tail = code.partition(_MARK)
    text = _with_edit(source, inner, start, end)
    deeper = head.rpartition("\n")[2].removeprefix(lines.indent(start)) if "\n" in head else ""
    if deeper.isspace() and "\n" in text:
        if any(node.type in source.kinds.strings and "\n" in source.of(node) for node in walk(statement)):
            raise DeclinedError("unfit-capture", "indenting the statement would change a string in it")
        text = re.sub(r"\n(?![\r\n])", lambda _: "\n" + deeper, text)
    return SiteEdit(Edit(start, end, head + text + tail.removeprefix(";" * text.endswith(";"))), statement)


def _with_edit(source: ParsedFile, edit: Edit, start: int, end: int) -> str:
    """The statement's new text, with parentheses where the new code would not stay one operand."""
    before, after = source.text[start : edit.start], source.text[edit.end : end]
    if parsed := parse_snippet(source.language, before + edit.text + after):
        offset = parsed[1] + len(before)
        if not parsed[0].exactly(offset, offset + len(edit.text)):
            return f"{before}({edit.text}){after}"
    return before + edit.text + after
