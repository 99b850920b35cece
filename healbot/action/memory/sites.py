"""Recognises a violation by content, in later versions of a file. Line numbers and commits do not last."""

import zlib
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property

import msgspec

from healbot.action.memory.memos import Part, Site

ReadFile = Callable[[str], bytes | None]

# What formatters add, drop or exchange, apart from white space.
STYLE_MARKS = b"'\";,"


class Lines:
    """A file as digests of its lines, which most reformatting leaves as they are."""

    def __init__(self, content: bytes) -> None:
        bare = (b"".join(line.split()) for line in content.translate(None, STYLE_MARKS).split(b"\n"))
        self.digests = [f"{zlib.crc32(line):08x}" if line else "" for line in bare]

    def site(self, number: int | None) -> Site:
        if number is None or number > len(self.digests):
            return Site(number)
        above, line, below = (self.digests[at] if 0 <= at < len(self.digests) else "" for at in _around(number))
        return Site(number, line, f"{zlib.crc32(f'{above} {below}'.encode()):08x}")

    def locate(self, sites: Iterable[Site], follow_edits: bool) -> frozenset[int | None]:
        """The line that each site is on now. With `follow_edits`, that may be an edited line in the same spot."""
        wanted = list(dict.fromkeys(sites))
        found: set[int | None] = {None for site in wanted if site.number is None}
        wanted = [site for site in wanted if site.number is not None]
        here = [self.site(number) for number in range(1, len(self.digests) + 1)]
        for likeness in (_exact, _same_line, _same_spot)[: 2 + follow_edits]:
            alike = defaultdict(list)
            for site in here:
                if site.number not in found:
                    alike[likeness(site)].append(site.number or 0)
            unmatched = []
            for site in wanted:
                if numbers := alike[likeness(site)]:
                    found.add(numbers.pop(_nearest(numbers, site.number or 0)))
                else:
                    unmatched.append(site)
            wanted = unmatched
        return frozenset(found)

    def has(self, site: Site) -> bool:
        return site.line in self._distinct

    def has_in_place(self, site: Site) -> bool:
        """Whether the site's line is there between the same neighbours."""
        return _exact(site) in self._exact_sites

    @cached_property
    def _distinct(self) -> frozenset[str]:
        return frozenset(self.digests)

    @cached_property
    def _exact_sites(self) -> frozenset[object]:
        return frozenset(_exact(self.site(number)) for number in range(1, len(self.digests) + 1))


def select_sites(parts: Iterable[Part], keep: Callable[[Part, Site], bool]) -> tuple[Part, ...]:
    narrowed = (msgspec.structs.replace(p, sites=tuple(site for site in p.sites if keep(p, site))) for p in parts)
    return tuple(part for part in narrowed if part.sites)


def _around(number: int) -> range:
    return range(number - 2, number + 1)


def _nearest(numbers: Sequence[int], number: int) -> int:
    return min(range(len(numbers)), key=lambda index: abs(numbers[index] - number))


def _exact(site: Site) -> object:
    return site.line, site.neighbours


def _same_line(site: Site) -> object:
    return site.line


def _same_spot(site: Site) -> object:
    return site.neighbours
