"""Shortens a long canonical report, which has an entry for every match while only its rule and file count."""

import io
import re

_STAMP = rb"(?:\d{4}-[\d:.T-]++Z)?+"
# An entry, up to where the next one starts. The last of a run never matches, so what follows it keeps its context.
_ENTRY = re.compile(
    rb"""
    CONTRACT\ VIOLATION:\ (?P<rule>.{1,1000}+)\n
    %(stamp)b[ \t]*+File:\ (?P<file>.{1,1000}+)\n
    (?:%(stamp)b[ \t]*+(?:(?:Line|Match):\ .*+|\r?)\n){0,4}+
    %(stamp)b[ \t]*+(?=CONTRACT\ VIOLATION:\ )
    """
    % {b"stamp": _STAMP},
    re.VERBOSE,
)


def without_repeats(data: bytes) -> bytes:
    """The log without the entries that repeat the rule and file of an earlier one in the same unbroken run."""
    kept, view = io.BytesIO(), memoryview(data)
    seen: set[tuple[bytes, ...]] = set()
    copied = run_end = 0
    for entry in _ENTRY.finditer(data):
        start, end = entry.span()
        if start != run_end:  # another test may have printed these, with another verdict
            seen.clear()
        run_end = end
        if (key := entry.groups()) not in seen:
            seen.add(key)
            continue
        if copied < start:
            kept.write(view[copied:start])
        copied = end
    if not copied:
        return data
    kept.write(view[copied:])
    return kept.getvalue()
