"""The list of names in an import statement: adding one in order, and wrapping the list as a formatter would."""

from collections import defaultdict
from collections.abc import Callable, Container, Sequence
from itertools import pairwise
from typing import Any, TypeVar

from tree_sitter import Node

from healbot.fixes.codegen import layout
from healbot.syntax.edits import Edit, narrowed
from healbot.syntax.import_styles.style import ImportStyle
from healbot.syntax.languages.language import Import
from healbot.syntax.tree import ParsedFile, is_comment, items, walk

Item = TypeVar("Item")


def joined(
    style: ImportStyle, source: ParsedFile, hosts: Sequence[Import], wanted: Import, going: Container[Node]
) -> list[Edit]:
    """The edits that put a name into the statement of one of these imports of its module. None may have room."""
    for host in hosts:
        if entry := style.entry(host, wanted, source):
            return [_inserted(style, source, host, entry, going)]
    return next(filter(None, (style.opening(host, wanted, source) for host in hosts)), [])


def is_sorted(present: Sequence[Item], order: Callable[[Item], Any]) -> bool:
    return all(first <= second for first, second in pairwise(map(order, present)))


def _inserted(style: ImportStyle, source: ParsedFile, host: Import, entry: str, going: Container[Node]) -> Edit:
    present = _entries(host)
    names = [source.of(node) for node in present]
    orders = [order for order in style.name_orders() if is_sorted(names, order)]
    index = next((number for number, node in enumerate(present, 1) if node in going), len(names))
    if orders:
        # A short list fits several orders. The file's other lists tell them apart.
        lists = defaultdict(list)
        for each in style.imports:
            lists[each.node.parent].append(style.source.of(each.node))
        order = max(orders, key=lambda order: sum(is_sorted(each, order) for each in lists.values()))
        index = sum(order(name) <= order(entry) for name in names)
    beside = present[max(index - 1, 0)]
    lines = [source.lines.number(node.start_byte) for node in present]
    is_alone = source.lines.opens(beside.start_byte) and lines.count(source.lines.number(beside.start_byte)) == 1
    if is_alone and source.lines.opens(present[0].start_byte) and "\\" not in source.of(host.statement):
        return layout.after(source, present[index - 1], entry) if index else layout.before(source, present[0], entry)
    offset = present[index - 1].end_byte if index else present[0].start_byte
    return Edit(offset, offset, f", {entry}" if index else f"{entry}, ")


def _entries(host: Import) -> list[Node]:
    """The list that this name is in. Where the statement holds it directly, the module's name comes first."""
    siblings = items(host.node.parent or host.statement)
    module = host.statement.child_by_field_name("module_name")
    return [node for node in siblings if node != module and not node.is_extra]


def refitted(style: ImportStyle, source: ParsedFile, statement: Node, before: str | None) -> list[Edit]:
    """Lay a list out anew if the change took it across the line width. `before` is None for a new statement."""
    start, end = source.code_span(statement)
    text, width, indent = source.text[start:end], style.width, source.lines.indent(start)
    new, old = style.split(text), style.split(before or "")
    shares_line = not source.lines.opens(start) or source.text[end : source.lines.end(end)].strip()
    if not new or not new.names or width is None or shares_line or any(map(is_comment, walk(statement))):
        return []

    def fits(line: str) -> bool:
        return len((indent + line).expandtabs(4)) <= width

    def written(lines: Sequence[str]) -> str:
        return (source.lines.newline(start) + indent).join(lines)

    fits_now, fitted = fits(style.on_one_line(new)), old is None or fits(style.on_one_line(old))
    is_filled = old is not None and style.fills_lines and before == written(style.wrapped(old, indent))
    if not fits_now and (is_filled or (fitted and "\n" not in text)):
        laid_out = written(style.wrapped(new, indent))
    elif fits_now and style.collapses_lists and (not fitted or (len(new.names) == 1 and "\n" not in text)):
        laid_out = style.on_one_line(new)
    else:
        return []
    return [narrowed(source.text, Edit(start, end, laid_out))] if laid_out != text else []
