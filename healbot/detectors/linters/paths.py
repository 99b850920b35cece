"""From a path as a report spells it to a path in the repository."""

import os
import posixpath
import re
from collections.abc import Collection, Iterator
from functools import cache
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

_SCHEME = r"^file:(?://(?:localhost)?(?=/)|//(?=[^/]))?"
_ABSOLUTE = r"/|[A-Za-z]:/"


class PathResolver:
    """`files` are the repository's paths, `folder` is where they lie, and the linter ran in its `directory`."""

    def __init__(self, folder: Path, directory: str, files: Collection[str], is_saved: bool) -> None:
        self._folder = folder.resolve()
        self._files = files
        self._is_saved = is_saved
        # Go's paths start at the module and Rust's at the workspace, either of which may lie above the directory.
        self._bases = [str(each) for each in (PurePosixPath(directory), *PurePosixPath(directory).parents)]
        self.resolve = cache(self._resolve)

    def _resolve(self, written: str) -> str | None:
        """None for a file that the repository does not hold."""
        return next((path for path in self._readings(written) if path in self._files), None)

    def is_left_out(self, written: str) -> bool:
        """The file exists, but lies outside the repository, or git ignores it."""
        paths = (self._folder / base / spelling for spelling in _spellings(written) for base in self._bases)
        return any(map(os.path.lexists, paths))

    def _readings(self, written: str) -> Iterator[str]:
        for spelling in _spellings(written):
            if not re.match(_ABSOLUTE, spelling):
                yield from (posixpath.normpath(f"{base}/{spelling}") for base in self._bases)
                continue
            folder, _, name = spelling.rpartition("/")
            path = Path(os.path.realpath(folder or "/"), name)
            if path.is_relative_to(self._folder):
                yield path.relative_to(self._folder).as_posix()
            elif self._is_saved:  # perhaps written on another machine, where the repository lay elsewhere
                parts = posixpath.normpath(spelling).split("/")
                yield from ("/".join(parts[index:]) for index in range(1, len(parts)))


def _spellings(written: str) -> list[str]:
    """Tools differ on whether a space in a URI is encoded, and Windows has its own separator."""
    path = re.sub(_SCHEME, "", written)
    spellings = (path, unquote(path, errors="surrogateescape"), path.replace("\\", "/"))
    return [each for each in dict.fromkeys(spellings) if "\0" not in each]
