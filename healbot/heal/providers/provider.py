"""What the loop asks of a source of fixes."""

import dataclasses
from collections.abc import Iterator
from typing import Protocol

from healbot.heal.assignment import Attempt
from healbot.model import Origin


class NotYetError(Exception):
    """The unit's best fix depends on the proof of another unit's, so it sits this pass of the loop out."""


class FixProvider(Protocol):
    """Offers fixes for one unit. It says why it left a violation alone in the unit's `declined`."""

    is_guidance: bool  # false for a source whose silence only means that nobody has said how to fix the rule

    def attempts(self) -> Iterator[Attempt]:
        """Checked edits on top of the unit's latest attempt, the best first. Asking again repeats no work."""


def next_round(previous: Attempt, origin: Origin) -> Attempt:
    """An attempt that builds on the previous one, and has no edits of its own yet."""
    return Attempt(previous.text, previous.remaining, dataclasses.replace(previous.fix, declined=()), origin)
