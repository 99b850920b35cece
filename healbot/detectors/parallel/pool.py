"""Shares a search among forked workers, and carries on when a regex costs one of them its life."""

import mmap
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from multiprocessing.connection import wait
from typing import NamedTuple

from healbot.detectors.parallel.search import IDLE, TOGETHER, Batch, FileResult, Search
from healbot.process import Crashed, TimedOut, Worker, core_count

_FEWEST_FILES, _MOST_FILES = 32, 512


class Stop(NamedTuple):
    """A matcher that did not finish on a file."""

    path: str
    matcher: int
    timed_out: bool  # otherwise the regex engine crashed


class _Searcher(Worker[Batch, list[FileResult]]):
    """A worker that is not waited for, and that times each regex rather than the whole request."""

    def __init__(self, search: Search) -> None:
        self.position = memoryview(mmap.mmap(-1, 16)).cast("q")
        self.batch = Batch(range(0))
        super().__init__(lambda batch: search.run(batch, self.position))

    def begin(self, batch: Batch) -> None:
        self.batch = batch
        self.position[0], self.position[1] = batch.files[0], IDLE
        self.send(batch, 0)


def run_search(search: Search, progress: Callable[[int, int], None] | None) -> tuple[list[FileResult], list[Stop]]:
    total, workers = len(search.paths), core_count()
    waiting = deque(_batches(range(total), workers))
    results: list[FileResult] = []
    stops: list[Stop] = []
    done = 0
    with ExitStack() as stack:
        idle = [stack.enter_context(_Searcher(search)) for _ in range(workers)]
        busy: dict[int, _Searcher] = {}
        while waiting or busy:
            while waiting and idle:
                worker = idle.pop()
                worker.begin(waiting.popleft())
                busy[worker.fileno()] = worker
            ready = wait(list(busy))
            for worker in [busy.pop(descriptor) for descriptor in list(busy) if descriptor in ready]:
                idle.append(worker)
                try:
                    results += worker.receive()
                    done += len(worker.batch.files)
                except (TimedOut, Crashed) as death:
                    index, matcher = worker.position
                    waiting.extend(_left_over(worker.batch, index, matcher))
                    if matcher == IDLE:
                        results.append(
                            FileResult(search.paths[index], problem="its worker died. Check the free memory.")
                        )
                        done += 1
                    elif matcher != TOGETHER:
                        stops.append(Stop(search.paths[index], matcher, isinstance(death, TimedOut)))
            if progress:
                progress(done, total)
    return sorted(results, key=lambda result: result.path), sorted(stops)


def _left_over(batch: Batch, index: int, matcher: int) -> Iterator[Batch]:
    """What remains after a death here. One file at a time, so that a second death repeats no work."""
    yield from (Batch(range(each, each + 1), batch.stopped) for each in batch.files if each != index)
    if matcher != IDLE:
        yield Batch(range(index, index + 1), batch.stopped | {matcher})


def _batches(files: range, workers: int) -> Iterator[Batch]:
    """Large at first, to spare round trips, and small at the end, so that the workers finish together."""
    while files:
        size = min(max(len(files) // (2 * workers), _FEWEST_FILES), _MOST_FILES)
        yield Batch(files[:size])
        files = files[size:]
