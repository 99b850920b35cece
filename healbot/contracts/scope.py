"""Which paths a list of globs selects: in order, with `!` excluding, as picomatch reads them.

So a wildcard does not match the dot that starts a name. A glob also matches the file or folder that it spells.
"""

import re
from collections.abc import Collection, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import bracex

from healbot.errors import HealbotError

_MAX_ALTERNATIVES = 1000
# Stars, and everything from a bracket, group or escape on. `**/` may stand for no folder at all.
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
        self._paths = paths
        self._joined = "\0".join(["", *paths, ""])
        self._matches = cache(self._match)
        self._selected: dict[tuple[str, ...], set[str]] = {}

    def select(self, globs: tuple[str, ...]) -> set[str]:
        if globs not in self._selected:
            selected = self._selected[globs] = set()
            for glob in globs:
                change = selected.difference_update if glob.startswith("!") else selected.update
                change(*map(self._matches, alternatives(glob)))
        return self._selected[globs]

    def _match(self, alternative: "Alternative") -> frozenset[str]:
        texts = (f"\0{alternative.start}", f"{alternative.end}\0", alternative.longest)
        return frozenset(alternative.select(self._paths) if all(text in self._joined for text in texts) else ())


class Alternative(NamedTuple):
    """A glob without braces, and the plain text that every path it matches must hold."""

    glob: str
    start: str
    longest: str
    end: str
    is_simple: bool  # like `src/**` or `src/**/*.ts`: the plain text decides, but for names that start with a dot

    def select(self, paths: Collection[str]) -> list[str]:
        """Most paths are settled without the glob's regex, which is slow to build and to run."""
        glob, start, longest, end, is_simple = self
        likely = [path for path in paths if longest in path and path.startswith(start) and path.endswith(end)]
        if is_simple:
            size = len(start)
            return [path for path in likely if "/." not in path[size:] and path[size : size + 1] != "."]
        return list(filter(_regex(glob).match, likely)) if likely else []


@lru_cache(maxsize=4096)
def alternatives(glob: str) -> tuple[Alternative, ...]:
    """A glob's spellings with its braces written out, and without its `!`."""
    glob = glob.removeprefix("!").strip()
    try:
        # The braces may also be part of a name.
        expanded = dict.fromkeys([*bracex.expand(glob, keep_escapes=True, limit=_MAX_ALTERNATIVES), glob])
    except (bracex.ExpansionLimitException, RecursionError):
        raise GlobError(f"{glob[:80]} has more than {_MAX_ALTERNATIVES} alternatives. Use a wildcard.") from None
    tidy = (re.sub(r"^(?:\.?/|\.$)+", "", re.sub("/+", "/", each)) for each in expanded)
    # `src/*/` is the folders that `src/*` matches, and `**.ts` is any `.ts` file.
    whole = (re.sub(r"^\*\*(?=\.)", "**/*", re.sub(r"(?<=\*)/$", "/**", each)) for each in tidy)
    return tuple(map(_alternative, whole))


def _alternative(glob: str) -> Alternative:
    pieces = _WILDCARD.split(glob)
    if len(pieces) == 1:
        return Alternative(glob, glob.rstrip("/"), glob.rstrip("/"), "", is_simple=False)
    start, end = pieces[0], pieces[-1]
    is_simple = start[-1:] in ("", "/") and "/" not in end and glob in (f"{start}**", f"{start}**/*{end}")
    return Alternative(glob, start, max(pieces[1:], key=len).rstrip("/") or start, end, is_simple)


@lru_cache(maxsize=4096)
def _regex(glob: str) -> re.Pattern[str]:
    spelt = re.escape(glob.rstrip("/")) + r"(?:/|\Z)" if glob else ""
    if not _WILDCARD.search(glob):
        return re.compile(spelt)
    from wcmatch import glob as wcglob  # here, since many scans need no regex

    flags = wcglob.GLOBSTAR | wcglob.EXTGLOB | wcglob.CASE | wcglob.FORCEUNIX
    # In `app/[slug]/*.tsx` the brackets may be a class, or the folder's name.
    spellings = list({glob: None, glob.replace("[", r"\["): None})
    try:
        return re.compile("|".join([*wcglob.translate(spellings, flags=flags)[0], spelt]))
    except (re.error, RecursionError):
        return re.compile(spelt)
