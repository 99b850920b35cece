"""Which paths a list of globs selects: in order, with `!` excluding, as picomatch reads them."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache

from wcmatch import glob as wcglob

_FLAGS = wcglob.GLOBSTAR | wcglob.BRACE | wcglob.EXTGLOB | wcglob.CASE | wcglob.FORCEUNIX


class GlobError(ValueError):
    """A glob that cannot be compiled."""


def in_scope(globs: Sequence[str], path: str) -> bool:
    """The last glob that matches the path decides."""
    for glob in reversed(globs):
        if matcher(glob.removeprefix("!"))(path):
            return not glob.startswith("!")
    return False


@lru_cache(maxsize=4096)
def matcher(glob: str) -> Callable[[str], object]:
    glob = re.sub(r"^(?:\.?/)+", "", glob.strip())
    literal = glob.rstrip("/")
    if literal in ("", "."):
        return lambda path: True
    spellings = {glob, glob.replace("[", r"\[")}
    regexes = [re.compile(source) for source in wcglob.translate(sorted(spellings), flags=_FLAGS)[0]]
    return lambda path: path == literal or path.startswith(literal + "/") or any(r.match(path) for r in regexes)
