"""Finds where files went, by their content, so that it makes no difference whether a move is committed."""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import cache
from posixpath import basename

from healbot.monitor.tracking.digests import digest_of, similarity, sketch_of
from healbot.monitor.tracking.trace import Trace

SIMILAR = 0.5  # git's own threshold for a rename
# A name or a line that more files than this have says nothing about which of them is meant.
_COMMON = 50


def find_moves(
    lost: Mapping[str, Trace], paths: Iterable[str], read: Callable[[str], bytes | None], suspects: Collection[str]
) -> dict[str, str]:
    """The new path of each lost file that is among `paths`.

    A file must be the same, or similar. `suspects` have gained an issue like a lost one, and for them a name will do.
    """
    digest, sketch = cache(lambda path: digest_of(read(path))), cache(lambda path: sketch_of(read(path) or b""))
    index: dict[tuple[str, ...], dict[str, None]] = defaultdict(dict)
    names = {basename(path) for path in lost}
    extensions = {_extension(path) for path in lost}
    for path in (path for path in paths if path in suspects or _extension(path) in extensions):
        keys = [("digest", digest(path)), *(("tail", tail) for tail in _tails(path) if basename(path) in names)]
        keys += [("line", line) for line in sketch(path).split()] if path in suspects else []
        for key in keys:
            index[key][path] = None

    def score(old: str, new: str) -> tuple[float, bool, int]:
        alike = 1 if digest(new) == lost[old].digest else similarity(lost[old].sketch, sketch(new))
        is_namesake = new in suspects and basename(new) == basename(old)
        return max(alike, SIMILAR * is_namesake), new in suspects, len({*_tails(old)} & {*_tails(new)})

    pairs = []
    for old, trace in lost.items():
        keys = [("digest", trace.digest), *(("line", line) for line in trace.sketch.split())]
        groups = (index.get(key, {}) for key in (*keys, *(("tail", tail) for tail in _tails(old))))
        pairs += [(score(old, new), old, new) for new in {n for each in groups if len(each) <= _COMMON for n in each}]
    moves: dict[str, str] = {}
    taken = set()
    for (alike, *_), old, new in sorted(pairs, reverse=True):
        if alike >= SIMILAR and old not in moves and new not in taken and old != new:
            moves[old] = new
            taken.add(new)
    return moves


def _tails(path: str) -> list[str]:
    """`a/b/c` gives itself, `b/c` and `c`. The files of a moved folder keep one of these."""
    parts = path.split("/")
    return ["/".join(parts[start:]) for start in range(len(parts))]


def _extension(path: str) -> str:
    return basename(path).partition(".")[2].rpartition(".")[2]
