"""The plain values that pass between layers.

Paths are relative to the repository root, with `/`. Text is a file's content without its BOM and with its
own line ends, and offsets count characters of that text.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from healbot.diagnostics import Diagnostic

Kind = Literal["forbidden", "required", "domain", "linter"]
Tier = Literal["platinum", "gold", "silver", "bronze"]
Outcome = Literal["fixed", "suggested", "escalated", "skipped"]
Origin = Literal["pattern", "hint", "inference", "linter", "proposer", "model", "provisional"]
Reason = Literal[
    "no_guidance",
    "needs_review",
    "no_candidate",
    "no_progress",
    "exhausted",
    "timeout",
    "out_of_scope",
    "protected_path",
    "unknown_rule",
    "not_reproduced",
    "journey_failure",
    "build_error",
    "preexisting",
    "rejected_before",
]
# Of a line. Hashing the whole of a minified file for each of its matches would take quadratic time.
_KEY_LENGTH = 1000


class Regex(NamedTuple):
    """A regex with JavaScript's meaning."""

    source: str
    flags: str = ""


Shape = str | Mapping[str, Any]  # an ast-grep pattern, or an ast-grep rule object


@dataclass(frozen=True)
class Query:
    """What a structural pattern looks for. Its fields are the keys of the same names in a contract."""

    match: Shape
    selector: str | None = None
    constraints: Mapping[str, Any] = field(default_factory=dict)
    unless: tuple[Shape, ...] = ()
    language: str | None = None
    names: Mapping[str, Any] = field(default_factory=dict)  # where each name or variable must come from
    values: Mapping[str, Shape] = field(default_factory=dict)  # constraints on what a variable of the code is given
    unless_file_has: tuple[Shape, ...] = ()

    @cached_property
    def written(self) -> dict[str, Any]:
        values = {key: getattr(self, key) for key in self.__dataclass_fields__}
        return {key: list(value) if isinstance(value, tuple) else value for key, value in values.items() if value}

    @cached_property
    def texts(self) -> list[tuple[str, str]]:
        """Each pattern and regex that it asks for, as opposed to rules out, with its key."""
        return list(_texts([self.match, self.constraints]))

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(word for key, text in self.texts for word in _words(key, text))

    @cached_property
    def _key(self) -> str:
        return json.dumps(self.written, sort_keys=True)

    def __hash__(self) -> int:
        return hash(self._key)


@dataclass(frozen=True, slots=True)
class RulePattern:
    """A forbidden or required pattern of a rule. `contracts.matching` finds its matches in a file."""

    search: Regex | Query
    message: str
    scope: tuple[str, ...] | None = None  # None: the rule's scope
    line: int = 0  # in the contract
    code_only: bool = False  # a regex that does not count in comments and strings

    @property
    def regex(self) -> Regex | None:
        return self.search if isinstance(self.search, Regex) else None

    @property
    def query(self) -> Query | None:
        return self.search if isinstance(self.search, Query) else None

    @property
    def written(self) -> str | dict[str, Any]:
        """As a contract writes it: `/regex/flags`, or `match` with its conditions."""
        return self.search.written if isinstance(self.search, Query) else "/{}/{}".format(*self.search)

    @property
    def words(self) -> frozenset[str]:
        """The words that it spells out, as opposed to what its wildcards and variables stand for."""
        return self.search.words if isinstance(self.search, Query) else _words("regex", self.search.source)


def _words(key: str, text: str) -> frozenset[str]:
    wildcards = r"\\\w|\[(?:\\.|[^\]\\])*\]|\{[\d,]+\}|\\." if key == "regex" else r"\$+[A-Z_][A-Z_\d]*"
    return frozenset(re.findall(r"\w+", re.sub(wildcards, " ", text)))


def _texts(shape: object, key: str = "pattern") -> Iterator[tuple[str, str]]:
    if isinstance(shape, Mapping):
        yield from (text for inner, value in shape.items() if inner != "not" for text in _texts(value, inner))
    elif isinstance(shape, list):
        yield from (text for item in shape for text in _texts(item, key))
    elif key in ("pattern", "context", "regex"):
        yield key, str(shape)


@dataclass(frozen=True, slots=True, eq=False)
class Rule:
    id: str
    title: str = ""
    scope: tuple[str, ...] = ()
    forbidden: tuple[RulePattern, ...] = ()
    required: tuple[RulePattern, ...] = ()
    allowed_domains: tuple[str, ...] = ()
    forbidden_domains: tuple[str, ...] = ()
    violating_examples: tuple[str, ...] = ()
    compliant_examples: tuple[str, ...] = ()
    auto_fix: Any = None  # as written, so that a malformed hint affects only its own rule
    contract: str = ""
    line: int = 0
    linter: str = ""  # the linter's name, for a rule that a linter checks
    twins: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # by linter, its names for the same rule
    skip_generated: bool = False


@dataclass(frozen=True, slots=True)
class Contracts:
    rules: tuple[Rule, ...]  # ids may repeat
    files: tuple[str, ...] = ()  # every contract file, usable or not
    tests: tuple[str, ...] = ()  # the tests that the contracts name
    warnings: tuple[str, ...] = ()
    broken_rules: frozenset[str] = frozenset()  # rules that lost a pattern to a warning


class LinterFix(NamedTuple):
    """One way in which a linter would fix a finding."""

    edits: tuple[tuple[int, int, str], ...]  # start, end and text, in the finding's file: sorted, and not overlapping
    is_safe: bool = False  # the linter says that it keeps the code's meaning
    description: str = ""


