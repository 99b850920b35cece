"""A fix: the one thing that is checked, proven, applied, shown and scored."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from healbot.diagnostics import Applicability, Diagnostic
from healbot.syntax.edits import Edit, OffsetMap, apply_edits, compose


@dataclass(frozen=True)
class Fix:
    edits: Mapping[str, tuple[Edit, ...]] = field(default_factory=dict)  # by path, in order, with no overlaps
    summary: str = ""  # a few words for a commit subject, such as "add requireUser"
    diagnostics: tuple[Diagnostic, ...] = ()  # about these edits
    declined: tuple[Diagnostic, ...] = ()  # about the violations that the edits leave alone

    @property
    def applicability(self) -> Applicability:
        """The worst of its diagnostics. A fix with no edits is rejected."""
        found = {diagnostic.applicability for diagnostic in self.diagnostics}
        if "rejected" in found or not self.edits:
            return "rejected"
        return "needs_review" if "needs_review" in found else "safe"

    def applied_to(self, path: str, text: str) -> str:
        return apply_edits(text, self.edits.get(path, ()))

    def with_diagnostics(self, *diagnostics: Diagnostic) -> "Fix":
        return replace(self, diagnostics=tuple(dict.fromkeys((*self.diagnostics, *diagnostics))))

    def then(self, later: "Fix", path: str, between: str) -> "Fix":
        """This fix and a later one as one. The later fix is for `between`, the text that this one leaves at `path`."""
        offsets = OffsetMap(self.edits.get(path, ()))

        def earlier(diagnostic: Diagnostic) -> Diagnostic:
            span = diagnostic.span
            return diagnostic._replace(span=span and (offsets.backward(span[0]), offsets.backward(span[1])))

        edits = tuple(compose(offsets.edits, between, later.edits[path])) if later.edits.get(path) else ()
        return Fix(
            {**self.edits, path: edits} if edits else self.edits,
            later.summary or self.summary,
            tuple(dict.fromkeys((*self.diagnostics, *map(earlier, later.diagnostics)))),
            tuple(dict.fromkeys((*self.declined, *map(earlier, later.declined)))),
        )
