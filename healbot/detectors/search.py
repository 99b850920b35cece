"""What a worker of the scan does with each file."""

import codecs
import signal
from collections.abc import Mapping, Sequence, Set
from pathlib import Path
from typing import NamedTuple

from healbot.detectors.prefilter import Prefilter
from healbot.detectors.regex import Hit, Located, Matcher, locate
from healbot.repo.tree import Reader, TooLargeError
from healbot.settings import Settings

MAX_SOURCE_BYTES = 10 * 1024 * 1024
IDLE = -1


class Batch(NamedTuple):
    files: range  # into the search's paths
    stopped: frozenset[int] = frozenset()  # checks that must not run again on these files


class FileResult(NamedTuple):
    """A file that was read and matched nothing has no result."""

    path: str
    located: Sequence[Located] = ()
    met: Sequence[int] = ()  # the required checks that it satisfies
    is_text: bool = True  # false for a binary file, a symlink, a submodule or a deleted file
    problem: str | None = None  # why it was skipped


class Search:
    def __init__(
        self, root: Path, checks: Sequence[Matcher], wanted: Mapping[int, Set[str]], settings: Settings
    ) -> None:
        """`wanted` holds the paths that each check runs on, by its number."""
        distinct = {id(paths): paths for paths in wanted.values()}  # checks with one scope share one set
        self.paths = sorted(set().union(*distinct.values()))
        self._reader = Reader(root)
        self._checks = checks
        self._wanted = dict(wanted)
        self._settings = settings
        self._prefilter = Prefilter([check for check in checks if wanted[check.number]])

    def run(self, batch: Batch, position: memoryview) -> list[FileResult]:
        """Keeps the file and the running check in `position`, where the parent finds them if this process dies."""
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
        checks = [
            check
            for check in self._prefilter.candidates(data)
            if path in self._wanted[check.number] and check.number not in stopped
        ]
        return self._run_checks(path, data.decode(errors="replace"), checks, position) if checks else None

    def _run_checks(self, path: str, text: str, checks: list[Matcher], position: memoryview) -> FileResult:
        by_line = self._settings.matching == "line"
        findings: list[Hit] = []
        met = []
        for check in checks:
            position[1] = check.number
            # The alarm ends this process: nothing else stops a regex that runs in native code.
            signal.setitimer(signal.ITIMER_REAL, self._settings.discovery_timeout)
            if check.kind != "required":
                findings += check.find(text, by_line)
            elif check.is_met(text, by_line):
                met.append(check.number)
                if self._settings.required == "any":  # settled, so this worker need not look for it again
                    self._wanted[check.number] = frozenset()
            signal.setitimer(signal.ITIMER_REAL, 0)
        position[1] = IDLE
        return FileResult(path, locate(findings, text, self._checks), met)
