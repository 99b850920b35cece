"""Adding and taking away pieces of code in the layout of the code around them."""

import re

from tree_sitter import Node

from healbot.syntax.edits import Edit, Span
from healbot.syntax.tree import ParsedFile, is_comment, items

_SPACES = re.compile(r"[ \t]*")


def indented(source: ParsedFile, offset: int, code: str) -> str:
    """A template's lines with the line ends and the indentation of this place."""
    return re.sub(r"\r?\n(?=([^\r\n]?))", lambda found: _line_break(source, offset, bool(found[1])), code)


def _line_break(source: ParsedFile, offset: int, indent: bool = True) -> str:
    return source.lines.newline(offset) + source.lines.indent(offset) * indent


def before(source: ParsedFile, item: Node, code: str, comma: str = ",") -> Edit:
    """Add an item in front of another, on a line of its own if that one has one."""
    start = item.start_byte
    if not source.lines.opens(start):
        return Edit(start, start, f"{code}{comma} ")
    above = item.prev_sibling
    while above and is_comment(above) and source.lines.opens(above.start_byte):
        start, above = above.start_byte, above.prev_sibling
    return Edit(start, start, indented(source, start, code) + comma + _line_break(source, start))


def after(source: ParsedFile, item: Node, code: str, comma: str = ",") -> Edit:
    """Add an item behind another. A comment at the end of that one's line stays with it."""
    end = item.end_byte
    if not source.lines.opens(item.start_byte):
        return Edit(end, end, f"{comma} {code}")
    line_break = _line_break(source, item.start_byte)
    rest = source.text[end : source.lines.end(end)]
    if found := re.fullmatch(r"(\s*,)?\s*(?://.*|#.*|/\*.*\*/\s*)?", rest):
        if found[1]:
            return Edit(end + len(rest), end + len(rest), line_break + code + comma)
        return Edit(end, end + len(rest), comma + rest + line_break + code)
    return Edit(end, end, comma + line_break + code)


def at_end(source: ParsedFile, holder: Node, code: str) -> Edit:
    """Add the last item of a bracketed list."""
    if present := items(holder):
        return after(source, present[-1], code)
    start, end = holder.start_byte + 1, holder.end_byte - 1
    padding = source.language.spelling.record_padding * (holder.type in source.kinds.records)
    return Edit(start, end if source.text[start:end].isspace() else start, padding + code + padding)


def with_spaces(source: ParsedFile, start: int, end: int) -> Span:
    """What to delete with a span: its lines if nothing else is on them, else the spaces on one side."""
    lines, text = source.lines, source.text
    spaces = _SPACES.match(text, end)
    following = spaces.end() if spaces else end
    closes = following >= lines.end(end)
    if lines.opens(start) and closes:
        start, end = lines.start(start), lines.after(end)
        if start and not text.endswith("\n", 0, end):  # the file keeps its lack of a final line end
            start = lines.end(start - 1)
        return start, end
    if lines.opens(start) or (following > end and not closes):
        return start, following
    while text[start - 1] in " \t":
        start -= 1
    return start, end


def with_comma(source: ParsedFile, item: Node) -> Span:
    """What to delete with an item of a list."""
    start, end = item.start_byte, item.end_byte
    following, previous = item.next_sibling, item.prev_sibling
    if following and following.type == ",":
        return with_spaces(source, start, following.end_byte)
    if (
        previous
        and previous.type == ","
        and (not source.lines.opens(start) or not source.language.spelling.trailing_commas)
    ):
        return previous.start_byte, end
    return with_spaces(source, start, end)


def without_item(source: ParsedFile, item: Node) -> Edit:
    """Take an item out of its list. Comments between it and its comma stay."""
    comma = item.next_sibling
    while comma and is_comment(comma):
        comma = comma.next_sibling
    if comma is None or comma.type != "," or comma == item.next_sibling:
        return Edit(*with_comma(source, item), "")
    first, second = with_spaces(source, *item.byte_range), with_spaces(source, *comma.byte_range)
    return Edit(first[0], second[1], source.text[first[1] : second[0]])
