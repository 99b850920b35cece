"""Recognises a violation and its fix by content, in later versions of a file. Line numbers and commits do not last."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from functools import cache

import msgspec

from healbot.action.memory.memos import Part, Site
from healbot.model import HealRun, NewPattern, Result
from healbot.repo.diff import unified_diffs
from healbot.repo.hunks import Block, changed_blocks

ReadFile = Callable[[str], bytes | None]


class Lines:
    """A file as digests of its lines. White space is left out, so that most reformatting changes nothing."""

    def __init__(self, content: bytes) -> None:
        bare = (b"".join(line.split()) for line in content.split(b"\n"))
        self.digests = [f"{zlib.crc32(line):08x}" if line else "" for line in bare]
        self.copies = Counter(self.digests)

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

    def has_undone(self, site: Site) -> bool:
        """Whether the old line is back and the new one gone. A further copy of the old line is a new violation."""
        if site.removed and self.copies[site.removed] <= site.removed_copies:
            return False
        if site.added:
            return self.copies[site.added] < site.added_copies
        numbers = (at + 1 for at, line in enumerate(self.digests) if line == site.line)
        return bool(site.removed) and any(_exact(self.site(number)) == _exact(site) for number in numbers)


def lines_reader(read: ReadFile) -> Callable[[str | None], Lines | None]:
    @cache
    def lines_of(path: str | None) -> Lines | None:
        content = read(path) if path else None
        return None if content is None else Lines(content)

    return lines_of


def parts_of(run: HealRun, results: Sequence[Result], read: ReadFile) -> tuple[Part, ...]:
    """`read` gives the files as the run found them."""
    fixed = {path: content for change in run.changes for path, content in change.files.items()}
    before, after = lines_reader(read), lines_reader(fixed.get)
    edits = {
        str(index): (read(result.file) or b"", result.after or fixed[result.file])
        for index, result in enumerate(results)
        if result.outcome == "fixed" and result.file and result.file in fixed
    }
    diffs, parts = unified_diffs(edits), []
    for index, result in enumerate(results):
        old, new = before(result.file) or Lines(b""), after(result.file)
        sites = [old.site(number) for number in dict.fromkeys(violation.line for violation in result.violations)]
        if new and (blocks := list(changed_blocks(diffs.get(str(index), "")))):
            edited = Lines(edits[str(index)][1])
            sites = [_with_edit(site, blocks, old, edited, new) for site in sites]
        # A pattern that this fix has only just created is judged with it too.
        created = (c.id for c in run.pattern_changes if isinstance(c, NewPattern) and c.rule_id == result.rule_id)
        patterns = {*(use.id for use in result.patterns), *created} if result.outcome == "fixed" else ()
        parts.append(Part(result.unit, tuple(sites), tuple(sorted(patterns))))
    return tuple(parts)


def select_sites(parts: Iterable[Part], keep: Callable[[Part, Site], bool]) -> tuple[Part, ...]:
    narrowed = (msgspec.structs.replace(p, sites=tuple(site for site in p.sites if keep(p, site))) for p in parts)
    return tuple(part for part in narrowed if part.sites)


def undone_in(read: ReadFile) -> Callable[[Part, Site], bool]:
    lines_of = lines_reader(read)
    return lambda part, site: bool((lines := lines_of(part.unit.file)) and lines.has_undone(site))


def _with_edit(site: Site, blocks: Sequence[Block], old: Lines, edited: Lines, fixed: Lines) -> Site:
    """`edited` has this rule's edit alone, and `fixed` has those of all rules."""
    at = (site.number or 0) - 1
    # A violation with no line is known by the last edit, since imports come first.
    block = next((block for block in blocks if site.number and block.old_end > at), blocks[-1])
    offset = max(at - block.old_start, 0)
    removed = next(filter(None, old.digests[block.old_start + offset : block.old_end]), "")
    # Another rule's edit of the same line may have changed it again.
    new = [line for line in edited.digests[block.new_start : block.new_end] if line and fixed.copies[line]]
    added = new[min(offset, len(new) - 1)] if new else ""
    copies = {name: fixed.copies[line] if line else 0 for name, line in (("removed", removed), ("added", added))}
    return Site(site.number, site.line, site.neighbours, removed, copies["removed"], added, copies["added"])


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
