"""Patterns and the outcome of a replay, as plain values to show."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from msgspec.structs import replace

from healbot.errors import HintError
from healbot.fixes.template import from_pattern, to_hint
from healbot.learn.extract.example import STAND_IN
from healbot.learn.replay import Replay
from healbot.learn.store.record import LEARNT_KEY, examples_of
from healbot.model import Rule
from healbot.patterns import linter_fixes
from healbot.patterns.identity import HINT_KEY, MODEL_KEY, signature
from healbot.patterns.shared import SHARED_KEY
from healbot.patterns.store import Pattern, Store

Status = Literal["new", "updated", "active", "disabled", "archived"]


class Sample(NamedTuple):
    file: str
    before: str
    after: str


@dataclass(frozen=True)
class Shown:
    pattern: Pattern
    status: Status

    @property
    def origin(self) -> str:
        fields = self.pattern.fields
        origins = {MODEL_KEY: "model", LEARNT_KEY: "learnt", HINT_KEY: "hint", SHARED_KEY: "shared"}
        other = "linter" if self.pattern.strategy == linter_fixes.STRATEGY else "written"
        return next((origin for key, origin in origins.items() if key in fields), other)

    def hint(self, rule: Rule | None = None) -> dict[str, Any] | None:
        """The `auto_fix` that edits as the pattern does. None for a malformed template."""
        try:
            template = from_pattern(self.pattern.strategy, self.pattern.template)
        except HintError:
            return None
        if rule and template.find is not None:
            # A stored `find` takes the flags of the rule's pattern, and a hint's must spell them.
            patterns = (*rule.forbidden, *rule.required)
            own = [each for each in patterns if signature(each.message) == signature(self.pattern.signature)]
            flags = {flag for each in own or patterns if each.regex for flag in each.regex.flags if flag in "ims"}
            template = replace(template, find_flags="".join(sorted(flags)))
        return to_hint(template)

    @property
    def sample(self) -> Sample | None:
        """One of its examples, without the code that is only there to make it parse."""
        for example in examples_of(self.pattern):
            head, tail = example.frame
            before, after = (text.removeprefix(head).removesuffix(tail) for text in (example.before, example.after))
            return Sample(example.file, STAND_IN.sub("...", before), STAND_IN.sub("...", after))
        return None


class Offer(NamedTuple):
    """An `auto_fix` block to paste."""

    rule_id: str
    rule: Rule | None  # None: no contract has it
    hint: dict[str, Any]
    pattern: Pattern | None  # None: it comes from the rule's own examples


class Listing(NamedTuple):
    patterns: tuple[Shown, ...]
    offers: tuple[Offer, ...]
    warnings: tuple[str, ...]


class Skipped(NamedTuple):
    what: str  # commit, file or violation
    cause: str
    total: int


@dataclass(frozen=True)
class Summary:
    commits: int
    fixes: int
    patterns: tuple[Shown, ...]  # those that the replay changed
    pending: int
    skipped: tuple[Skipped, ...]
    warnings: tuple[str, ...]


def summary_of(done: Replay, before: Store, warnings: Sequence[str]) -> Summary:
    old = {pattern.id: pattern.fields for pattern in (*before.patterns, *before.archived)}
    changed = [
        *(Shown(p, "updated" if p.id in old else "new") for p in done.store.patterns if old.get(p.id) != p.fields),
        *(Shown(p, "archived") for p in done.store.archived if old.get(p.id) != p.fields),
    ]
    pending = sum(len(examples) for examples in done.store.pending.values() if isinstance(examples, list))
    skipped = tuple(Skipped(*key, total) for key, total in sorted(done.skipped.items()))
    return Summary(done.commits, done.fixes, tuple(changed), pending, skipped, tuple(dict.fromkeys(warnings)))