@dataclass(frozen=True, slots=True)
class Violation:
    rule_id: str
    kind: Kind
    message: str
    file: str | None = None
    line: int | None = None
    column: int | None = None
    match: str | None = None
    start: int = 0
    end: int = 0
    source_line: str = ""  # the line where the match starts, trimmed
    pattern: RulePattern | None = None  # None for a domain or a linter's finding
    rule_index: int = 0  # into Contracts.rules, since ids may repeat
    edits: tuple[LinterFix, ...] = ()  # the linter's own fixes, which are alternatives; safe ones first
    is_repeatable: bool = True  # false for a finding of a saved report, whose tool cannot run again
    is_stale: bool = False  # the saved report shows that the file has changed since it was written

    @property
    def key(self) -> str:
        """Stays the same when lines move or a message is reworded. Matches of one pattern on equal lines share it."""
        line = " ".join(self.source_line[:_KEY_LENGTH].split())
        parts = (self.rule_id, self.kind, self.file, self.pattern and self.pattern.written, line)
        return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]

    @property
    def signature(self) -> str:
        """What a stored pattern is filed under. A linter's messages quote the code, so its rule's id stands in."""
        return self.rule_id if self.kind == "linter" else self.message


class Unit(NamedTuple):
    """One rule in one file: what is fixed whole or left alone."""

    rule_id: str
    file: str | None


@dataclass(frozen=True, slots=True)
class Event:
    """One round of the loop."""

    round: int
    actions: tuple[str, ...]
    success: bool
    duration_ms: int
    error: str | None = None


@dataclass(frozen=True, slots=True)
class PatternUse:
    """A stored pattern's part in a result, as it stood when the run began and after the run's score."""

    id: str
    tier: Tier
    confidence: float
    successes: int
    applications: int
    new_tier: Tier
    new_confidence: float


@dataclass(frozen=True, slots=True)
class Result:
    """What became of one unit, or of one kind of other failure. Secrets are masked except in `before` and `after`."""

    rule_id: str | None
    file: str | None
    outcome: Outcome
    message: str = ""
    reason: Reason | None = None
    rca: str | None = None
    advice: str = ""  # the end of `rca`, where that gives the error of a round and then what to do about it
    strategy: str | None = None
    origin: Origin | None = None
    model: str | None = None  # the language model that wrote the edit, or a part of it
    summary: str | None = None  # the edit in a few words, such as "add authMiddleware"
    patterns: tuple[PatternUse, ...] = ()
    events: tuple[Event, ...] = ()
    violations: tuple[Violation, ...] = ()
    left: tuple[Violation, ...] = ()  # matches that a partial suggestion does not cover
    gates: tuple[str, ...] = ()  # each gate that ran or was skipped, in words
    notes: tuple[str, ...] = ()  # for the reviewer, such as "rotate this secret"
    diagnostics: tuple[Diagnostic, ...] = ()  # why it is not simply fixed
    example: str | None = None  # the contract's compliant example
    suggested_hint: str | None = None  # an `auto_fix` block that the rule's own examples yield
    diff: str | None = None
    fingerprint: str = ""  # stays the same until the violating lines change
    before: bytes | None = field(default=None, repr=False)  # the file as the run found it
    after: bytes | None = field(default=None, repr=False)  # `before` with this fix or suggestion alone

    @property
    def unit(self) -> Unit:
        """A failure that is no contract's has an empty rule id."""
        return Unit(self.rule_id or "", self.file)


@dataclass(frozen=True, slots=True)
class Change:
    """The fixes of one rule and pattern: one commit. Its files include the edits of every earlier change."""

    rule_id: str
    summary: str
    files: Mapping[str, bytes] = field(repr=False)
    gold_ids: tuple[str, ...] = ()  # the patterns to tag


@dataclass(frozen=True, slots=True)
class Score:
    pattern_id: str
    success: bool


@dataclass(frozen=True, slots=True)
class NewPattern:
    """A pattern to create, unless the store has or has archived the same template."""

    id: str
    rule_id: str
    signature: str
    strategy: str
    template: Mapping[str, Any]
    extra: Mapping[str, Any] = field(default_factory=dict)  # further keys, such as the `hint` it came from


@dataclass(frozen=True, slots=True)
class Revision:
    """New values for some keys of a pattern, such as a more general template. None removes a key."""

    pattern_id: str
    values: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class Pending:
    """People's fixes of one rule that no pattern explains yet. They replace the ones kept before."""

    rule_id: str
    examples: tuple[Mapping[str, Any], ...]


PatternChange = Score | NewPattern | Revision | Pending


@dataclass(frozen=True, slots=True)
class ModelUsage:
    """What a run asked of a language model, and what spared it a call."""

    name: str
    calls: int
    tokens: int
    remembered: int  # answers of earlier runs that it used
    template_sites: int  # the statements that a provisional template fixed
    unsent: tuple[str, ...] = ()  # the prompts that a dry run kept back


@dataclass(frozen=True, slots=True)
class HealRun:
    """Everything that one heal decided."""

    heal_task_id: str
    results: tuple[Result, ...] = ()
    changes: tuple[Change, ...] = ()
    pattern_changes: tuple[PatternChange, ...] = ()  # at most one score for each pattern
    warnings: tuple[str, ...] = ()
    notices: tuple[str, ...] = ()  # HEAL-LOOP lines about silver and bronze patterns
    max_iterations: int = 3
    firing: frozenset[Unit] = frozenset()  # all that the code breaks before the fixes, whatever the report names
    checked_rules: frozenset[str] = frozenset()  # rules that loaded whole and ran to the end
    complete: bool = True  # no contract, regex or file was skipped with a warning
    model: ModelUsage | None = None
    secrets: frozenset[str] = field(default=frozenset(), repr=False)
