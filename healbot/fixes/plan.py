"""What a strategy collects before the shape check and the imports turn it into a proposal."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tree_sitter import Node

from healbot.syntax.edits import Edit, Lines, Span


class UnsafeError(Exception):
    """A careful person would leave this place alone. The message completes "Line 3: ..."."""


@dataclass
class SiteEdit:
    """The edit at one place."""

    edit: Edit
    subject: Node | None = None  # the node that it alters, which must stay in one piece
    review: str | None = None
    parenthesised: bool = False
    wider: Node | None = None  # the subject to try next, if the first does not stay in one piece

    @property
    def region(self) -> Span:
        if self.subject is None:
            return self.edit.start, self.edit.end
        return min(self.subject.start_byte, self.edit.start), max(self.subject.end_byte, self.edit.end)


@dataclass
class Plan:
    lines: Lines
    summary: str = ""
    changes: list[SiteEdit] = field(default_factory=list)
    imports: dict[str, str] = field(default_factory=dict)  # by name, besides the template's
    declined: list[str] = field(default_factory=list)
    broken: list[Edit] = field(default_factory=list)  # declined, since they would not parse

    def decline(self, offset: int, why: str) -> None:
        self.declined.append(self.sentence(offset, why))

    def sentence(self, offset: int, why: str) -> str:
        return f"Line {self.lines.number(offset)}: {why}."

    @contextmanager
    def attempt(self, offset: int) -> Iterator[None]:
        """Work on one place. If that proves unsafe, say so and go on to the next."""
        try:
            yield
        except UnsafeError as error:
            self.decline(offset, str(error))

    def drop_overlaps(self) -> None:
        """Keep the outer of two overlapping edits. The other waits for the next pass."""
        kept: list[SiteEdit] = []
        for change in sorted(self.changes, key=lambda change: (change.edit.start, -change.edit.end)):
            if not kept or (change.edit.start >= kept[-1].edit.end and change.edit != kept[-1].edit):
                kept.append(change)
        self.changes = kept


def sentence(error: UnsafeError) -> str:
    """For a reason that concerns the whole file."""
    return f"{str(error)[0].upper()}{str(error)[1:]}."


def brief(code: str) -> str:
    """Code from a template, short enough for a commit subject."""
    line = " ".join(code.split()).rstrip("(;")
    return line if len(line) <= 40 else line[:37] + "..."
