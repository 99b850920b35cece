"""What the Action remembers about a place from one run to the next. These are stored: only ever add fields."""

from msgspec import Struct

from healbot.model import Unit

SEEN = "seen"
PUSHED = "pushed"  # the commit that healbot last put on the fix branch
ISSUE = "issue"  # the number of a branch's tracking issue
OFFER = "offer"  # what the fix branch holds, until there is a verdict
REFUSED = "refused:"  # and the number of the fix pull request


class Seen(Struct, frozen=True):
    """The last check, while it leaves something open."""

    head: str
    base: str | None = None  # the merge base, under `fix: new`
    left_to_people: tuple[Unit, ...] = ()


class Offer(Struct, frozen=True):
    """A delivered fix."""

    task_id: str = ""
    units: tuple[Unit, ...] = ()
    fingerprints: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
