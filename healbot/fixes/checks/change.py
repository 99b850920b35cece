"""What every check is given: one file before and after a fix."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from tree_sitter import Node

from healbot.diagnostics import Applicability, Code, Diagnostic
from healbot.fixes.checks.hunks import Hunk, by_whole_words, hunks_of
from healbot.fixes.checks.policy import POLICIES, Policy
from healbot.fixes.target import Target
from healbot.syntax.edits import Edit, OffsetMap, Span, Spans, apply_edits
from healbot.syntax.languages.language import Language
from healbot.syntax.modules import Project, project_of
from healbot.syntax.registry import grammar_of
from healbot.syntax.tree import ParsedFile, parse, span


@dataclass(frozen=True, eq=False)
class Change:
    target: Target
    edits: Sequence[Edit]
    sought: str = ""  # what the template looks for, as it is written. Code that it spells out is meant to change
    needs: tuple[str, ...] = ()  # names that the template says the file must define
    is_text: bool = False  # a text hint that met the file as plain text
    other_files: Mapping[str, str] = field(default_factory=dict)  # the new text of each file that the fix edits

    @cached_property
    def new_text(self) -> str:
        return apply_edits(self.target.text, self.edits)

    @property
    def policy(self) -> Policy:
        return POLICIES[self.target.origin]

    @cached_property
    def language(self) -> Language:
        """Only the checks of trees ask, and they run only where there is a grammar."""
        language = grammar_of(self.target.path)
        assert language is not None
        return language

    @cached_property
    def before(self) -> ParsedFile:
        return parse(self.language, self.target.text)

    @cached_property
    def after(self) -> ParsedFile:
        return parse(self.language, self.new_text)

    @cached_property
    def project(self) -> Project:
        return project_of(self.target.tree, self.language)

    @cached_property
    def hunks(self) -> list[Hunk]:
        return hunks_of(self.before, self.after, self._offsets.edits)

    @cached_property
    def spelt(self) -> frozenset[str]:
        """The words and assignment signs that the rule, the template or a linter's message spells out."""
        messages = {violation.message for violation in self.target.violations if violation.kind == "linter"}
        text = re.sub(r"\\\w|\$+[A-Z_][A-Z_\d]*|\(\?<?[=!:]", " ", " ".join([self.sought, *messages]))
        return self.target.rule_words.union(re.findall(r"\w+|=|\+\+|--|\?|<-", text.replace("\\", "")))

    @cached_property
    def violating(self) -> list[Node]:
        """The innermost statement of the old tree at each violation."""
        placed = (each for each in self.target.violations if each.kind != "required")
        return list(dict.fromkeys(self.statement_at(each.start, each.end) for each in placed))

    def statement_at(self, start: int, end: int) -> Node:
        before = self.before
        return before.statement(before.at(min(before.trim(start, end)[0], len(before.text) - 1)))

    def is_removed(self, old: Node) -> bool:
        """An edit deletes or overwrites some of this node of the old tree."""
        return self._removed.overlap(*span(old))

    def is_written(self, new: Node) -> bool:
        """An edit wrote some of this node of the new tree."""
        return self._written.overlap(*span(new))

    def is_new(self, name: Node) -> bool:
        """An edit wrote this name, or made one of what was only a member, as when `a.b` becomes `b`."""
        return self.is_written(name) or not self.before.is_name(self.before.at(self.old_offset(name)))

    def old_offset(self, new: Node) -> int:
        return self._offsets.backward(new.start_byte)

    def new_offset(self, old: Node) -> int:
        return self._offsets.forward(old.start_byte)

    def hunk_at(self, node: Node, *, is_old: bool = False) -> Hunk:
        """The hunk that holds this node of the new tree (or of the old one), or else the nearest one above it."""
        index = bisect_right(self.hunks, node.end_byte - 1, key=lambda hunk: (hunk.old if is_old else hunk.new).start)
        return self.hunks[max(index - 1, 0)]

    def reject(self, code: Code, place: Hunk | Span | None, message: str, related: Iterable[str] = ()) -> Diagnostic:
        return self.report(code, "rejected", place, message)._replace(related=tuple(related))

    def doubt(self, code: Code, place: Hunk | Span | None, message: str) -> Diagnostic:
        return self.report(code, "needs_review", place, message)

    def report(self, code: Code, applicability: Applicability, place: Hunk | Span | None, message: str) -> Diagnostic:
        if isinstance(place, Hunk):
            place = self.before.trim(place.edits[0].start, place.edits[-1].end)
        return Diagnostic(code, applicability, message, self.target.path, place)

    @cached_property
    def _offsets(self) -> OffsetMap:
        return OffsetMap(by_whole_words(self.target.text, self.edits))

    @cached_property
    def _removed(self) -> Spans:
        return Spans(edit[:2] for edit in self._offsets.edits if edit.start < edit.end)

    @cached_property
    def _written(self) -> Spans:
        ends = ((self._offsets.forward(edit.end), len(edit.text)) for edit in self._offsets.edits if edit.text)
        return Spans((end - length, end) for end, length in ends)
