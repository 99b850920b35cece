"""Child processes with deadlines. Native code, such as a regex that backtracks, stops only when its process does."""

import contextlib
import multiprocessing
import os
import resource
import shutil
import signal
import subprocess
import tempfile
from collections.abc import Callable, Iterator
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import Generic, NamedTuple, Self, TypeVar

Request = TypeVar("Request")
Reply = TypeVar("Reply")

# A runner's verdict is at the end of its output.
OUTPUT_KEPT = 20_000_000
# A regex that loops can fill the machine's memory long before its deadline.
WORKER_MEMORY = 4 * 1024**3
_MOST_WORKERS = 8
# What a person or a supervisor sends to stop a program.
STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT)
# Reads a process group's id, and kills that group once its input closes.
_WATCHDOG = 'read -r group && { read -r _; kill -s KILL -- "-$group"; }'


class TimedOut(Exception):  # noqa: N818
    """The work passed its deadline, and its process is gone."""


class Crashed(Exception):  # noqa: N818
    """The work ran out of memory or stack, or its process died for another cause than its deadline."""


class Worker(Generic[Request, Reply]):
    """Runs a function in a forked child, which sees the parent's memory as it was at the first call."""

    def __init__(self, handler: Callable[[Request], Reply]) -> None:
        self._handler = handler
        self._child: tuple[BaseProcess, Connection] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def is_started(self) -> bool:
        return self._child is not None

    def call(self, request: Request, timeout: float) -> Reply:
        self.send(request, timeout)
        return self.receive()

    def send(self, request: Request, timeout: float) -> None:
        """Start on a request without waiting. With a timeout of 0 the handler keeps its own time."""
        self._child = self._child or self._start()
        with contextlib.suppress(ConnectionError):  # `receive` reports the death
            self._child[1].send((request, timeout))

    def fileno(self) -> int:
        """Ready to read once `receive` would not wait."""
        assert self._child
        return self._child[1].fileno()

    def receive(self) -> Reply:
        assert self._child
        process, pipe = self._child
        try:
            reply: Reply
            error, reply = pipe.recv()
        except (EOFError, ConnectionError):
            process.join()
            self.close()
            raise (TimedOut() if process.exitcode == -signal.SIGALRM else Crashed(process.exitcode)) from None
        if error:
            raise error
        return reply

    def close(self) -> None:
        if self._child:
            process, pipe = self._child
            self._child = None
            process.kill()
            process.join()
            pipe.close()

    def _start(self) -> tuple[BaseProcess, Connection]:
        ours, theirs = multiprocessing.Pipe()
        process = multiprocessing.get_context("fork").Process(target=self._serve, args=(theirs, ours), daemon=True)
        process.start()
        theirs.close()
        return process, ours

    def _serve(self, pipe: Connection, parents_end: Connection) -> None:
        parents_end.close()
        # The kernel ends this process at the alarm, even inside native code or after the parent has died.
        for number in (signal.SIGALRM, *STOP_SIGNALS):
            signal.signal(number, signal.SIG_DFL)
        _lower(resource.RLIMIT_DATA, WORKER_MEMORY)
        _lower(resource.RLIMIT_CORE, 0)  # a dump would land in the user's checkout
        with contextlib.suppress(EOFError, ConnectionError):
            while True:
                request, timeout = pipe.recv()
                signal.setitimer(signal.ITIMER_REAL, timeout)
                answer: tuple[Exception | None, Reply | None]
                try:
                    answer = None, self._handler(request)
                except (MemoryError, RecursionError) as error:  # the input's doing, such as code nested very deep
                    answer = Crashed(type(error).__name__), None
                except Exception as error:  # noqa: BLE001 - raised again in the parent
                    answer = error, None
                signal.setitimer(signal.ITIMER_REAL, 0)
                pipe.send(answer)


def core_count() -> int:
    """How many workers are worth running at once."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _lower(limit: int, value: int) -> None:
    soft, hard = resource.getrlimit(limit)
    if soft == resource.RLIM_INFINITY or soft > value:
        with contextlib.suppress(ValueError):  # macOS refuses a limit below what is already mapped
            resource.setrlimit(limit, (value, hard))


@contextlib.contextmanager
def uninterrupted() -> Iterator[None]:
    """Holds back the signals that stop healbot until the block has ended."""
    previous = signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, previous)


class Finished(NamedTuple):
    status: int | None  # None: stopped at its deadline
    output: bytes


def run_shell(command: str, cwd: Path, timeout: float, stdin: bytes = b"") -> Finished:
    """Run a user's command, with both output streams joined. Whatever it started ends with it, or with healbot."""
    # Files, not pipes: a background child that keeps a pipe open would hold up the read.
    with tempfile.TemporaryFile() as source, tempfile.TemporaryFile() as sink, _watchdog() as watch:
        source.write(stdin)
        source.seek(0)
        # Workflow steps run in bash, so commands copied from them expect it.
        shell = shutil.which("bash") or "/bin/sh"
        try:
            child = subprocess.Popen(
                [shell, "-c", command], cwd=cwd, stdin=source, stdout=sink, stderr=sink, start_new_session=True
            )
        except OSError as error:
            return Finished(126, str(error).encode())
        try:
            watch(child.pid)
            status = child.wait(timeout)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child.pid, signal.SIGKILL)
            child.wait()
        sink.seek(max(0, sink.seek(0, os.SEEK_END) - OUTPUT_KEPT))
        return Finished(status, sink.read())


@contextlib.contextmanager
def _watchdog() -> Iterator[Callable[[int], object]]:
    """Yields a function that takes a process group, which is killed if this process dies, even by SIGKILL."""
    command = ["/bin/sh", "-c", _WATCHDOG]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(command, 0, stdin=subprocess.PIPE, stdout=quiet, stderr=quiet, start_new_session=True) as sh:
        pipe = sh.stdin
        assert pipe
        try:
            yield lambda group: pipe.write(b"%d\n" % group)
        finally:
            sh.kill()
