"""What the layout and wording of a part's lines say, before the scan is asked."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from healbot.reports.attribute.names import Name
from healbot.reports.attribute.paths import PrintedPath

_COMPLAINT = re.compile(r"(?i)violat(?:ion|ed|es)|\bfail(?:ed|s|ure)?\b|error\b|\bbr(?:oke|oken|eaks)\b")
_COUNT = re.compile(r"(?i)\b[1-9]\d* (?:match|hit|problem|issue|offen|occurrence|finding)")
_MORE = re.compile(
    r"…\((\d+)\) \]|(?:\.\.\.|…|\band|\+) ?(?:and )?(\d+) (?:more|other)|, (?:\.\.\.|…) ?[\])}]|(?i:truncated)"
)
_TOTAL = re.compile(r"contains (\d+) (?:more|additional)")


class Row(NamedTuple):
    text: str
    names: tuple[Name, ...]
    places: tuple[PrintedPath, ...]


def pair_up(rows: list[Row], rules: Collection[str], files_first: bool) -> Iterable[tuple[str, Row, PrintedPath]]:
    """Each path with its rule, if files stand above their rules (`files_first`) or below them."""
    if len(rules) == 1:
        yield from ((rule_id, row, place) for rule_id in rules for row in rows for place in row.places)
        return
    owner: str | None = None
    waiting: list[tuple[Row, PrintedPath]] = []
    served: set[str] = set()  # the rules that have been given the waiting paths
    after_place = False
    for row in rows:
        names = [name for name in row.names if name.rule_id in rules]
        if len({name.rule_id for name in names}) == 1 and row.places:  # a line that is complete in itself
            owner, waiting, after_place = names[0].rule_id, [], True
            yield from ((names[0].rule_id, row, place) for place in row.places)
            continue
        items: list[Name | PrintedPath] = [*names, *row.places]
        for item in sorted(items, key=lambda item: item.start):
            if isinstance(item, Name):
                owner = item.rule_id
                if owner not in served:
                    served.add(owner)
                    yield from ((owner, *entry) for entry in waiting)
            elif files_first:
                waiting = waiting if after_place else []
                waiting.append((row, item))
                served.clear()
            elif owner:
                yield owner, row, item
            after_place = isinstance(item, PrintedPath)


def accused_rules(rows: Iterable[Row]) -> Iterable[str]:
    """The rules that lines outside any failed test call broken, or list under a line such as "Failed:"."""
    listing = False
    for row in rows:
        listed = listing and bool(row.names) and not any(map(str.isalpha, row.text[: row.names[0].start]))
        complains = bool(row.names) and _complains(row)
        for name in row.names:
            distinct = name.by != "spelling" and not name.rule_id.isalpha()
            if name.by in ("claim", "message") or (listed and name.by == "id") or (complains and distinct):
                yield name.rule_id
        listing = listed or (row.text.endswith(":") and _COMPLAINT.search(row.text) is not None)


def _complains(row: Row) -> bool:
    rest = row.text
    for text in dict.fromkeys(row.text[span[0] : span[1]] for span in (*row.places, *row.names)):
        rest = rest.replace(text, " ")
    return bool(_COMPLAINT.search(rest) or _COUNT.search(rest))


def cuts_a_list(row: Row) -> bool:
    return bool(_MORE.search(row.text) or _TOTAL.search(row.text))


def promised_sites(rows: Iterable[Row], listed: int) -> int:
    """How many sites the rows say there are, where they cut a list short."""
    promised = 0
    for row in rows:
        if total := _TOTAL.search(row.text):
            promised = max(promised, int(total[1][:9]))
        elif more := _MORE.search(row.text):
            shown = len(row.places) if more[1] or row.places else listed
            promised = max(promised, shown + int((more[1] or more[2] or "1")[:9]))
    return promised
