"""A run's changes to the state. They are saved together, and scores last, so a run that dies has scored nothing."""

import contextlib
from datetime import datetime
from typing import TypeVar

import msgspec

from healbot.state.branch import StateBranch
from healbot.state.operations import Memo, Operation, StateChange, apply_operations

T = TypeVar("T")


class Journal:
    def __init__(self, branch: StateBranch, now: datetime) -> None:
        self._branch = branch
        self._now = now
        self._operations: list[Operation] = []
        self.state = branch.load(now)  # with the operations so far

    def reload(self) -> None:
        """Take in what other runs have saved, as of the last look at the server's branches."""
        self.state = apply_operations(self._branch.load(self._now), self._operations, self._now)

    def add(self, change: StateChange, once: str | None = None) -> None:
        """Of all changes with the same `once`, in any run, only the first counts."""
        self._operations.append(Operation(once, change))
        self.state = apply_operations(self.state, self._operations[-1:], self._now)

    def recall(self, key: str, shape: type[T]) -> T | None:
        with contextlib.suppress(msgspec.ValidationError):
            return msgspec.convert(self.state.memo(key), shape)
        return None

    def recall_all(self, prefix: str, shape: type[T]) -> dict[str, T]:
        found = {key: self.recall(key, shape) for key in self.state.memos(prefix)}
        return {key: value for key, value in found.items() if value is not None}

    def remember(self, key: str, value: object, once: str | None = None) -> None:
        """None forgets the key."""
        stored = msgspec.json.decode(msgspec.json.encode(value))
        if stored != self.state.memo(key):
            self.add(Memo(key, stored), once)

    @property
    def is_saved(self) -> bool:
        return not self._operations

    def save(self, task_id: str) -> tuple[str, ...]:
        """Returns the warnings."""
        if self.is_saved:
            return ()
        saved = self._branch.save(self._operations, self._now, task_id)
        if saved.branch:
            self._operations = []
        return saved.warnings
