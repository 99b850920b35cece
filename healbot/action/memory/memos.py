"""What the Action remembers about a place from one run to the next. These are stored: only ever add fields."""

from datetime import date

from msgspec import Struct

from healbot.model import Unit

SEEN = "seen"
ISSUE = "issue"  # the number of a branch's tracking issue
PUSHED = "pushed"  # the commit that healbot last put on a fix branch
OFFER = "offer"  # what a fix branch holds, until there is a verdict
REFUSED = "refused:"  # and the number of the fix pull request, or the id of a command or revert
MERGED = "merged:"  # and the number of the fix pull request
ACCEPTED = "accepted:"  # and the id of an `apply` command: the fingerprints of its suggestions
COMMAND = "command"  # the id of the last command that was carried out
SLICES = "slices"  # the number of the newest slice
PROGRESS = "progress"  # by rule, the most violations that the branch has had during its clean-up


class Seen(Struct, frozen=True):
    """The last check, while it leaves something open."""

    head: str
    base: str | None = None  # the merge base, under `fix: new`
    left_to_people: tuple[Unit, ...] = ()


class TokenRun(Struct, frozen=True, array_like=True):
    """A few tokens in a row, as digests."""

    length: int
    first: int  # the digest of the first token, by which candidates are looked up
    digest: int
    is_exact: bool  # white space and quotes are tokens too
    copies: int = 0  # how often the fixed file has it


class Site(Struct, frozen=True, omit_defaults=True):
    """One violating line, and what the fix made of it. Text is kept as digests, so no secret is stored."""

    number: int | None = None  # None: the violation has no line, as with a missing pattern
    line: str = ""
    neighbours: str = ""
    removed: TokenRun | None = None  # code that the fix took out here
    added: TokenRun | None = None  # code that it put in


class Part(Struct, frozen=True):
    """The share of a fix that belongs to one rule in one file."""

    unit: Unit
    sites: tuple[Site, ...]
    patterns: tuple[str, ...] = ()
    fingerprint: str = ""  # of its result, if that was a fix and no mere suggestion


class Offer(Struct, frozen=True):
    """A delivered fix, or as much of it as was refused."""

    task_id: str = ""
    units: tuple[Unit, ...] = ()
    fingerprints: tuple[str, ...] = ()
    patterns: tuple[str, ...] = ()
    parts: tuple[Part, ...] = ()  # release 1.0 stored none, so its refusals cover whole files


class Merged(Struct, frozen=True):
    """A merged fix, kept for a while so that a revert is recognised."""

    place: str  # the one that it fixed, whose resolutions carry the credit
    day: date
    parts: tuple[Part, ...]
