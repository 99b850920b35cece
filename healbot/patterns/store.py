"""`fix-patterns.json`, which Specflow's own tools share. The document is kept whole, so unknown keys survive."""

import json
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from functools import cached_property
from typing import Any

from healbot.model import Tier

SCHEMA_VERSION = 1
TIERS: tuple[Tier, ...] = ("platinum", "gold", "silver", "bronze")
TRUSTED = ("platinum", "gold")

_DEFAULTS: dict[str, Any] = {
    "schema_version": SCHEMA_VERSION,
    "tiers": {
        "platinum": {"min_confidence": 0.95, "behavior": "auto_apply_immediately"},
        "gold": {"min_confidence": 0.85, "behavior": "auto_apply_flag_for_review"},
        "silver": {"min_confidence": 0.75, "behavior": "suggest_only"},
        "bronze": {"max_confidence": 0.70, "behavior": "learning_only"},
    },
    "score_evolution": {
        "on_success": 0.05,
        "on_failure": -0.10,
        "new_pattern_start": 0.50,
        "decay_after_days_unused": 90,
        "decay_rate_per_week": -0.01,
        "archive_below": 0.30,
    },
    "patterns": [],
}


@dataclass(frozen=True)
class Pattern:
    id: str
    rule_id: str
    signature: str
    strategy: str
    template: Mapping[str, Any]
    confidence: float
    tier: Tier  # what it may do, which its label alone does not decide
    successes: int
    failures: int
    applications: int
    fields: Mapping[str, Any]  # as stored


@dataclass(frozen=True)
class Store:
    document: Mapping[str, Any] = field(default_factory=lambda: _DEFAULTS)
    name: str = "fix-patterns.json"
    problem: str | None = None  # why the file could not be read
    # The entries that were found usable, by their identity. An entry is replaced, and never changed in place.
    _usable_entries: dict[int, Pattern] = field(default_factory=dict, init=False, repr=False, compare=False)

    @property
    def writable(self) -> bool:
        return self.problem is None

    @cached_property
    def patterns(self) -> tuple[Pattern, ...]:
        return self._usable("patterns")

    @cached_property
    def archived(self) -> tuple[Pattern, ...]:
        return self._usable("archived_patterns")

    @property
    def pending(self) -> Mapping[str, Any]:
        """People's fixes that no pattern explains yet, by rule."""
        examples = self.document.get("pending_examples")
        return examples if isinstance(examples, dict) else {}

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.problem:
            return (f"{self.name} {self.problem}. It is left as it is, and no pattern is used until it is mended.",)
        return tuple(
            f"{self.name}: pattern {_label(entry, number)} is skipped: {fault}."
            for number, entry in enumerate(self.entries("patterns"), 1)
            if (fault := _fault(entry))
        )

    def entries(self, key: str) -> list[Any]:
        return list(self.document.get(key) or ())

    def with_entries(self, **lists: Any) -> "Store":
        """The store with other patterns or examples. The entries that stay are not validated again."""
        changed = replace(self, document={**self.document, **lists})
        changed._usable_entries.update(self._usable_entries)
        return changed

    def of_rule(self, rule_id: str) -> list[Pattern]:
        return self._by_rule.get(rule_id, [])

    def find(self, pattern_id: str) -> Pattern | None:
        return next((pattern for pattern in self.patterns if pattern.id == pattern_id), None)

    def step(self, name: str) -> float:
        """A value of `score_evolution`."""
        return self._number("score_evolution", name)

    def tier_for(self, confidence: float) -> Tier:
        return next((t for t in TIERS[:-1] if confidence >= self._number("tiers", t, "min_confidence")), "bronze")

    def _number(self, *keys: str) -> float:
        value: Any = self.document
        default: Any = _DEFAULTS
        for key in keys:
            value, default = value.get(key) if isinstance(value, Mapping) else None, default[key]
        return float(value if _is_number(value) else default)

    @cached_property
    def _by_rule(self) -> dict[str, list[Pattern]]:
        found: dict[str, list[Pattern]] = {}
        for pattern in self.patterns:
            found.setdefault(pattern.rule_id, []).append(pattern)
        return found

    def _usable(self, key: str) -> tuple[Pattern, ...]:
        return tuple(filter(None, map(self._validated, self.entries(key))))

    def _validated(self, entry: Any) -> Pattern | None:
        known = self._usable_entries.get(id(entry))
        # In a worker's copy of the store, the address may once have been another entry's.
        if known and known.fields is entry:
            return known
        if _fault(entry):
            return None
        pattern = self._usable_entries[id(entry)] = self._pattern(entry)
        return pattern

    def _pattern(self, entry: Mapping[str, Any]) -> Pattern:
        confidence = round(entry["confidence"], 2)
        tier = self.tier_for(confidence)
        # A new pattern starts below silver's threshold, and is suggested until a failure or decay says otherwise.
        if tier == "bronze" and str(entry.get("tier")).lower() == "silver":
            tier = "silver"
        return Pattern(
            id=entry["id"],
            rule_id=entry["contract_rule"],
            signature=entry["violation_signature"],
            strategy=entry["fix_strategy"],
            template=entry["fix_template"],
            confidence=confidence,
            tier=tier,
            successes=int(entry.get("success_count") or 0),
            failures=int(entry.get("failure_count") or 0),
            applications=int(entry.get("applied_count") or 0),
            fields=entry,
        )


def parse_store(content: bytes | None, name: str = "fix-patterns.json") -> Store:
    if content is None or not content.strip():
        return Store(name=name)
    try:
        document = json.loads(content)
    except (ValueError, RecursionError) as error:
        return Store(name=name, problem=f"is not valid JSON ({error})")
    if not isinstance(document, dict):
        return Store(name=name, problem="does not hold a JSON object")
    if (version := document.get("schema_version", SCHEMA_VERSION)) not in (SCHEMA_VERSION, str(SCHEMA_VERSION)):
        return Store(name=name, problem=f"has schema_version {version}, and this healbot reads {SCHEMA_VERSION}")
    for key in ("patterns", "archived_patterns"):
        if not isinstance(document.get(key) or [], list):
            return Store(name=name, problem=f"has a `{key}` that is not a list")
    return Store(document, name)


def dump_store(store: Store) -> bytes:
    # A lone surrogate can only be written as the JSON escape that it was read from.
    return (json.dumps(store.document, indent=2, ensure_ascii=False) + "\n").encode(errors="backslashreplace")


def day_of(value: object) -> date | None:
    try:
        return date.fromisoformat(str(value)[:10])
    except ValueError:
        return None


def _is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool) and abs(value) < math.inf


def _label(entry: object, number: int) -> str:
    return str(entry["id"]) if isinstance(entry, dict) and entry.get("id") else f"number {number}"


def _fault(entry: object) -> str | None:
    if not isinstance(entry, dict):
        return "it is not an object"
    for key in ("id", "contract_rule", "violation_signature", "fix_strategy"):
        if not isinstance(entry.get(key), str):
            return f"`{key}` must be text"
    if not isinstance(entry.get("fix_template"), dict):
        return "`fix_template` must be an object"
    if not _is_number(entry.get("confidence")) or not 0 <= entry["confidence"] <= 1:
        return "`confidence` must be a number from 0 to 1"
    if entry.get("last_applied") and not day_of(entry["last_applied"]):  # it would never decay
        return "`last_applied` must be a date like 2026-01-31, or null"
    counts = ("applied_count", "success_count", "failure_count")
    return next((f"`{key}` must be a number" for key in counts if not _is_number(entry.get(key) or 0)), None)
