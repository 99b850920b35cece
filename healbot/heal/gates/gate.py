"""What the proof asks of a linter or command."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from healbot.diagnostics import Diagnostic
from healbot.heal.state import UnitState
from healbot.model import Reason


class Trial(NamedTuple):
    """The code that a gate judges."""

    states: Sequence[UnitState]  # the units whose fixes are on trial
    base: Mapping[str, bytes]  # the files of the fixes that already stand

    @property
    def files(self) -> dict[str, bytes]:
        return {**self.base, **{state.path: state.content for state in self.states}}


class GateResult(NamedTuple):
    shown: tuple[str, ...] = ()  # what it proves of the fixes that pass, for a reviewer
    failures: Mapping[UnitState, Diagnostic] = {}


class NoAnswerError(Exception):
    """A gate could not tell whether the fixes are right, so they are neither applied nor scored."""

    def __init__(self, reason: Reason, cause: str, is_final: bool = True) -> None:
        super().__init__(cause)
        self.reason = reason
        self.is_final = is_final  # false where another edit might get an answer


class Gate(Protocol):
    def judge(self, trial: Trial) -> GateResult:
        """Raises NoAnswerError."""
