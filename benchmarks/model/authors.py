"""A commit's authors in a model's place: asked about a piece of the old code, they answer with their version of it."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate

from benchmarks.model.loopback import fenced
from healbot.llm.excerpts import Excerpts
from healbot.model import Violation
from healbot.syntax.edits import Edit, OffsetMap, Span
from healbot.syntax.scopes import scopes_of


class Authors:
    """Of one file."""

    def __init__(self, path: str, before: str, after: str, violations: Sequence[Violation]) -> None:
        self.old, self._new = Excerpts(path, before), Excerpts(path, after)
        self._edits = list(_line_edits(before, after))
        self.sites: dict[Span, list[Violation]] = {}  # by statement
        for violation in violations:
            if statement := self.old.statement(violation.start, violation.end):
                self.sites.setdefault(statement, []).append(violation)

    def reply_to(self, code: str) -> str:
        """Earlier fixes may have changed a part of the code, so the likeliest piece of the old file is taken."""
        spans = dict.fromkeys((*self.sites, *map(self.old.function, self.sites)))
        same = [span for span in spans if self.old.at(span).code == code]
        for span in same or [max(spans, key=lambda span: _likeness(self.old.at(span).code, code))]:
            if reply := self.reply(span):
                return reply
        return "MORE"

    def reply(self, span: Span) -> str | None:
        """None where the authors left this code alone, or changed it in one hunk with the code around it."""
        lines = self.old.lines
        first, last = lines.start(span[0]), lines.after(span[1] - 1)
        touching = [edit for edit in self._edits if edit.start < last and first < edit.end + (edit.start > first)]
        if [(edit.start, edit.end, edit.text) for edit in touching] == [(first, last, "")]:
            return "DELETE"
        if not touching or any(edit.start < first or edit.end > last for edit in touching):
            return None
        # What shares the first and the last line with the code is no part of it.
        head, tail = self.old.text[first : span[0]], self.old.text[span[1] : last].rstrip()
        start = OffsetMap(edit for edit in self._edits if edit.end <= first and edit not in touching).forward(first)
        end = start + last - first + sum(len(edit.text) - (edit.end - edit.start) for edit in touching)
        theirs = self._new.text[start:end].rstrip()
        if not theirs.startswith(head) or not (theirs.endswith(tail) or tail.lstrip().startswith(("#", "//"))):
            return None
        code = self._new.at((start + len(head), start + len(theirs.removesuffix(tail)))).code
        return "\n".join([fenced(code), *(f"IMPORT: {line}" for line in self._new_imports())])

    def _new_imports(self) -> list[str]:
        old, new = (
            dict.fromkeys(each.line for each in scopes_of(file.source).imports) if file.source else {}
            for file in (self.old, self._new)
        )
        return [" ".join(line.split()) for line in new if line not in old]


def _line_edits(before: str, after: str) -> Iterator[Edit]:
    """Of whole lines. Neighbouring lines that changed one for one are separate edits."""
    old, new = before.splitlines(keepends=True), after.splitlines(keepends=True)
    starts = list(accumulate(map(len, old), initial=0))
    for tag, a, b, c, d in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
        if tag == "replace" and b - a == d - c and all(map(_is_in_place, old[a:b], new[c:d])):
            yield from (Edit(starts[a + step], starts[a + step + 1], new[c + step]) for step in range(b - a))
        elif tag != "equal":
            yield Edit(starts[a], starts[b], "".join(new[c:d]))


def _is_in_place(old: str, new: str) -> bool:
    return len(old) - len(old.lstrip()) == len(new) - len(new.lstrip()) and _likeness(old, new) > 0.5


def _likeness(first: str, second: str) -> float:
    split = str.splitlines if "\n" in first.strip() + second.strip() and first.count("\n") > 5 else list
    return SequenceMatcher(None, split(first), split(second)).ratio()
