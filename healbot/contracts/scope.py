"""Which paths a list of globs selects: in order, with `!` excluding, as picomatch reads them.

So a wildcard does not match the dot that starts a name. A glob also matches the file or folder that it spells.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import bracex
from wcmatch import glob as wcglob

from healbot.errors import HealbotError

_FLAGS = wcglob.GLOBSTAR | wcglob.EXTGLOB | wcglob.CASE | wcglob.FORCEUNIX
_MAX_ALTERNATIVES = 1000
# Stars, and all from the first bracket, group or escape to the last. `**/` may stand for no folder at all.
_WILDCARD = re.compile(r"[?*+@!]?[(\[\\].*|\*\*+/?|[*?]", re.DOTALL)


class GlobError(HealbotError):
    """A glob that cannot be used."""


def in_scope(globs: Sequence[str], path: str) -> bool:
    """The last glob that matches the path decides."""
    for glob in reversed(globs):
        if any(alternative.select((path,)) for alternative in alternatives(glob)):
            return not glob.startswith("!")
    return False


class Selector:
    """Applies many scopes to one list of paths. Rules share most of their globs, so each is matched only once."""

    def __init__(self, paths: Collection[str]) -> None:
        self._matches = cache(lambda alternative: alternative.select(paths))
        self._selected: dict[tuple[str, ...], set[str]] = {}

    def select(self, globs: tuple[str, ...]) -> set[str]:
        if globs not in self._selected:
            selected = self._selected[globs] = set()
            for glob in globs:
                change = selected.difference_update if glob.startswith("!") else selected.update
                change(*map(self._matches, alternatives(glob)))
        return self._selected[globs]


class Alternative(NamedTuple):
    """A glob without braces."""

    glob: str
    pieces: tuple[str, ...]  # the plain text before, between and after its wildcards

    def select(self, paths: Collection[str]) -> list[str]:
        # Plain text rules out most paths, and most globs then need no regex at all.
        start, longest = self.pieces[0].rstrip("/"), max(reversed(self.pieces), key=len).rstrip("/")
        end = self.pieces[-1] if len(self.pieces) > 1 else ""
        paths = [path for path in paths if longest in path and path.startswith(start) and path.endswith(end)]
        return list(filter(_regex(self.glob).match, paths)) if paths else []


@lru_cache(maxsize=4096)
def alternatives(glob: str) -> tuple[Alternative, ...]:
    """A glob's spellings with its braces written out, and without its `!`."""
    try:
        expanded = bracex.expand(glob.removeprefix("!").strip(), keep_escapes=True, limit=_MAX_ALTERNATIVES)
    except (bracex.ExpansionLimitException, RecursionError):
        raise GlobError(f"{glob[:80]} has more than {_MAX_ALTERNATIVES} alternatives. Use a wildcard.") from None
    tidy = (re.sub(r"^(?:\.?/|\.$)+", "", re.sub("/+", "/", each)) for each in expanded)
    # `src/*/` is the folders that `src/*` matches, and `**.ts` is any `.ts` file.
    whole = (re.sub(r"^\*\*(?=\.)", "**/*", re.sub(r"(?<=\*)/$", "/**", each)) for each in tidy)
    return tuple(Alternative(each, tuple(_WILDCARD.split(each))) for each in whole)


@lru_cache(maxsize=4096)
def _regex(glob: str) -> re.Pattern[str]:
    spelt = re.escape(glob.rstrip("/")) + r"(?:/|\Z)" if glob else ""
    if not _WILDCARD.search(glob):
        return re.compile(spelt)
    # In `app/[slug]/*.tsx` the brackets may be a class, or the folder's name.
    spellings = list({glob: None, glob.replace("[", r"\["): None})
    try:
        return re.compile("|".join([*wcglob.translate(spellings, flags=_FLAGS)[0], spelt]))
    except (re.error, RecursionError):
        return re.compile(spelt)
