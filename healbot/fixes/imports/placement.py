"""Where in a file a new import goes."""

import re
from collections.abc import Callable, Sequence

from tree_sitter import Node

from healbot.fixes.plan import DeclinedError
from healbot.syntax.edits import Edit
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


def _is_preamble(source: ParsedFile, node: Node) -> bool:
    return is_comment(node) or node.type in source.language.imports.preamble or is_prologue(source, node)


def insertion(source: ParsedFile, holder: Node, lines: Sequence[str], first_use: int) -> list[Edit]:
    language = source.language
    first = parse(language, lines[0] + "\n").root.children[0]
    if first.type in language.imports.leading:
        return [at_top(source, holder, lines)]
    in_order = language.imports.runs_in_order(first)
    statements = [
        found.statement
        for found in scopes_of(source).imports
        if found.statement.parent == holder
        and found.statement.type not in language.imports.preamble
        and found.statement.start_byte <= first_use
        and (in_order or not language.imports.runs_in_order(found.statement))
    ]
    groups = [child for node in statements for child in node.named_children if child.type in language.kinds.lists]
    if groups and not source.lines.opens(groups[-1].end_byte - 1):
        groups = []
    if groups and (order := language.imports.order):
        return [_into_group(source, groups[-1], line, order) for line in sorted(lines)]
    last = next((node for node in reversed(statements) if _ends_line(source, node)), None)
    if last:
        return [_below(source, last, lines)]
    return [at_top(source, holder, lines)]


def _last_offset(source: ParsedFile, node: Node) -> int:
    """A node's last character. A `;` that opens a later line guards that line, and is not counted."""
    end = source.trim(node.start_byte, node.end_byte)[1]
    if source.text[end - 1] == ";" and source.lines.opens(end - 1):
        end = source.trim(node.start_byte, end - 1)[1]
    return end - 1


def _ends_line(source: ParsedFile, node: Node) -> bool:
    following = neighbour(node, 1)
    return following is None or following.start_byte >= source.lines.after(_last_offset(source, node))


def _below(source: ParsedFile, node: Node, lines: Sequence[str], gap: bool = False) -> Edit:
    offset = _last_offset(source, node)
    while comment := source.enclosing_string_or_comment(source.at(max(source.lines.end(offset) - 1, 0))):
        if not is_comment(comment) or _last_offset(source, comment) <= offset:
            break
        offset = _last_offset(source, comment)
    return _lines_at(source, source.lines.after(offset), [""] * gap + [*lines], source.lines.indent(node.start_byte))


def _lines_at(source: ParsedFile, offset: int, lines: Sequence[str], indent: str) -> Edit:
    newline = source.lines.newline(max(offset - 1, 0))
    text = newline.join(indent + part if part else "" for line in lines for part in line.splitlines() or [""])
    if offset and source.text[offset - 1] != "\n":
        return Edit(offset, offset, newline + text)
    following = source.text[offset : offset + 200].lstrip()[:1]
    if text.endswith(")") and following and following in source.language.spelling.joins_previous.replace("/", ""):
        text += ";"
    return Edit(offset, offset, text + newline)


def _into_group(source: ParsedFile, group: Node, line: str, order: Callable[[str], tuple[bool, str]]) -> Edit:
    """Sorted into its section of a bracketed block of imports."""
    new, present = line.removeprefix("import").strip(), items(group)
    if not present:
        return _lines_at(source, source.lines.start(group.end_byte - 1), [new], "\t")
    is_late = order(new)[0]
    alike = [item for item in present if order(source.of(item))[0] == is_late]
    earlier = [item for item in alike if order(source.of(item)) < order(new)]
    if earlier or (is_late and not alike):
        return _below(source, (earlier or present)[-1], [new])
    start = (alike or present)[0].start_byte
    return _lines_at(source, source.lines.start(start), [new], source.lines.indent(start))


def at_top(source: ParsedFile, holder: Node, lines: Sequence[str]) -> Edit:
    """Below the header. A comment on the first declaration is no part of that, and stays with its declaration."""
    header, first = None, None
    for node in holder.named_children:
        if is_comment(node) and not _is_header_comment(source, node):
            continue
        if not _is_preamble(source, node):
            first = node
            break
        header = node
    if header is None:
        start = holder.named_children[0].start_byte if holder.parent else 0
        if not source.lines.opens(start):
            raise DeclinedError(
                "import-placement", "the module is written on one line, which leaves no place for the import"
            )
        return _lines_at(source, source.lines.start(start), lines, source.lines.indent(start) if start else "")
    while (below := header.next_named_sibling) and is_comment(header) and _continues(source, header, below):
        header = below
    if first and not _ends_line(source, header):
        raise DeclinedError(
            "import-placement", "the file's header shares its line with code, which leaves no place for the import"
        )
    return _below(source, header, lines, gap=_has_gap_below(source, header))


def _continues(source: ParsedFile, comment: Node, below: Node) -> bool:
    """The next line of a licence that is written as line comments."""
    are_plain = all(re.match(r"(//|#)(\s|$)", source.of(each)) for each in (comment, below))
    return are_plain and not _has_gap_below(source, comment)


def _is_header_comment(source: ParsedFile, comment: Node) -> bool:
    if _ABOUT_FILE.search(source.of(comment)):
        return True
    previous = neighbour(comment, -1)
    return previous is None and _has_gap_below(source, comment) and not source.of(comment).startswith("///")


def _has_gap_below(source: ParsedFile, node: Node) -> bool:
    below = source.lines.after(_last_offset(source, node))
    return below < len(source.text) and not source.text[below : source.lines.after(below)].strip()
