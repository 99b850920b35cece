"""What one part of the output says: which rules failed, and in which files."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from healbot.reports.attribute.names import Names
from healbot.reports.attribute.paths import Paths, PrintedPath, plain
from healbot.reports.attribute.rows import Row, accused_rules, cuts_a_list, pair_up, promised_sites
from healbot.reports.attribute.sites import Sites, Support
from healbot.reports.formats.body import Part

_PROGRESS = re.compile(
    r"(?i)\W*(?:(?:info|debug)\W+)?(?:\S*\d\S*\W+)?(?:check|scann|load|skipp)(?:ing|ed) (?!.*(?:found|fail|violat|:\d))"
    r"|.* \((?:allow|exempt|ignored|baseline)[^()]*\)$"
)
_EXCERPT = re.compile(
    r"(?i)\W*(?:match(?:ed)?(?:_?text)?|code|snippet|source|pattern|text|see(?: also)?|related)['\"]?: "
)
_RUNNER_FILE = re.compile(r"[\W\d]*(?:FAIL(?:ED)?|not ok|thread .* panicked at)?[\W\d]*")
# A long line is weighed in pieces, cut between the items of a list if it has any.
_PIECE = re.compile(r".{1,1000}(?:$|,)|.{1,1000} |.{1,1000}")
_NESTING = re.compile(r" [›>»] |::")


@dataclass
class Sighting:
    """One rule in one part."""

    rule_id: str
    files: dict[str, None] = field(default_factory=dict)  # in the order printed
    message: str | None = None
    claimed: bool = False
    confirmed: bool = False
    shared: bool = False  # the part names it only among others, with no file of its own
    listed: int = 0  # how many sites the part shows
    promised: int = 0  # how many it says there are, where it cuts a list short


class Judge:
    def __init__(self, names: Names, paths: Paths, sites: Sites) -> None:
        self._names, self._paths, self._sites = names, paths, sites
        self._row = lru_cache(maxsize=8192)(self._read_row)

    def sightings(self, part: Part, folder: str) -> list[Sighting]:
        if not self._names.occur_in("\n".join((*part.above, part.title, *part.body, *part.quoted))):
            return []
        first, *rest = _PIECE.findall(part.title) or [""]
        title = self._title_row(first)
        above = [self._title_row(text[:1000]) for text in part.above]
        body = [self._row(piece) for text in (*rest, *part.body) for piece in _PIECE.findall(text)]
        rows = [title, *body]
        failed = part.verdict == "failed"
        subjects = self._subjects(title, body, above, part.quoted) if failed else self._suspects(rows)
        subjects |= {rule_id for row in body for rule_id in self._located(row, folder)}
        if failed and not any(map(self._has_source, rows)):
            rows = [*[*filter(self._has_source, above)][-1:], *rows]  # a file's name may head its failures
        found = {rule_id: Sighting(rule_id) for rule_id in _in_order(subjects, [*rows, *above])}
        _describe(found, rows)
        self._locate(found, rows, folder)
        for seen in found.values():
            seen.shared = len(found) > 1 and not seen.files and not seen.claimed
        if failed:
            return list(found.values())
        accused = set(accused_rules(rows))
        return [seen for seen in found.values() if seen.confirmed or seen.rule_id in accused]

    def _read_row(self, raw: str) -> Row:
        text = plain(raw)
        if _EXCERPT.match(text):  # the offending code may mention anything
            return Row(text, tuple(name for name in self._names.find(text) if name.by == "claim"), ())
        return Row(text, tuple(self._names.find(text)), () if _PROGRESS.match(text) else tuple(self._paths.find(text)))

    def _has_source(self, row: Row) -> bool:
        return not row.text.startswith("at ") and any(not self._sites.is_test(each.files[0]) for each in row.places)

    def _title_row(self, raw: str) -> Row:
        """A title may start with the file that holds the test, which is not where the rule is broken."""
        row = self._row(raw)
        if not row.places or not self._sites.is_test((first := row.places[0]).files[0]):
            return row
        is_finding = re.match(r":\d+(?::\d+)? [^›]", row.text[first.end :])
        is_prefix = _RUNNER_FILE.fullmatch(row.text[: first.start]) and not is_finding
        return row._replace(places=row.places[1:]) if is_prefix else row

    def _subjects(self, title: Row, body: list[Row], above: list[Row], quoted: Sequence[str]) -> set[str]:
        """The rules that a failed part is about. The plainest kind of mention decides, and others are asides."""
        if claimed := _named([title, *body], "claim"):
            return claimed
        docstrings = [self._row(text) for text in quoted if text[0] != ">"]
        worded = _named([title, *body, *above], "message", "title")
        titles = map(self._row, reversed(_NESTING.split(title.text)))
        groups = [_named([row], "claim", "id", "spelling", "title") for row in (*docstrings, *reversed(above))]
        ladder = (
            # A group's name may list several rules, and the test's own words tell which of them this is.
            *(ids & worded or ids for ids in (_named([row], "id", "spelling") for row in titles)),
            _named(body, "id"),
            _named([title, *body], "message"),
            *(ids & worded or ids for ids in groups),
            _named([title, *body], "title"),
            {
                rule_id
                for rule_id in _named(body, "spelling") | self._arguments(quoted)
                if self._sites.is_broken(rule_id)
            },
        )
        for rung in ladder:
            # An id that is an ordinary word may be there by chance, so the scan must bear it out.
            if ids := {rule_id for rule_id in rung if not rule_id.isalpha() or self._sites.is_broken(rule_id)}:
                return set(filter(self._sites.is_broken, ids)) or ids
        return set()

    def _arguments(self, quoted: Sequence[str]) -> set[str]:
        """Ids that the failing line of the test passes as strings."""
        rows = (self._row(text) for text in quoted if text[0] == ">")
        return {
            name.rule_id
            for row in rows
            for name in row.names
            if f"{row.text[name.start - 1]}{row.text[name.end :][:1]}" in ("''", '""')
        }

    def _suspects(self, rows: list[Row]) -> set[str]:
        """The rules that text without a verdict may be about."""
        return _named(rows, "claim") or _named(rows, "id") or _named(rows, "message", "title")

    def _located(self, row: Row, folder: str) -> Iterable[str]:
        """Rules that share a line with a file that does break them."""
        if len(row.places) == 1 and not _named([row], "claim"):
            for name in row.names[:1]:
                if self._sites.judge(name.rule_id, row.text, row.places[0], folder)[0] is Support.CONFIRMED:
                    yield name.rule_id

    def _locate(self, found: dict[str, Sighting], rows: list[Row], folder: str) -> None:
        """Give each path to its rule. Some tools put the rule above its files and some the file above its rules."""
        readings = [self._weigh(pair_up(rows, found, files_first), folder) for files_first in (False, True)]
        leader = next((row for row in rows if row.places or any(name.rule_id in found for name in row.names)), None)
        if leader and leader.places and not leader.names:
            readings.reverse()
        best = max(readings, key=_agreement)
        for rule_id, judged in best.items():
            seen = found[rule_id]
            strongest = max(support for support, _, _ in judged)
            kept = [entry for entry in judged if entry[0] >= max(min(strongest, Support.STATED), Support.OUTSIDE)]
            seen.files = {file: None for _, files, _ in kept for file in files}
            seen.confirmed = strongest is Support.CONFIRMED
            seen.listed = sum(not cuts_a_list(row) for _, _, row in kept)
        listed = sum(seen.listed for seen in found.values())
        missing = max(promised_sites(rows, listed) - listed, 0)
        for seen in found.values():
            seen.promised = seen.listed + missing

    def _weigh(self, pairs: Iterable[tuple[str, Row, PrintedPath]], folder: str) -> "_Reading":
        reading: _Reading = defaultdict(list)
        for rule_id, row, place in pairs:
            reading[rule_id].append((*self._sites.judge(rule_id, row.text, place, folder), row))
        return reading


_Reading = dict[str, list[tuple[Support, tuple[str, ...], Row]]]


def _agreement(reading: _Reading) -> int:
    supports = [support for judged in reading.values() for support, _, _ in judged]
    return sum(1 if support is Support.CONFIRMED else -1 for support in supports if support)


def _named(rows: Iterable[Row], *ways: str) -> set[str]:
    return {name.rule_id for row in rows for name in row.names if name.by in ways}


def _in_order(ids: set[str], rows: Iterable[Row]) -> list[str]:
    return [*dict.fromkeys(name.rule_id for row in rows for name in row.names if name.rule_id in ids), *sorted(ids)]


def _describe(found: dict[str, Sighting], rows: Iterable[Row]) -> None:
    for name in (name for row in rows for name in row.names if name.rule_id in found):
        seen = found[name.rule_id]
        seen.claimed |= name.by == "claim"
        seen.message = seen.message or name.message
