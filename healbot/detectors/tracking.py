"""Follows violations through edits."""

import dataclasses
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence

from healbot.model import Violation
from healbot.syntax.edits import Edit, Lines, OffsetMap, Spans
from healbot.syntax.registry import language_of
from healbot.syntax.tree import parse, span


def newcomers(
    old: Sequence[Violation], new: Sequence[Violation], edits: Iterable[Edit], text: str
) -> tuple[Violation, ...]:
    """The `new` violations that are none of the `old` ones. The edits have turned the old file into `text`."""
    if not old or not new:
        return tuple(new)
    offsets, lines = OffsetMap(edits), Lines(text)
    anchor = offsets.backward  # the same for every place inside one edit

    # A violation is known by its place; if an edit moved it, by its line's text; if one changed that, by its line.
    marks: list[Callable[[Violation, int], Hashable]] = [
        lambda violation, start: anchor(start),
        lambda violation, start: violation.source_line,
        lambda violation, start: (anchor(lines.start(start)), violation.match),
        lambda violation, start: anchor(lines.start(start)) if violation.kind == "linter" else id(violation),
    ]
    before = [(violation, offsets.forward(violation.start)) for violation in old]
    after = [(violation, violation.start) for violation in new]
    for mark in marks:
        keys = [[(v.rule_id, v.pattern, _subject(v), mark(v, start)) for v, start in side] for side in (before, after)]
        before, after = _unpaired(before, keys[0], keys[1]), _unpaired(after, keys[1], keys[0])
    return tuple(violation for violation, _ in after)


def still_own(
    own: Sequence[Violation], others: Sequence[Violation], new: Sequence[Violation], edits: Sequence[Edit], text: str
) -> tuple[Violation, ...]:
    """As `newcomers(others, ...)`, where the old file also had the violations `own`.

    One of those that no edit has touched is still there, however much it looks like one of the others that has gone.
    """
    if not others:
        return tuple(new)
    edited = Spans(edit[:2] for edit in edits)
    untouched = (each for each in own if each.kind != "required" and not edited.overlap(each.start, each.end))
    places = {(each.start, each.message) for each in carried(untouched, edits)}
    kept = [each for each in new if (each.start, each.message) in places]
    rest = [each for each in new if (each.start, each.message) not in places]
    return tuple(sorted([*kept, *newcomers(others, rest, edits, text)], key=lambda each: each.start))


def _subject(violation: Violation) -> str:
    """A linter's message says which name is meant. Its numbers, such as a line's length, may change with any edit."""
    return "".join(each for each in violation.message if not each.isdigit()) if violation.kind == "linter" else ""


def _unpaired(
    placed: list[tuple[Violation, int]], keys: Sequence[Hashable], others: Iterable[Hashable]
) -> list[tuple[Violation, int]]:
    partners, left = Counter(others), []
    for each, key in zip(placed, keys, strict=True):
        partners[key] -= 1
        if partners[key] < 0:
            left.append(each)
    return left


def outside_edited_statements(
    findings: Sequence[Violation], path: str, text: str, edits: Sequence[Edit]
) -> list[Violation]:
    """The findings that these edits were surely not made for. A fix often reaches further than its finding."""
    edited, lines, language = Spans(edit[:2] for edit in edits), Lines(text), language_of(path)

    def is_edited(finding: Violation) -> bool:
        start, end = lines.start(finding.start), max(lines.end(finding.start), finding.end)
        if language and (node := (file := parse(language, text)).at(finding.start)).parent:
            first, last = span(file.statement(node))
            start, end = min(start, first), max(end, last)
        return edited.overlap(start, end + 1)

    return [finding for finding in findings if not is_edited(finding)]


def carried(findings: Iterable[Violation], edits: Sequence[Edit]) -> tuple[Violation, ...]:
    """A linter's findings where they are after edits that it has not seen. A fix that overlaps those is dropped."""
    offsets, edited = OffsetMap(edits), Spans(edit[:2] for edit in edits)

    def moved(edit: Edit) -> Edit:
        start = offsets.forward(edit.start)
        return Edit(start, start + edit.end - edit.start, edit.text)

    def carry(finding: Violation) -> Violation:
        clear = (fix for fix in finding.edits if not any(edited.overlap(start, end) for start, end, _ in fix.edits))
        fixes = tuple(fix._replace(edits=tuple(moved(Edit(*edit)) for edit in fix.edits)) for fix in clear)
        start = offsets.forward(finding.start)
        return dataclasses.replace(finding, start=start, end=max(start, offsets.forward(finding.end)), edits=fixes)

    return tuple(map(carry, findings))
