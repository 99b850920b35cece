"""`wrap_with` around the code that a regex captured."""

import re

from tree_sitter import Node

from healbot.contracts.regex import Match
from healbot.fixes.codegen.interpolate import Capture, Piece, fill
from healbot.fixes.placeholders import CAPTURED, check_filled
from healbot.fixes.plan import DeclinedError, SiteEdit
from healbot.fixes.strategies.find import check_whole_words
from healbot.fixes.strategies.replace import text_change
from healbot.fixes.target import words_of
from healbot.syntax.edits import Edit
from healbot.syntax.languages import jsx
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, neighbour, span


def code_at(source: ParsedFile, start: int, end: int) -> Node:
    prose = source.enclosing_string_or_comment(source.at(start))
    if prose and (prose.start_byte < start or is_comment(prose)):
        raise DeclinedError("false-match", "the match is text in a string or comment, not code")
    check_whole_words(source.text, start, start)
    node = source.covering(start, end)
    return source.at(start) if node.type in source.kinds.blocks or node.type == "expression_statement" else node


def around_capture(source: ParsedFile, code: str, match: Match, find: str | None) -> list[SiteEdit]:
    check_filled(code, CAPTURED)
    group = (match.groups[1] if find is not None and len(match.groups) > 1 else None) or (match.start, match.end)
    start, end = source.trim(*group)
    _check_markup(source, code, code_at(source, start, end))
    # A pattern may spell out the text around the capture again. That text then stays as it is written.
    head, tail = source.text[match.start : start], source.text[end : match.end]
    repeated = re.fullmatch(rf"{_loosely(head)}(.*{CAPTURED}.*?){_loosely(tail.strip().lstrip(','))}", code, re.DOTALL)
    word = re.search(r"\w+", head)
    if word and not repeated and word[0] in code.partition(CAPTURED)[0]:
        new = fill(source, _pieces(code, Capture(start, end)), match.start)
        return [text_change(source, Edit(match.start, match.end, new))]
    code = repeated[1].strip() if repeated and head.strip() else code
    is_value = bool(re.search(r"[=:(,]\s*$", head))
    node, review = _expression_at(source, start, end, is_value), None
    # A wildcard that merely gave up, unlike a regex that spells out the capture or what follows it.
    is_open_ended = find and head.strip() and not tail.strip() and "(?=" not in find
    if is_open_ended and words_of(find or "").isdisjoint(re.findall(r"\w+", source.text[start:end])):
        whole = _whole_value(source, node, is_value)
        if whole != node:
            node, review = whole, "`find` captures only the start of the value, and all of it is wrapped"
    opening = code.partition(CAPTURED)[0]
    if opening.strip() and source.text.endswith(opening, 0, node.start_byte):
        return []
    return [
        SiteEdit(Edit(*span(node), fill(source, _pieces(code, Capture(*span(node))), node.start_byte)), node, review)
    ]


def _check_markup(source: ParsedFile, code: str, node: Node) -> None:
    tag = next((each for each in ancestors(node) if each.type in jsx.TAGS or source.in_block(each)), None)
    name = source.of(tag.child_by_field_name("name")) if tag and tag.type in jsx.TAGS else ""
    if name in ("script", "Script", "style") and re.search(r"purify|saniti[sz]e(html)?\(", code, re.IGNORECASE):
        raise DeclinedError(
            "false-match", f"the body of `<{name}>` is not HTML, so an HTML sanitiser would break it and not protect it"
        )


def _whole_value(source: ParsedFile, node: Node, is_value: bool) -> Node:
    """All that begins with this node or, where it is an operand, its chain of members and calls."""
    language = source.language
    while (parent := node.parent) and parent.start_byte == node.start_byte and language.kinds.is_expression(parent):
        is_link = source.text[node.end_byte : parent.end_byte].lstrip().startswith((".", "?.", "[", "("))
        if not (is_link or is_value) or "sequence" in parent.type or "assignment" in parent.type:
            break
        node = parent
    return node


def _loosely(text: str) -> str:
    return r"\s*".join(map(re.escape, "".join(text.split())))


def _pieces(code: str, capture: Capture) -> list[Piece]:
    return [capture if part == CAPTURED else part for part in re.split(f"({CAPTURED})", code)]


def _expression_at(source: ParsedFile, start: int, end: int, is_value: bool) -> Node:
    """A regex stops short of an expression's end, or runs past it. The tree knows where it is."""
    starting = [node for node in ancestors(source.at(start)) if node.start_byte == start]
    values = (node for node in starting if source.kinds.is_expression(node) or node.type in source.kinds.bare_tuples)
    expressions = [node for node in values if not source.is_member(node)]
    found = next((node for node in expressions if node.end_byte >= end), expressions[-1] if expressions else None)
    # A regex for a whole value gives up at a line end or inside a bracket. Half a sanitised value is no fix.
    if (
        found
        and is_value
        and (found.end_byte > end or source.text[end : source.lines.end(end)].strip()[:2] in ("", "//"))
    ):
        found = next((node for node in reversed(expressions) if "sequence" not in node.type), found)
    found = found or next((node for node in starting if source.in_block(node)), None)
    if found is None:
        raise DeclinedError("unfit-capture", "what was captured is not a whole expression")
    holder = found.parent
    if is_value and holder and (last := neighbour(found, 1)) and last.start_byte < end < holder.end_byte:
        raise DeclinedError("unfit-capture", "what was captured is more than one value")
    assigned = found.parent and "assignment" in found.parent.type and found.parent.start_byte == start
    if assigned or source.language.scoping.is_written(found):
        raise DeclinedError("unfit-capture", "what was captured is assigned to, so it cannot be wrapped")
    return found
