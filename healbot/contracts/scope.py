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
        if any(alternative.confirm(alternative.likely((path,))) for alternative in alternatives(glob)):
            return not glob.startswith("!")
    return False


class Selector:
    """Applies many scopes to one list of paths. Rules share most of their globs, so each is matched only once."""

    def __init__(self, paths: Collection[str]) -> None:
        self._paths = paths
        self._joined = "\0".join(["", *paths, ""])
        self._likely = cache(self._find_likely)
        self._matches = cache(lambda alternative: frozenset(alternative.confirm(self._likely(alternative))))
        self._selected: dict[tuple[str, ...], set[str]] = {}

    def select(self, globs: tuple[str, ...]) -> set[str]:
        if globs not in self._selected:
            selected = self._selected[globs] = set()
            for glob in globs:
                for alternative in alternatives(glob):
                    if not glob.startswith("!"):
                        selected |= self._matches(alternative)
                    elif not selected.isdisjoint(self._likely(alternative)):
                        selected -= self._matches(alternative)
        return self._selected[globs]

    def _find_likely(self, alternative: "Alternative") -> list[str]:
        texts = (f"\0{alternative.start}", f"{alternative.end}\0", alternative.longest)
        return alternative.likely(self._paths) if all(text in self._joined for text in texts) else []


class Alternative(NamedTuple):
    """A glob without braces, and the plain text that every path it matches must hold."""

    glob: str
    start: str
    longest: str
    end: str
    is_simple: bool  # like `src/**` or `src/**/*.ts`: the plain text decides, but for names that start with a dot

    def likely(self, paths: Collection[str]) -> list[str]:
        """The paths that hold the plain text. The rest need no regex, which is slow to build and to run."""
        _, start, longest, end, _ = self
        return [path for path in paths if longest in path and path.startswith(start) and path.endswith(end)]

    def confirm(self, likely: list[str]) -> list[str]:
        if not self.is_simple:
            return [path for path in likely if _regex(self.glob).match(path)]
        size = len(self.start)
        return [path for path in likely if ("/." not in path and path[:1] != ".") or "/." not in f"/{path[size:]}"]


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
