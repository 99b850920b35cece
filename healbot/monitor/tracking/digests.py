"""Short stand-ins for code, by which a later check recognises a file or a fix. No code is stored."""

import hashlib
import heapq
import re
import zlib
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, pairwise

_SKETCH_LINES = 12
_MOST_PASSAGES = 9
# What a formatter adds or takes away.
_LAYOUT = b" \t\r\f\v,;'\"()"
_EDGE = b"\0"  # stands for the start and the end of a file
_PASSAGE = re.compile(r"(\d{1,9})-([0-9a-f]{8})")


def digest_of(content: bytes | None) -> str:
    """Empty for a missing file. Line ends do not count, since git may convert them."""
    return "" if content is None else hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()[:12]


def sketch_of(content: bytes) -> str:
    """The smallest checksums of the file's lines. Similar files share most of them."""
    checksums = {zlib.crc32(line) >> 8 for line in _lines(content)[1:-1]}
    return " ".join(f"{checksum:06x}" for checksum in heapq.nsmallest(_SKETCH_LINES, checksums))


def similarity(one: str, other: str) -> float:
    """From two sketches, an estimate of the share of the larger file's lines that the other has too."""
    first, second = set(one.split()), set(other.split())
    sample = set(sorted(first | second)[:_SKETCH_LINES])
    return len(sample & first & second) / max(len(sample & first), len(sample & second), 1)


def passages_of(before: bytes, alone: bytes, final: bytes) -> str:
    """What marks one fix in the `final` file: the lines that it wrote, or else those that its removal joined.

    `alone` holds only this fix. Where another fix changed the same lines, all of the file's new lines stand in.
    """
    lines, joins = _new(before, final)
    own_lines, own_joins = _new(before, alone)
    marks = sorted((lines & own_lines) or (joins & own_joins) or lines or joins)
    return " ".join(f"{len(mark)}-{zlib.crc32(mark):08x}" for mark in marks[:_MOST_PASSAGES])


def holds_passages(content: bytes, passages: str) -> bool:
    """Whether the file has most of them, however its lines have been wrapped since."""
    wanted = _PASSAGE.findall(passages)
    return 2 * sum(int(checksum, 16) in _checksums(content, int(size)) for size, checksum in wanted) > len(wanted)


@lru_cache(maxsize=32)
def _checksums(content: bytes, size: int) -> set[int]:
    """Of each run of whole lines that has this length."""
    lines = _lines(content)
    text, starts = b"".join(lines), set(accumulate(map(len, lines), initial=0))
    return {zlib.crc32(text[start : start + size]) for start in starts if start + size in starts}


@lru_cache(maxsize=2)
def _new(before: bytes, after: bytes) -> tuple[set[bytes], set[bytes]]:
    """The lines, and the pairs of neighbouring lines, that only `after` has."""
    old, new = _lines(before), _lines(after)
    return set(new) - set(old), {first + second for first, second in set(pairwise(new)) - set(pairwise(old))}


@lru_cache(maxsize=4)  # each fix of a file asks for the same two versions
def _lines(content: bytes) -> Sequence[bytes]:
    return (_EDGE, *filter(None, content.translate(None, _LAYOUT).split(b"\n")), _EDGE)
