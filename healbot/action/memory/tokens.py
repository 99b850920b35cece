"""Finds runs of tokens in a file by their digests. A run survives a formatter, and an edit elsewhere on its line."""

import re
import zlib
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from healbot.action.memory.memos import TokenRun
from healbot.action.memory.sites import STYLE_MARKS

_LOOSE = re.compile(rb"\w+|[^\w\s%b]" % STYLE_MARKS)
_EXACT = re.compile(rb"\w+|[^\w\r]")


def tokens_of(content: bytes, is_exact: bool) -> list[bytes]:
    """White space and style marks count only with `is_exact`, which is for an edit that changes nothing else."""
    return (_EXACT if is_exact else _LOOSE).findall(content)


class Tokens:
    def __init__(self, content: bytes, is_exact: bool) -> None:
        self._content, self._is_exact = content, is_exact
        self._tokens = tokens_of(content, is_exact)
        self._runs: dict[tuple[int, int], dict[int, list[int]]] = {}

    def run_of(self, tokens: Sequence[bytes]) -> TokenRun | None:
        """These tokens as a run, with the number of its copies in this file."""
        if not tokens:
            return None
        run = TokenRun(len(tokens), zlib.crc32(tokens[0]), _digest(tokens), self._is_exact)
        return replace(run, copies=self.copies(run))

    def copies(self, run: TokenRun) -> int:
        return len(self._starts(run))

    def lines_with(self, run: TokenRun) -> list[int]:
        """The numbers of the lines on which its copies have their middle."""
        return [self._line_numbers[start + run.length // 2] for start in self._starts(run)]

    def _starts(self, run: TokenRun) -> list[int]:
        if (key := (run.first, run.length)) not in self._runs:
            self._runs[key] = defaultdict(list)
            for start in self._by_token.get(run.first, ()):
                self._runs[key][_digest(self._tokens[start : start + run.length])].append(start)
        return self._runs[key].get(run.digest, [])

    @cached_property
    def _by_token(self) -> dict[int, list[int]]:
        places = defaultdict(list)
        for index, digest in enumerate(map(zlib.crc32, self._tokens)):
            places[digest].append(index)
        return places

    @cached_property
    def _line_numbers(self) -> list[int]:
        lines = enumerate(self._content.split(b"\n"), 1)
        return [number for number, line in lines for _ in tokens_of(line + b"\n", self._is_exact)]


def _digest(tokens: Sequence[bytes]) -> int:
    return zlib.crc32(b"\0".join(tokens))
