"""Worker processes for the parts of healing that run users' regexes or parse their files, under `discovery-timeout`."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from multiprocessing.connection import wait
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from healbot.heal.gates.detection import Inspector
from healbot.process import Worker, core_count

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")

# A new process has to parse and compile anew, which costs about as much as this many calls.
_CALLS_FOR_A_PROCESS = 8


@dataclass
class _Call:
    request: tuple[Any, ...]
    is_done: bool = False
    answer: Any = None
    error: Exception | None = None


class TimeoutWorker:
    """One process, and up to one for each core while many calls wait. An answer depends only on its call."""

    def __init__(self, inspector: Inspector) -> None:
        self._timeout = inspector.job.settings.discovery_timeout
        self._processes = [
            Worker[Any, Any](lambda request: request[0](inspector, *request[1], **request[2]))
            for _ in range(core_count())
        ]
        self._waiting: deque[_Call] = deque()
        self._running: dict[Worker[Any, Any], _Call] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        for process in self._processes:
            process.close()

    def run(
        self,
        function: Callable[Concatenate[Inspector, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Call a function in a worker, with the inspector as its first argument. It may raise `TimedOut`."""
        self._waiting.appendleft(call := _Call((function, args, kwargs)))
        return cast(Answer, self._answer(call))

    def submit(
        self,
        function: Callable[Concatenate[Inspector, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Callable[[], Answer]:
        """As `run`, but gives a function that waits for the answer. Calls run side by side during any such wait.

        Ask for every answer before a command runs: it sees edits in the checkout, which a worker must not read.
        """
        self._waiting.append(call := _Call((function, args, kwargs)))
        return lambda: cast(Answer, self._answer(call))

    def _answer(self, call: _Call) -> Any:
        self._hand_out()
        while not call.is_done:
            self._collect()
            self._hand_out()
        if call.error:
            raise call.error
        return call.answer

    def _hand_out(self) -> None:
        for number, process in enumerate(self._processes):
            needed = 1 if process.is_started else max(1, number * _CALLS_FOR_A_PROCESS)
            if process not in self._running and len(self._waiting) >= needed:
                self._running[process] = call = self._waiting.popleft()
                process.send(call.request, self._timeout)

    def _collect(self) -> None:
        busy = list(self._running)
        ready = wait([process.fileno() for process in busy]) if len(busy) > 1 else None
        for process in [each for each in busy if ready is None or each.fileno() in ready]:
            call = self._running.pop(process)
            try:
                call.answer = process.receive()
            except Exception as error:  # noqa: BLE001 - raised where the answer is asked for
                call.error = error
            call.is_done = True
