"""Of all that a formatter changes in a file, the part that a fix made necessary."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, pairwise
from typing import NamedTuple

from healbot.syntax.edits import Edit, Lines, OffsetMap, apply_edits, edits_between
from healbot.syntax.equivalence import is_blend
from healbot.syntax.registry import language_of
from healbot.syntax.tree import parse

_MOST_TRIES = 20  # how many hunks are tried one by one, when they cannot all be taken together


class _Hunk(NamedTuple):
    """The lines from `start` up to `end`, and the formatter's lines for them."""

    start: int
    end: int
    lines: tuple[str, ...]


def formatted_fix(path: str, before: str, after: str, formatted_before: str, formatted_after: str) -> str:
    """`after`, formatted except in the lines that the fix left alone and that were not formatted before."""
    mark = "\ufeff" * after.startswith("\ufeff")
    before, after, formatted_before, formatted_after = (
        text.removeprefix("\ufeff") for text in (before, after, formatted_before, formatted_after)
    )
    old, new = _lines(before), _lines(after)
    hunks = list(_hunks(new, _lines(formatted_after)))
    untidy = list(_hunks(old, _lines(formatted_before)))
    if not untidy:
        return mark + _applied(after, hunks)
    language = language_of(path)
    if language is None:  # nothing could show that some of the hunks are right without the others
        return mark + after
    taken = _wanted(old, new, untidy, hunks)
    source, formatted = parse(language, after), parse(language, formatted_after)

    def keeps_meaning(chosen: Sequence[_Hunk]) -> bool:
        return is_blend(parse(language, _applied(after, chosen)), source, formatted)

    if not keeps_meaning(taken):
        tries, taken = taken[:_MOST_TRIES], []
        for hunk in tries:
            taken += [hunk] * keeps_meaning([*taken, hunk])
    return mark + _applied(after, taken)


def _wanted(old: list[str], new: list[str], untidy: Sequence[_Hunk], hunks: Sequence[_Hunk]) -> list[_Hunk]:
    """The hunks that leave alone each line, and each gap between lines, that was untidy before the fix."""
    before, after = "".join(old), "".join(new)
    forward, lines = OffsetMap(edits_between(before, after)).forward, Lines(after)
    starts = list(accumulate(map(len, old), initial=0))
    moved = [lines.number(forward(start)) - 1 for start in starts]
    kept = {moved[n] for hunk in untidy for n in range(hunk.start, hunk.end) if new[moved[n] :][:1] == [old[n]]}
    gaps = {moved[hunk.start] for hunk in untidy if hunk.start == hunk.end}
    wanted, indents = [], set()
    for hunk in hunks:
        if kept.isdisjoint(range(hunk.start, hunk.end)) and not (hunk.start == hunk.end and hunk.start in gaps):
            wanted.append(hunk)
        else:
            indents.add(_indents(new, hunk))
    # Where the file is indented in its own way, a formatted line stays in line with its neighbours.
    return [_shifted(hunk, *pair) if (pair := _indents(new, hunk)) in indents else hunk for hunk in wanted]


def _indents(lines: Sequence[str], hunk: _Hunk) -> tuple[str, str]:
    """Of the hunk's first line, as it is and as the formatter has it."""
    old, new = (re.sub(r"(?s)[^ \t].*", "", "".join(each[:1])) for each in (lines[hunk.start : hunk.end], hunk.lines))
    return old, new


def _shifted(hunk: _Hunk, own: str, formatted: str) -> _Hunk:
    return hunk._replace(
        lines=tuple(own + line.removeprefix(formatted) if line.strip() else line for line in hunk.lines)
    )


def _lines(text: str) -> list[str]:
    """Line ends are not the formatter's to change, so they are all alike here."""
    return re.findall(r"[^\n]*\n|[^\n]+", text.replace("\r\n", "\n"))


def _applied(text: str, hunks: Sequence[_Hunk]) -> str:
    lines, starts = Lines(text), [0, *(found.end() for found in re.finditer("\n", text)), len(text)]
    edits = (Edit(starts[start], starts[end], "".join(new)) for start, end, new in hunks)
    return apply_edits(text, (edit._replace(text=edit.text.replace("\n", lines.newline(edit.start))) for edit in edits))


def _hunks(old: list[str], new: list[str]) -> Iterator[_Hunk]:
    """The smallest runs of changed lines. A plain diff would join all neighbouring changes into one."""
    if old == new:
        return
    is_layout = _letters("".join(old)) == _letters("".join(new))
    parts = [("", 0, len(old), 0, len(new))] if is_layout else SequenceMatcher(None, old, new).get_opcodes()
    for _, start, end, first, last in parts:
        for (a, c), (b, d) in pairwise(_cuts(old[start:end], new[first:last])):
            if old[start + a : start + b] != new[first + c : first + d]:
                yield _Hunk(start + a, start + b, tuple(new[first + c : first + d]))


def _cuts(old: Sequence[str], new: Sequence[str]) -> list[tuple[int, int]]:
    """The pairs of lines above which both texts say the same. A formatter moves letters, and keeps their order."""
    cuts = [(0, 0), (len(old), len(new))]
    if _letters("".join(old)) != _letters("".join(new)):
        return cuts
    here, there = _line_at_letter(old), _line_at_letter(new)
    cuts += [(here[count], there[count]) for count in here if count in there]
    # Blank lines and closing brackets have no letters. They pair up from below.
    for (top, first), (a, b) in pairwise(sorted(cuts)):
        while True:
            while a > top and not old[a - 1].strip():
                a -= 1
            while b > first and not new[b - 1].strip():
                b -= 1
            cuts.append((a, b))
            if a <= top + 1 or b <= first + 1 or old[a - 1].strip(" \t\n,;") != new[b - 1].strip(" \t\n,;"):
                break
            a, b = a - 1, b - 1
            cuts.append((a, b))
    return sorted(set(cuts))


def _line_at_letter(lines: Sequence[str]) -> dict[int, int]:
    """For each line that has letters, by how many come before it."""
    counts = accumulate((len(_letters(line)) for line in lines), initial=0)
    return {count: number for number, (count, following) in enumerate(pairwise(counts)) if following > count}


def _letters(text: str) -> str:
    return re.sub(r"[\W\d]+", "", text).casefold()
