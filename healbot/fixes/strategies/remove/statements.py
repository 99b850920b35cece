"""Taking statements out of their blocks, so that the others mean what they did."""

import re
from collections import defaultdict
from itertools import groupby
from typing import NamedTuple

from tree_sitter import Node

from healbot.fixes.checks.structure import is_open
from healbot.fixes.codegen.layout import with_spaces
from healbot.fixes.imports.header import is_prologue
from healbot.fixes.plan import DeclinedError, Plan, SiteEdit
from healbot.syntax.edits import Edit, Span, Spans
from healbot.syntax.scopes import scopes_of
from healbot.syntax.tree import ParsedFile, items, neighbour, span, walk

USED = "its value is used, so it cannot simply go"

_SEPARATOR = re.compile(r"[ \t]*;")
_CONTINUED = re.compile(r";\s*\\\s+\Z")


class Doomed(NamedTuple):
    statement: Node
    review: str | None


def remove_statements(source: ParsedFile, doomed: list[Doomed], plan: Plan) -> None:
    gone = Spans(span(each.statement) for each in doomed)
    blocks: dict[Node, dict[Node, str | None]] = defaultdict(dict)
    used: dict[str, bool] = {}
    for statement, review in doomed:
        with plan.attempt(statement.start_byte):
            _check_declarations(source, statement, gone, used)
            if statement.parent and source.in_block(statement):
                blocks[statement.parent] |= dict.fromkeys(_with_attributes(source, statement), review)
            else:  # the body of a braceless `if`, loop or label
                edit = Edit(*_own_span(source, statement), source.language.spelling.empty_body)
                plan.changes.append(SiteEdit(edit, review=review))
    for block, reviews in blocks.items():
        with plan.attempt(next(iter(reviews)).start_byte):
            plan.changes += _thinned(source, block, reviews)


def _with_attributes(source: ParsedFile, statement: Node) -> list[Node]:
    """A `#[cfg(test)]` that stayed behind would pass to the next statement."""
    found = [statement]
    while (
        above := neighbour(found[-1], -1)
    ) and above.type in source.kinds.decorators - source.language.imports.preamble:
        found.append(above)
    return found


def _check_declarations(source: ParsedFile, statement: Node, gone: Spans, used: dict[str, bool]) -> None:
    names = scopes_of(source)
    if statement.type in source.language.scoping.exports:
        raise DeclinedError("changed-export", "other files may use what it exports")
    declared = [found.name for found in source.language.imports.read(statement, source.of) if found.name] * (
        statement.type in source.language.imports.kinds
    )
    inner = walk(statement, lambda node: node.type not in source.kinds.blocks | source.kinds.lists)
    declared += [source.of(node) for node in inner if source.is_name(node) and names.binder(node)]
    for name in declared:
        if name not in used:
            used[name] = name == "*" or any(not gone.overlap(*span(use)) for use in names.uses(name))
        if used[name]:
            raise DeclinedError("lost-declaration", f"it declares `{name}`, which other code may still use")


def _thinned(source: ParsedFile, block: Node, reviews: dict[Node, str | None]) -> list[SiteEdit]:
    """The changes that take these statements out of one block."""
    statements, changes = [each for each in items(block) if not each.is_extra], []
    runs = [(is_gone, list(run)) for is_gone, run in groupby(statements, reviews.__contains__)]
    for index, (is_gone, run) in enumerate(runs):
        if not is_gone:
            continue
        previous = runs[index - 1][1][-1] if index else None
        following = runs[index + 1][1][0] if index + 1 < len(runs) else None
        if following and is_prologue(source, following) and (previous is None or is_prologue(source, previous)):
            raise DeclinedError("changed-structure", "the string after it would become a directive or docstring")
        review = next(filter(None, map(reviews.get, run)), None)
        spans = _line_spans(source, run)
        if len(runs) == 1 and block.parent and source.language.spelling.empty_body != "{}":
            changes.append(SiteEdit(Edit(*spans.pop(0), source.language.spelling.empty_body), review=review))
        cuts = _joined([_cut(source, *each) for each in spans], source)
        guarded = _own_span(source, run[-1]) != source.code_span(run[-1])
        joins = following is not None and source.text[following.start_byte] in source.language.spelling.joins_previous
        changes += [SiteEdit(Edit(*cut, ""), review=review) for cut in cuts]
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
