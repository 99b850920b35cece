"""What an event's handler returns: a commit to heal, or a sentence that says what it did instead."""

from dataclasses import dataclass

from healbot.action.places import Place
from healbot.action.steering import Steering

OWN_BRANCH = "This branch is healbot's own, so it is not healed."
DRY_RUN = "This was a dry run, so nothing was closed, merged or saved."


@dataclass(frozen=True)
class HealRequest:
    place: Place
    head: str
    withheld: str = ""  # a reason to check the commit only, and deliver nothing
    follow_up: bool = False  # no test ran for this event, so there is no report, and no check to fail
    steering: Steering | None = None


Handled = HealRequest | str
