"""Notes what a fix did to each violation, and tells from a later version of the file whether that was undone."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache, cached_property, partial
from itertools import takewhile

from msgspec.structs import replace

from healbot.action.memory.memos import Part, Site, TokenRun
from healbot.action.memory.sites import Lines, ReadFile, select_sites
from healbot.action.memory.tokens import Tokens, tokens_of
from healbot.model import HealRun, NewPattern, Result
from healbot.repo.diff import unified_diffs
from healbot.repo.hunks import Block, changed_blocks

# In tokens: the most on each side of a change, and of the change itself.
_CONTEXT = 8
_LONGEST_CHANGE = 24
_MOST_PAIRINGS = 16


class Version:
    """One version of a file."""

    def __init__(self, content: bytes) -> None:
        self.content = content
        self.tokens = cache(partial(Tokens, content))  # by `is_exact`

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.content)

    @cached_property
    def rows(self) -> list[bytes]:
        return self.content.split(b"\n")

    def has_undone(self, site: Site) -> bool:
        """Whether the old code is back and the new code gone. A further copy of the old code is a new violation."""
        removed, added = site.removed, site.added
        if removed and self.tokens(removed.is_exact).copies(removed) <= removed.copies:
            return False
        if added:
            return self.tokens(added.is_exact).copies(added) < added.copies
        return removed is not None and (site.number is None or self.lines.has_in_place(site))

    def undone_site(self, site: Site) -> Site:
        """The violation as it is now. Its line may have kept another rule's edit, or have been formatted."""
        if site.number is None or site.removed is None or self.lines.has(site):
            return site
        numbers = self.tokens(site.removed.is_exact).lines_with(site.removed)
        now = self.lines.site(min(numbers, key=lambda number: abs(number - (site.number or 0))))
        return replace(now, removed=site.removed, added=site.added)


class Versions:
    """The files of one commit."""

    def __init__(self, read: ReadFile) -> None:
        self._read = read
        self.of = cache(self._version)

    def _version(self, path: str | None) -> Version | None:
        content = self._read(path) if path else None
        return None if content is None else Version(content)

    def has_undone(self, part: Part, site: Site) -> bool:
        return bool((version := self.of(part.unit.file)) and version.has_undone(site))

    def undone(self, parts: Iterable[Part]) -> tuple[Part, ...]:
        """The parts with only their undone sites, as those are now."""
        found = ((part, self.of(part.unit.file)) for part in select_sites(parts, self.has_undone))
        return tuple(replace(part, sites=tuple(map(now.undone_site, part.sites))) for part, now in found if now)


def parts_of(run: HealRun, results: Sequence[Result], read: ReadFile) -> tuple[Part, ...]:
    """`read` gives the files as the run found them."""
    fixed = {path: content for change in run.changes for path, content in change.files.items()}
    before, after = Versions(read), Versions(fixed.get)
    edits = {
        str(index): (read(result.file) or b"", result.after or fixed[result.file])
        for index, result in enumerate(results)
        if result.outcome == "fixed" and result.file and result.file in fixed
    }
    diffs, parts = unified_diffs(edits), []
    for index, result in enumerate(results):
        old, new = before.of(result.file) or Version(b""), after.of(result.file)
        sites = [old.lines.site(number) for number in dict.fromkeys(each.line for each in result.violations)]
        if new and (blocks := list(changed_blocks(diffs.get(str(index), "")))):
            alone = Version(edits[str(index)][1])
            sites = [_with_edit(site, _block_of(site, blocks), old, alone, new) for site in sites]
        # A pattern that this fix has only just created is judged with it too.
        created = (c.id for c in run.pattern_changes if isinstance(c, NewPattern) and c.rule_id == result.rule_id)
        patterns = tuple(sorted({*(use.id for use in result.patterns), *created}))
        is_fix = result.outcome == "fixed"
        parts.append(Part(result.unit, tuple(sites), *((patterns, result.fingerprint) if is_fix else ())))
    return tuple(parts)


def _block_of(site: Site, blocks: Sequence[Block]) -> Block:
    """A violation with no line is known by the last edit, since imports come first."""
    index = bisect_left(blocks, site.number, key=lambda block: block.old_end) if site.number else len(blocks)
    return blocks[min(index, len(blocks) - 1)]


def _with_edit(site: Site, block: Block, old: Version, alone: Version, fixed: Version) -> Site:
    """`alone` has this rule's edit, and `fixed` has those of all rules."""
    first = max((site.number or 0) - 1, block.old_start)
    at = next((index for index in range(first, block.old_end) if old.rows[index].strip()), None)
    if at is None:
        inserted = alone.rows[block.new_start : block.new_end][:_MOST_PAIRINGS]
        return replace(site, added=_insertion(b"\n".join(inserted), old, fixed))
    # The lines that this one may have become, if the block has gained or lost some above it.
    low, high = sorted((block.new_start + at - block.old_start, block.new_end - block.old_end + at))
    rows = alone.rows[max(low, block.new_start) : min(high + 1, block.new_end, low + _MOST_PAIRINGS)]
    was, words = old.rows[at], tokens_of(old.rows[at], False)
    now = max(reversed(rows), key=lambda row: sum(_shared_ends(words, tokens_of(row, False))), default=b"")
    is_exact = words == tokens_of(now, False)
    runs = _change(tokens_of(was + b"\n", is_exact), tokens_of(now + b"\n", is_exact), fixed.tokens(is_exact))
    return replace(site, removed=runs[0], added=runs[1])


def _insertion(text: bytes, old: Version, fixed: Version) -> TokenRun | None:
    """By its rarest new word if it has one, which stays when people sort or extend an import."""
    tokens, old_tokens, new_tokens = tokens_of(text, False)[:_LONGEST_CHANGE], old.tokens(False), fixed.tokens(False)
    words = (new_tokens.run_of([word]) for word in sorted(tokens, key=len, reverse=True) if word[1:])
    new = (run for run in words if run and run.copies and not old_tokens.copies(run))
    return min(new, key=lambda run: run.copies, default=None) or new_tokens.run_of(tokens)


def _change(was: list[bytes], now: list[bytes], fixed: Tokens) -> tuple[TokenRun | None, TokenRun | None]:
    """What went and what came, each with as much of its line around it as no other rule's edit has touched."""
    head, tail = _shared_ends(was, now)
    gone, come = was[head : len(was) - tail], now[head : len(now) - tail]
    is_cut = max(len(gone), len(come)) > _LONGEST_CHANGE
    gone, come = gone[:_LONGEST_CHANGE], come[:_LONGEST_CHANGE]

    def stands(tokens: list[bytes]) -> bool:
        return bool((run := fixed.run_of(tokens)) and run.copies)

    lefts = (was[head - size : head] for size in range(min(head, _CONTEXT), 0, -1))
    left = next((each for each in lefts if stands(each + come)), [])
    rights = (was[len(was) - tail :][:size] for size in range(0 if is_cut else min(tail, _CONTEXT), 0, -1))
    right = next((each for each in rights if stands(left + come + each)), [])
    added = left + come + right
    return fixed.run_of(left + gone + right), fixed.run_of(added) if stands(added) else None


def _shared_ends(one: Sequence[bytes], other: Sequence[bytes]) -> tuple[int, int]:
    """How many tokens are the same at the start, and then at the end."""

    def shared(first: Iterable[bytes], second: Iterable[bytes]) -> int:
        return sum(takewhile(bool, map(bytes.__eq__, first, second)))

    head = shared(one, other)
    return head, shared(reversed(one[head:]), reversed(other[head:]))
