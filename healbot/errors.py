"""Failures that healbot expects, as opposed to bugs."""


class HealbotError(Exception):
    """healbot cannot do its job. The message names the cause and the remedy, and the exit status is 2."""
