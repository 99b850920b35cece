"""The top of a file, which stays above its imports, and the insertion of whole lines."""

import re
from collections.abc import Sequence

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.syntax.edits import Edit, Span
from healbot.syntax.import_styles.style import ImportStyle
from healbot.syntax.languages.language import Language
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, ancestors, is_comment, items, neighbour, parse

# Comments that speak of the whole file, even with no blank line below them.
_ABOUT_FILE = re.compile(
    r"^#!|^//!|^/\*!|^///\s*<|coding[:=]|copyright|rights reserved|SPDX-|©|eslint-(disable|env)(?![-\w])"
    r"|\blicen[cs](ed\b|e:)|@licen|\b(MIT|BSD|GPL|Apache|ISC|Public)\b.*licen"
    r"|@(flow|ts-nocheck|ts-check|jsx\w*|file\w*|(jest|vitest)-environment)\b|^#\s*(mypy|ruff|flake8|pyright):",
    re.IGNORECASE,
)


def holder_of(source: ParsedFile, place: Node) -> Node:
    """The file, or the inline module that has imports of its own."""
    for node in ancestors(place):
        if node.type in source.language.imports.scopes and (body := node.child_by_field_name("body")):
            return body
    return source.root


def is_prologue(source: ParsedFile, statement: Node) -> bool:
    """A statement that is only a string: a directive or docstring, if it comes first."""
    parts = items(statement) if statement.type == "expression_statement" else []
    return len(parts) == 1 and parts[0].type in source.language.imports.prologues


def is_header(language: Language, line: str) -> bool:
    """A hint's `import_line` that is no import, but a directive or comment that belongs at the top."""
    source = parse(language, line + "\n")
    nodes = source.root.named_children
    return bool(nodes) and all(_is_preamble(source, node) for node in nodes) and not scopes_of(source).imports


def is_attribute(source: ParsedFile, node: Node) -> bool:
    """An attribute that stands as a statement of its own, and belongs to the next one."""
    return node.type in source.kinds.decorators and node.type not in source.language.imports.preamble


def _is_preamble(source: ParsedFile, node: Node) -> bool:
    return is_comment(node) or node.type in source.language.imports.preamble or is_prologue(source, node)


def _last_offset(source: ParsedFile, node: Node) -> int:
    """A node's last character. A `;` that opens a later line guards that line, and is not counted."""
    end = source.trim(node.start_byte, node.end_byte)[1]
    if source.text[end - 1] == ";" and source.lines.opens(end - 1):
        end = source.trim(node.start_byte, end - 1)[1]
    return end - 1


def ends_line(source: ParsedFile, node: Node) -> bool:
    following, line_end = neighbour(node, 1), source.lines.after(_last_offset(source, node))
    return (following is None or following.start_byte >= line_end) and not source.in_markup(node.start_byte, line_end)


def script_for(source: ParsedFile, use: int) -> Span:
    """The part of the file that takes the import for a use here. In a component, that is one script block."""
    return source.script_at(use) or (source.scripts or [(0, 0)])[-1]


def lines_below(source: ParsedFile, node: Node, lines: Sequence[str], gap: bool = False) -> Edit:
    offset = _last_offset(source, node)
    while comment := source.enclosing_string_or_comment(source.at(max(source.lines.end(offset) - 1, 0))):
        if not is_comment(comment) or _last_offset(source, comment) <= offset:
            break
        offset = _last_offset(source, comment)
    return lines_at(source, source.lines.after(offset), [""] * gap + [*lines], source.lines.indent(node.start_byte))


def lines_at(source: ParsedFile, offset: int, lines: Sequence[str], indent: str) -> Edit:
    newline = source.lines.newline(max(offset - 1, 0))
    text = newline.join(indent + part if part else "" for line in lines for part in line.splitlines() or [""])
    if offset and source.text[offset - 1] != "\n":
        return Edit(offset, offset, newline + text)
    following = source.text[offset : offset + 200].lstrip()[:1]
    if text.endswith(")") and following and following in source.language.spelling.joins_previous.replace("/", ""):
        text += ";"
    return Edit(offset, offset, text + newline)


def at_top(
    source: ParsedFile, holder: Node, lines: Sequence[str], style: ImportStyle | None = None, use: int = 0
) -> Edit:
    """Below the header. A comment on the first declaration is no part of that, and stays with its declaration."""
    header, first = None, None
    low, high = script_for(source, use)
    nodes = [node for node in holder.named_children if low <= node.start_byte < high]
    for node in nodes:
        if is_comment(node) and not is_header_comment(source, node):
            continue
        if not _is_preamble(source, node):
            first = node
            break
        header = node
    gap = style.blank_lines_above(first) if style else None
    if header is None:
        start = nodes[0].start_byte if holder.parent or (low and nodes) else low and high
        if not source.lines.opens(start):
            raise DeclinedError(
                "import-placement", "the module is written on one line, which leaves no place for the import"
            )
        edit = lines_at(source, source.lines.start(start), lines, source.lines.indent(start) if start else "")
        return _with_gap(source, edit, gap)
    while (below := header.next_named_sibling) and is_comment(header) and _continues(source, header, below):
        header = below
    if first and not ends_line(source, header):
        raise DeclinedError(
            "import-placement", "the file's header shares its line with code, which leaves no place for the import"
        )
    is_set_apart = has_gap_below(source, header) or (gap is not None and is_prologue(source, header))
    return _with_gap(source, lines_below(source, header, lines, gap=is_set_apart), gap)


def _with_gap(source: ParsedFile, edit: Edit, blank_lines: int | None) -> Edit:
    """The insertion, with just so many blank lines below it."""
    if not blank_lines:
        return edit
    end = source.lines.start(source.trim(edit.end, len(source.text))[0])
    return Edit(edit.start, max(end, edit.end), edit.text + source.lines.newline(edit.start) * blank_lines)


def _continues(source: ParsedFile, comment: Node, below: Node) -> bool:
    """The next line of a licence that is written as line comments."""
    are_plain = all(re.match(r"(//|#)(\s|$)", source.of(each)) for each in (comment, below))
    return are_plain and not has_gap_below(source, comment)


def is_header_comment(source: ParsedFile, comment: Node) -> bool:
    if _ABOUT_FILE.search(source.of(comment)):
        return True
    previous = neighbour(comment, -1)
    return previous is None and has_gap_below(source, comment) and not source.of(comment).startswith("///")


def has_gap_below(source: ParsedFile, node: Node) -> bool:
    below = source.lines.after(_last_offset(source, node))
    return below < len(source.text) and not source.text[below : source.lines.after(below)].strip()
