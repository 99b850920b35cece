"""A fix: the one thing that is checked, proven, applied, shown and scored."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from healbot.diagnostics import Applicability, Diagnostic
from healbot.syntax.edits import Edit, apply_edits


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
