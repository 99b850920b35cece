"""What a worker of the scan does with each file."""

import codecs
import signal
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from healbot.detectors.matcher import Hit, Located, Matcher, locate
from healbot.detectors.parallel.prefilter import Prefilter
from healbot.detectors.structural import search_together
from healbot.repo.tree import Reader, TooLargeError
from healbot.settings import Settings

MAX_SOURCE_BYTES = 10 * 1024 * 1024
# In place of a matcher's number: none is running, or all the structural ones are.
IDLE, TOGETHER = -1, -2


class Batch(NamedTuple):
    files: range  # into the search's paths
    stopped: frozenset[int] = frozenset()  # matchers that must not run again on these files


class FileResult(NamedTuple):
    """A file that was read and matched nothing has no result."""

    path: str
    located: Sequence[Located] = ()
    met: Sequence[int] = ()  # the required matchers that it satisfies
    is_text: bool = True  # false for a binary file, a symlink, a submodule or a deleted file
    problem: str | None = None  # why it was skipped


class Search:
    def __init__(
        self, root: Path, matchers: Sequence[Matcher], wanted: Mapping[int, Set[str]], settings: Settings
    ) -> None:
        """`wanted` holds the paths that each matcher runs on, by its number."""
        distinct = {id(paths): paths for paths in wanted.values()}  # matchers with one scope share one set
        self.paths = sorted(set().union(*distinct.values()))
        self._reader = Reader(root)
        self._matchers = matchers
        self._wanted = dict(wanted)
        self._settings = settings
        self._prefilter = Prefilter([matcher for matcher in matchers if wanted[matcher.number]])

    def run(self, batch: Batch, position: memoryview) -> list[FileResult]:
        """Keeps the file and the running matcher in `position`, where the parent finds them if this process dies."""
        results = []
        for index in batch.files:
            position[0] = index
            if result := self._file(self.paths[index], batch.stopped, position):
                results.append(result)
        return results

    def _file(self, path: str, stopped: frozenset[int], position: memoryview) -> FileResult | None:
        try:
            data = self._reader.read(path, MAX_SOURCE_BYTES)
        except TooLargeError as error:
            if b"\0" in error.head:
                return FileResult(path, is_text=False)
            return FileResult(path, problem="over the limit of 10 MB for a source file. Leave it out of the scope.")
        except OSError as error:
            return FileResult(path, problem=f"it cannot be read ({error.strerror}).")
        if data is None or b"\0" in data:
            return FileResult(path, is_text=False)
        data = data.removeprefix(codecs.BOM_UTF8)
        matchers = [
            matcher
            for matcher in self._prefilter.candidates(data)
            if path in self._wanted[matcher.number] and matcher.number not in stopped
        ]
        if not matchers:
            return None
        text = data.decode(errors="replace")
        # If this ends the worker, the file is searched again with each matcher alone, which shows the one to blame.
        if TOGETHER not in stopped and (queries := [matcher.query for matcher in matchers if matcher.query]):
            position[1] = TOGETHER
            signal.setitimer(signal.ITIMER_REAL, self._settings.discovery_timeout)
            search_together(queries, path, text)
        return self._run_matchers(path, text, matchers, position)

    def _run_matchers(self, path: str, text: str, matchers: list[Matcher], position: memoryview) -> FileResult:
        by_line = self._settings.matching == "line"
        hits: list[Hit] = []
        met = []
        for matcher in matchers:
            position[1] = matcher.number
            # The alarm ends this process: nothing else stops a regex that runs in native code.
            signal.setitimer(signal.ITIMER_REAL, self._settings.discovery_timeout)
            if matcher.kind != "required":
                hits += matcher.find(path, text, by_line)
            elif matcher.is_met(path, text, by_line):
                met.append(matcher.number)
                if self._settings.required == "any":  # settled, so this worker need not look for it again
                    self._wanted[matcher.number] = frozenset()
            signal.setitimer(signal.ITIMER_REAL, 0)
        position[1] = IDLE
        return FileResult(path, locate(hits, path, text, self._matchers), met)
