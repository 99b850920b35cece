"""Under `fix: new`: which violations the merge base has too."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from healbot.model import Violation


@dataclass(frozen=True)
class Baseline:
    """One rule's matches in one file at the merge base."""

    lines: tuple[str, ...] = ()  # the trimmed line of each match
    text: str = ""

    def only_new(self, matches: Sequence[Violation], text: str) -> list[Violation]:
        if not self.lines:
            return list(matches)
        old = Counter(self.lines)
        copies = defaultdict(list)
        for match in matches:
            copies[match.source_line].append(match)
        # Where a line has gained a copy, only its neighbours can tell which one is new.
        unclear = any(0 < old[line] < len(found) for line, found in copies.items())
        kept = self._kept_lines(text) if unclear else set()
        new = (
            m for line, found in copies.items() for m in sorted(found, key=lambda m: m.line not in kept)[old[line] :]
        )
        return sorted(new, key=lambda match: match.start)

    def _kept_lines(self, text: str) -> set[int]:
        old, new = ([line.strip() for line in each.split("\n")] for each in (self.text, text))
        blocks = SequenceMatcher(None, old, new).get_matching_blocks()
        return {block.b + offset + 1 for block in blocks for offset in range(block.size)}
