"""What an issue remembers of the code in which it was last found. It is stored, so only ever add fields."""

import msgspec

from healbot.monitor.documents import Document

TRACE_KEY = "trace"


class Trace(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    digest: str = ""  # of the file
    sketch: str = ""
    fix: str = ""  # the passages of healbot's fix
    # In a working tree only:
    head: str = ""
    branch: str = ""  # empty on a detached head
    others: str = ""  # the other branches' tips and the stashes, as they were when the issue opened


def trace_of(issue: Document) -> Trace:
    """Empty for an issue of release 1.0, or of another tool."""
    try:
        return msgspec.convert(issue.get(TRACE_KEY, {}), Trace)
    except (msgspec.ValidationError, UnicodeError):
        return Trace()
