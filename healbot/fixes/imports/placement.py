"""Where a new import statement goes: in its section, and in order where the others are."""

import re
from collections.abc import Container, Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.imports.add import imports_in
from healbot.fixes.imports.header import (
    at_top,
    ends_line,
    has_gap_below,
    is_attribute,
    is_header_comment,
    lines_at,
    lines_below,
    script_for,
)
from healbot.fixes.imports.name_lists import is_sorted
from healbot.syntax.edits import Edit
from healbot.syntax.import_styles.style import ImportStyle
from healbot.syntax.languages.language import Import
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, is_comment, items, neighbour, parse

# A comment that is about the next line, and not a heading for the imports below it.
_ABOUT_NEXT_LINE = re.compile(r"-next\b|^///|^/\*\*|nolint|noinspection|\bignore\b|\bnosem")


class _Row(NamedTuple):
    """An import statement that has its lines to itself, or an item of a bracketed block of them."""

    node: Node
    first: Import


def placed(
    style: ImportStyle, source: ParsedFile, line: str, holder: Node, first_use: int, going: Container[Node] = ()
) -> Edit:
    imports = source.language.imports
    wanted = imports_in(source.language, line)[0]
    rows = _rows(source, holder, first_use, imports.runs_in_order(wanted.statement))
    if wanted.statement.type in imports.leading:
        rows = [row for row in rows if row.node.type in imports.leading]
    if not rows:
        return at_top(source, holder, [line], style, first_use)
    statements = items(parse(source.language, line + "\n").root)
    is_one_import = [node for node in statements if node.type not in source.kinds.decorators] == [wanted.statement]
    if grouped := [row for row in rows if row.node != row.first.statement]:
        return _sorted_in(style, source, grouped, wanted, line.removeprefix("import").strip())
    if is_one_import and style.statement_orders() and not imports.groups:
        return _sorted_in(style, source, rows, wanted, line)
    twins = [row for row in rows if is_one_import and style.same_module(row.first, wanted)]
    return lines_below(source, (twins or [row for row in rows if row.node in going] or rows)[-1].node, [line])


def misplaced(style: ImportStyle, source: ParsedFile, changed: Sequence[Node]) -> list[Node]:
    """Those of these statements that keep their neighbours from being sorted, and are free to move among them."""

    def is_in_order(rows: Sequence[_Row]) -> bool:
        return any(is_sorted([row.first for row in rows], order) for order in style.statement_orders())

    def is_free(node: Node) -> bool:
        above, below = node.prev_sibling, node.next_sibling
        is_annotated = above and (is_comment(above) or is_attribute(source, above)) and not has_gap_below(source, above)
        has_remark = below and is_comment(below) and not source.lines.opens(below.start_byte)
        return not (is_annotated or has_remark or source.language.imports.runs_in_order(node))

    free, found = list(filter(is_free, changed)), []
    for holder in dict.fromkeys(node.parent or source.root for node in free) if style.statement_orders() else ():
        rows = _rows(source, holder, len(source.text), False)
        for run in (run for block in (_blocks(source, rows) if rows else ()) for run in _runs(source, block)):
            staying = [row for row in run if row.node not in free] or run[:1]
            if is_in_order(staying) and not is_in_order(run):
                found += [row.node for row in run if row not in staying]
    return found


def _rows(source: ParsedFile, holder: Node, first_use: int, runs_in_order: bool) -> list[_Row]:
    imports, rows = source.language.imports, {}
    for found in reversed(scopes_of(source).imports):
        statement, group = found.statement, found.node.parent
        if statement.parent != holder or statement.type in imports.preamble or statement.start_byte > first_use:
            continue
        if source.script_at(statement.start_byte) != script_for(source, first_use):
            continue
        is_grouped = group and group.type in imports.groups and source.lines.opens(group.end_byte - 1)
        node = found.node if is_grouped else statement
        if ends_line(source, node) and (runs_in_order or not imports.runs_in_order(statement)):
            rows[node] = _Row(node, found)
    return sorted(rows.values(), key=lambda row: row.node.start_byte)


