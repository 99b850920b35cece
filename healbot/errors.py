"""Failures that healbot expects, as opposed to bugs."""


class HealbotError(Exception):
    """healbot cannot do its job. The message names the cause and the remedy, and the exit status is 2."""


class HintError(ValueError):
    """A key of a hint, a `fix_template` or a structural pattern that cannot be followed."""

    def __init__(self, key: str, problem: str) -> None:
        super().__init__(key, problem)
        self.key, self.problem = key, problem

    def __str__(self) -> str:
        return f"`{self.key}` {self.problem}"
