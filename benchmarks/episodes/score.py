"""Compares healbot's text of a file with its authors', site by site.

A site is a hunk of the authors' diff that holds a violation or, for a linter's finding that none holds, the nearest.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import astuple, dataclass
from difflib import SequenceMatcher
from typing import Literal, NamedTuple

from benchmarks.episodes.episode import Episode

Verdict = Literal["exact", "different", "untouched"]


@dataclass(frozen=True)
class Tally:
    exact: int = 0  # healbot's text is the authors', apart from white space, quote style and last commas
    different: int = 0
    untouched: int = 0
    stray: int = 0  # healbot's hunks on lines that needed no change

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*(mine + theirs for mine, theirs in zip(astuple(self), astuple(other), strict=True)))

    @property
    def sites(self) -> int:
        return self.exact + self.different + self.untouched

    @property
    def recall(self) -> float:
        return self.exact / max(self.sites, 1)

    @property
    def precision(self) -> float:
        return self.exact / max(self.exact + self.different, 1)


class Hunk(NamedTuple):
    """The old lines from `start` up to `end`, counted from 0, became `lines`."""

    start: int
    end: int
    lines: list[str]


class Site(NamedTuple):
    verdict: Verdict
    before: str
    theirs: str
    ours: str


def score_file(episode: Episode, path: str, before: bytes, theirs: bytes, ours: bytes) -> tuple[Tally, list[Site]]:
    old = _lines(before)
    wanted, made = _hunks(old, _lines(theirs)), _hunks(old, _lines(ours))
    flagged = set(
        _finding_lines(episode.findings.get(path, ()), wanted) if episode.tool else _match_lines(episode, old)
    )
    sites = [_site(old, hunk, wanted, made) for hunk in wanted if not flagged.isdisjoint(range(hunk.start, hunk.end))]
    editable = flagged.union(*(range(hunk.start, hunk.end) for hunk in wanted))
    added = {"", *(_plain(line) for hunk in wanted for line in hunk.lines)}
    # An added line, such as an import, may stand anywhere.
    stray = sum(
        not (editable.issuperset(range(start, end)) if start < end else added.issuperset(map(_plain, lines)))
        for start, end, lines in made
    )
    verdicts = [site.verdict for site in sites]
    return Tally(verdicts.count("exact"), verdicts.count("different"), verdicts.count("untouched"), stray), sites


def _site(old: list[str], site: Hunk, wanted: list[Hunk], made: list[Hunk]) -> Site:
    start, end = site[:2]
    is_touched = any(hunk.start < end and start < hunk.end for hunk in made)
    # The stretch grows until it cuts no hunk of either side.
    while cut := next((h for h in wanted + made if h.start < start < h.end or h.start < end < h.end), None):
        start, end = min(start, cut.start), max(end, cut.end)

    def text(hunks: Sequence[Hunk]) -> str:
        lines = old[start : end + 1]  # the next line shows whether a comma is the last of its list
        for hunk in reversed([each for each in hunks if start <= each.start and each.end <= end]):
            lines[hunk.start - start : hunk.end - start] = hunk.lines
        return "".join(lines)

    theirs, ours = text(wanted), text(made)
    verdict: Verdict = "untouched" if not is_touched else "exact" if _plain(ours) == _plain(theirs) else "different"
    return Site(verdict, text(()), theirs, ours)


def _finding_lines(findings: Sequence[tuple[int, int]], wanted: list[Hunk]) -> Iterator[int]:
    for first, last in findings:
        yield from range(first - 1, last)
        if wanted and not any(hunk.start < last and first <= hunk.end for hunk in wanted):
            # Of two hunks that are as near, the one above.
            yield min(wanted, key=lambda hunk: max(hunk.start - last + 0.5, first - hunk.end)).start


def _match_lines(episode: Episode, old: list[str]) -> Iterator[int]:
    """The lists keep to regex syntax that JavaScript and Python share."""
    (source, flags), text = episode.pattern[1:].rsplit("/", 1), "".join(old)
    for found in re.finditer(f"(?a{flags}){source}", text):
        yield from range(text.count("\n", 0, found.start()), text.count("\n", 0, found.end() - 1) + 1)


def _lines(content: bytes) -> list[str]:
    return [line.decode("latin-1") for line in content.splitlines(keepends=True)]


def _hunks(old: list[str], new: list[str]) -> list[Hunk]:
    opcodes = SequenceMatcher(None, old, new, autojunk=False).get_opcodes() if old != new else ()
    return [Hunk(start, end, new[first:last]) for tag, start, end, first, last in opcodes if tag != "equal"]


def _plain(code: str) -> str:
    return re.sub(r",(?=[)\]}])", "", re.sub(r"\s", "", code).replace("'", '"'))
