"""A worker process for the parts of healing that run users' regexes or parse their files, under `discovery-timeout`."""

from collections.abc import Callable
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from healbot.heal.gates.detection import Inspector
from healbot.process import Worker

Arguments = ParamSpec("Arguments")
Answer = TypeVar("Answer")


class TimeoutWorker:
    def __init__(self, inspector: Inspector) -> None:
        self._timeout = inspector.job.settings.discovery_timeout
        self._worker = Worker[Any, Any](lambda call: call[0](inspector, *call[1], **call[2]))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._worker.close()

    def run(
        self,
        function: Callable[Concatenate[Inspector, Arguments], Answer],
        *args: Arguments.args,
        **kwargs: Arguments.kwargs,
    ) -> Answer:
        """Call a function in the worker, with the inspector as its first argument. It may raise `TimedOut`."""
        return cast(Answer, self._worker.call((function, args, kwargs), self._timeout))
