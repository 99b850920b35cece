"""Patterns from other repositories' stores. Those stores are only read, and each pattern earns its own score here."""

import dataclasses
import os
from collections.abc import Callable, Collection, Iterator, Mapping
from datetime import date
from pathlib import Path
from typing import Any, NamedTuple

from healbot.model import NewPattern, PatternChange, Revision
from healbot.patterns.identity import digest, edit_key
from healbot.patterns.linter_fixes import STRATEGY
from healbot.patterns.scores import UNTRIED, apply_change, with_new
from healbot.patterns.store import SCHEMA_VERSION, Pattern, Store, parse_store
from healbot.settings import Settings

# Set on the local copy of a shared pattern: its store, its id there, and a digest of its template there.
SHARED_KEY = "shared"

_LARGEST_STORE = 16 * 1024 * 1024
_EXPORTED = (
    *("id", "contract_rule", "violation_signature", "fix_strategy", "fix_template", "confidence", "tier"),
    *("applied_count", "success_count", "failure_count", "last_applied", "created"),
)


class Shared(NamedTuple):
    store: Store  # the local store as it would be with a copy of every shared pattern
    changes: Mapping[str, PatternChange]  # what makes each copy, by its id
    warnings: tuple[str, ...]

    def adopted(self, pattern_ids: Collection[str]) -> list[PatternChange]:
        """The changes that save the copies of these patterns. A shared pattern that is never used is not saved."""
        return [change for name, change in self.changes.items() if name in pattern_ids]


def read_shared(
    root: Path, settings: Settings, store: Store, untracked: Callable[[str], Path | None] = lambda path: None
) -> Shared:
    """`untracked` may give another place for a store that is not under `root`."""
    sources = {path: _read(root, path, untracked(path) or root / path) for path in settings.shared_patterns}
    warnings = [
        warning
        for source in sources.values()
        for warning in (source.warnings if source.writable else [f"{source.name} {source.problem}, so it is not used."])
    ]
    changes = dict(_copies(store, sources))
    for change in changes.values():
        store = apply_change(store, change, date.min) if isinstance(change, Revision) else store
    new = [change for change in changes.values() if isinstance(change, NewPattern)]
    return Shared(with_new(store, new, date.min), changes, tuple(warnings))


def exported(store: Store, disabled: Collection[str]) -> Store:
    """The patterns that are good enough to offer, without the examples of code that they were learnt from."""
    patterns = [
        {key: pattern.fields[key] for key in _EXPORTED if key in pattern.fields}
        for pattern in store.patterns
        if pattern.tier != "bronze" and pattern.id not in disabled and pattern.strategy != STRATEGY
    ]
    return Store({"schema_version": SCHEMA_VERSION, "patterns": patterns})


def _read(root: Path, path: str, place: Path) -> Store:
    name = f"The shared store {path}"
    try:
        file = place.resolve()
        # As for contracts, only the setting itself may point out of the checkout.
        if Path(os.path.normpath(place)).is_relative_to(root) and not file.is_relative_to(root.resolve()):
            return Store(name=name, problem="is a link that leads out of the checkout")
        if not file.is_file():
            return Store(name=name, problem="is not a file" if file.exists() else "does not exist")
        if file.stat().st_size > _LARGEST_STORE:
            return Store(name=name, problem="is over 16 MB")
        content = file.read_bytes()
    except (OSError, RuntimeError, ValueError) as error:  # a loop of links is a RuntimeError
        return Store(name=name, problem=f"cannot be read ({getattr(error, 'strerror', None) or error})")
    source = parse_store(content, name)
    if source.writable and (not content.strip() or "patterns" not in source.document):
        return Store(name=name, problem="has no `patterns`")
    return source


def _copies(store: Store, sources: Mapping[str, Store]) -> Iterator[tuple[str, PatternChange]]:
    """A change for each shared pattern that the local store lacks, or holds in an older version."""
    local = (*store.patterns, *store.archived)
    edits, taken = {edit_key(pattern) for pattern in local}, {pattern.id for pattern in local}
    copies = {(origin.get("store"), origin.get("id")): each for each in local if (origin := _origin(each))}
    for path, source in sources.items():
        for pattern in source.patterns:
            origin = {"store": path, "id": pattern.id, "digest": digest(pattern.template)}
            copy = copies.get((path, pattern.id))
            is_known = edit_key(pattern) in edits or (copy and _origin(copy).get("digest") == origin["digest"])
            if is_known or pattern.strategy == STRATEGY:
                continue
            edits.add(edit_key(pattern))
            new = NewPattern(pattern.id, pattern.rule_id, pattern.signature, pattern.strategy, pattern.template)
            if copy and store.find(copy.id):
                yield copy.id, _restarted(store, copy, new, origin)
                continue
            name = f"{pattern.id}-{digest(origin)[:6]}" if pattern.id in taken else pattern.id
            taken.add(name)
            yield name, dataclasses.replace(new, id=name, extra={SHARED_KEY: origin, "last_applied": None, **UNTRIED})


def _restarted(store: Store, copy: Pattern, new: NewPattern, origin: Mapping[str, str]) -> Revision:
    """The copy's score was earned by another template."""
    values = {"contract_rule": new.rule_id, "violation_signature": new.signature, "fix_strategy": new.strategy}
    score = {"confidence": store.step("new_pattern_start"), "tier": "silver", "failure_count": 0, **UNTRIED}
    return Revision(copy.id, {**values, "fix_template": dict(new.template), SHARED_KEY: dict(origin), **score})


def _origin(pattern: Pattern) -> dict[str, Any]:
    origin = pattern.fields.get(SHARED_KEY)
    return {key: str(value) for key, value in origin.items()} if isinstance(origin, dict) else {}