def _sorted_in(style: ImportStyle, source: ParsedFile, rows: Sequence[_Row], wanted: Import, line: str) -> Edit:
    section = style.section(wanted)
    blocks = _blocks(source, rows)
    peers = [row for row in rows if style.section(row.first) == section]
    if peers:
        # Code between two blocks may prepare for the second, as a change of `sys.path` does.
        if source.language.imports.runs_in_order(wanted.statement):
            peers = [row for row in next(block for block in blocks if peers[-1] in block) if row in peers]
        nearest = max(reversed(peers), key=lambda row: _shared(row.first, wanted))
        run = next(run for block in blocks for run in _runs(source, block) if nearest in run)
        choices = [peers, [row for row in run if row in peers]] if style.sections_are_rigid else [run]
        return _in_order(style, source, choices, wanted, line)
    later = next((row for row in rows if style.section(row.first) > section), None)
    anchor = later or rows[-1]
    runs = _runs(source, next(block for block in blocks if anchor in block))
    is_mixed = any(len({style.section(row.first) for row in run}) > 1 for run in runs)
    separates = not is_mixed and (style.separates_sections or len(runs) > 1)
    if not separates and not style.sections_are_rigid:
        return _in_order(style, source, [next(run for run in runs if anchor in run)], wanted, line)
    if later:
        return _above(source, later.node, [line, *[""] * separates], with_headings=True)
    return lines_below(source, anchor.node, [line], gap=separates)


def _in_order(style: ImportStyle, source: ParsedFile, choices: Sequence[list[_Row]], wanted: Import, line: str) -> Edit:
    """Among the first of these sets of rows that is sorted, or else below the last."""
    for rows in choices:
        for order in style.statement_orders():
            if is_sorted([row.first for row in rows], order):
                earlier = [row for row in rows if order(row.first) <= order(wanted)]
                return (
                    lines_below(source, earlier[-1].node, [line]) if earlier else _above(source, rows[0].node, [line])
                )
    return lines_below(source, choices[-1][-1].node, [line])


def _above(source: ParsedFile, node: Node, lines: Sequence[str], with_headings: bool = False) -> Edit:
    start = _top(source, node)
    while (
        (comment := start.prev_named_sibling)
        and is_comment(comment)
        and source.lines.opens(comment.start_byte)
        and not has_gap_below(source, comment)
        and not is_header_comment(source, comment)
        and (_ABOUT_NEXT_LINE.search(source.of(comment)) or (with_headings and neighbour(comment, -1)))
    ):
        start = comment
    return lines_at(source, source.lines.start(start.start_byte), lines, source.lines.indent(start.start_byte))


def _top(source: ParsedFile, node: Node) -> Node:
    """The statement's first attribute, or else the statement."""
    while (above := neighbour(node, -1)) and is_attribute(source, above):
        node = above
    return node


def _blocks(source: ParsedFile, rows: Sequence[_Row]) -> list[list[_Row]]:
    """The rows between other statements."""
    return _split(rows, [_top(source, row.node) != neighbour(above.node, 1) for above, row in pairwise(rows)])


def _runs(source: ParsedFile, block: Sequence[_Row]) -> list[list[_Row]]:
    """The rows between blank lines."""
    return _split(block, [has_gap_below(source, row.node) for row in block[:-1]])


def _split(rows: Sequence[_Row], breaks: Sequence[bool]) -> list[list[_Row]]:
    parts = [[rows[0]]]
    for row, is_break in zip(rows[1:], breaks, strict=True):
        parts += [[]] if is_break else []
        parts[-1].append(row)
    return parts


def _shared(first: Import, second: Import) -> int:
    """How many leading parts two modules' names have in common."""
    pairs = zip(*(re.split(r"[./:]+", each.module or each.member) for each in (first, second)), strict=False)
    return len(list(takewhile(lambda pair: pair[0] == pair[1], pairs)))
