"""What a strategy collects: an edit for each site, and why it left the others alone."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from tree_sitter import Node

from healbot.diagnostics import Code, Diagnostic
from healbot.syntax.edits import Edit, Lines, Span


class DeclinedError(Exception):
    """A strategy cannot write an edit at this place. The message completes "Line 3: ..."."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


@dataclass
class SiteEdit:
    """The edit at one place."""

    edit: Edit
    subject: Node | None = None  # the node that it alters, which must stay in one piece
    review: str | None = None  # what the strategy had to guess. Whether an edit is safe is for the checks to say
    parenthesised: bool = False
    is_emptied: bool = False  # it leaves `{}` as a body that does nothing, and not as an object
    wider: Node | None = None  # the subject to try next, if the first does not stay in one piece
    extra: tuple[Edit, ...] = ()  # further edits that stay or go with it. Sites may share one

    @property
    def region(self) -> Span:
        if self.subject is None:
            return self.edit.start, self.edit.end
        return min(self.subject.start_byte, self.edit.start), max(self.subject.end_byte, self.edit.end)


@dataclass
class Plan:
    path: str
    lines: Lines
    summary: str = ""
    changes: list[SiteEdit] = field(default_factory=list)
    imports: dict[str, str] = field(default_factory=dict)  # by name, besides the template's
    declined: list[Diagnostic] = field(default_factory=list)
    broken: list[Edit] = field(default_factory=list)  # declined, since they would not parse

    def decline(self, code: Code, offset: int | None, why: str) -> None:
        """Leave the violation at this offset alone, or with no offset all of the file's."""
        self.declined.append(Diagnostic(code, "rejected", why, self.path, None if offset is None else (offset, offset)))

    @contextmanager
    def attempt(self, offset: int) -> Iterator[None]:
        """Work on one place. If that proves unsafe, say so and go on to the next."""
        try:
            yield
        except DeclinedError as error:
            self.decline(error.code, offset, str(error))

    def drop_overlaps(self) -> None:
        """Keep the outer of two overlapping edits. The other waits for the next pass."""
        kept: list[SiteEdit] = []
        for change in sorted(self.changes, key=lambda change: (change.edit.start, -change.edit.end)):
            if not kept or (change.edit.start >= kept[-1].edit.end and change.edit != kept[-1].edit):
                kept.append(change)
        self.changes = kept


def extra_edits(sites: Iterable[SiteEdit]) -> list[Edit]:
    return list(dict.fromkeys(edit for site in sites for edit in site.extra))


def brief(code: str) -> str:
    """Code from a template, short enough for a commit subject."""
    line = " ".join(code.split()).rstrip("(;")
    return line if len(line) <= 40 else line[:37] + "..."
