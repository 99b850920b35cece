"""Taking statements out of their blocks, so that the others mean what they did."""

import re
from collections import defaultdict
from collections.abc import Container
from itertools import groupby

from tree_sitter import Node

from healbot.fixes.codegen.layout import with_spaces
from healbot.fixes.plan import Plan, SiteEdit
from healbot.fixes.repair import is_open
from healbot.syntax.edits import Edit, Span
from healbot.syntax.tree import ParsedFile, items, neighbour

USED = "its value is used, so it cannot simply go"

_SEPARATOR = re.compile(r"[ \t]*;")
_CONTINUED = re.compile(r";\s*\\\s+\Z")


def remove_statements(source: ParsedFile, doomed: list[Node], plan: Plan) -> None:
    blocks: dict[Node, dict[Node, None]] = defaultdict(dict)
    for statement in doomed:
        if statement.parent and source.in_block(statement):
            blocks[statement.parent] |= dict.fromkeys(_with_attributes(source, statement))
        else:  # the body of a braceless `if`, loop or label
            plan.changes.append(SiteEdit(Edit(*_own_span(source, statement), source.language.spelling.empty_body)))
    for block, gone in blocks.items():
        plan.changes += _thinned(source, block, gone)


def _with_attributes(source: ParsedFile, statement: Node) -> list[Node]:
    """A `#[cfg(test)]` that stayed behind would pass to the next statement."""
    found = [statement]
    while (
        above := neighbour(found[-1], -1)
    ) and above.type in source.kinds.decorators - source.language.imports.preamble:
        found.append(above)
    return found


def _thinned(source: ParsedFile, block: Node, gone: Container[Node]) -> list[SiteEdit]:
    """The changes that take these statements out of one block."""
    statements, changes = [each for each in items(block) if not each.is_extra], []
    runs = [(is_gone, list(run)) for is_gone, run in groupby(statements, gone.__contains__)]
    for index, (is_gone, run) in enumerate(runs):
        if not is_gone:
            continue
        previous = runs[index - 1][1][-1] if index else None
        following = runs[index + 1][1][0] if index + 1 < len(runs) else None
        spans = _line_spans(source, run)
        if len(runs) == 1 and block.parent and source.language.spelling.empty_body != "{}":
            changes.append(SiteEdit(Edit(*spans.pop(0), source.language.spelling.empty_body)))
        cuts = _joined([_cut(source, *each) for each in spans], source)
        guarded = _own_span(source, run[-1]) != source.code_span(run[-1])
        joins = following is not None and source.text[following.start_byte] in source.language.spelling.joins_previous
        changes += [SiteEdit(Edit(*cut, "")) for cut in cuts]
        if following and joins and not guarded and is_open(source, previous):
            changes.append(SiteEdit(Edit(following.start_byte, following.start_byte, ";")))
    return changes


def _own_span(source: ParsedFile, statement: Node) -> Span:
    """A `;` that opens a later line is there for that line's sake."""
    start, end = source.code_span(statement)
    if source.text[end - 1] == ";" and source.lines.opens(end - 1) and source.text[end : source.lines.end(end)].strip():
        return source.trim(start, end - 1)
    return start, end


def _line_spans(source: ParsedFile, run: list[Node]) -> list[Span]:
    """Statements that share a line go as one."""
    spans: list[Span] = []
    for start, end in (_own_span(source, statement) for statement in run):
        if spans and not source.text[spans[-1][1] : start].strip(" \t;"):
            start = spans.pop()[0]
        spans.append((start, end))
    return spans


def _cut(source: ParsedFile, start: int, end: int) -> Span:
    """In Python and Go a `;` stands between statements, and one has to go too."""
    if source.text[end - 1] != ";" and (separator := _SEPARATOR.match(source.text, end)):
        return with_spaces(source, start, separator.end())
    before = source.trim(source.lines.start(start), start)[1]
    if continued := _CONTINUED.search(source.text, max(start - 200, 0), start):
        return continued.start(), end
    if before and source.text[before - 1] == ";" and source.at(before - 1).type in source.kinds.blocks:
        return (before - 1, end) if not source.lines.opens(start) else with_spaces(source, start, end)
    return with_spaces(source, start, end)


def _joined(cuts: list[Span], source: ParsedFile) -> list[Span]:
    """The last line of a file with no final line end takes the line end above it, which may already be taken."""
    while len(cuts) > 1 and cuts[-1][0] < cuts[-2][1]:
        end, start = cuts.pop()[1], cuts.pop()[0]
        cuts.append((source.lines.end(start - 1) if start else 0, end))
    return cuts
