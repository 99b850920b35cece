"""The three-way merge of pattern stores: their value wins where they changed it, and counters add up."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from healbot.patterns.store import Store

COUNTERS = ("applied_count", "success_count", "failure_count")

_LISTS = ("patterns", "archived_patterns")
_ABSENT: Any = object()
_LIST = object()  # the key under which an entry remembers its list, so that archiving merges as a field does

_Entries = dict[tuple[str, int], dict[Any, Any]]


def merge_stores(base: Store, theirs: Store, ours: Store) -> Store:
    """`ours` with the changes from `base` to `theirs`."""
    if base.document == theirs.document or not (base.writable and theirs.writable and ours.writable):
        return ours
    document = _merge_settings(*({**store.document, **dict.fromkeys(_LISTS)} for store in (base, theirs, ours)))
    old, new, mine = _entries(base), _entries(theirs), _entries(ours)
    merged = [_merge_entry(old.get(key), new.get(key), mine.get(key)) for key in mine | new]
    for name in _LISTS:
        document[name] = [_unpacked(entry) for entry in merged if entry and entry[_LIST] == name]
    if not document["archived_patterns"] and "archived_patterns" not in ours.document:
        del document["archived_patterns"]
    return replace(ours, document=document)


def adopt_patterns(theirs: Store, ours: Store) -> Store:
    """With no version seen before, nothing tells who changed what. Only the patterns that we lack are taken."""
    mine = _entries(ours)
    shared = [entry for key, entry in _entries(theirs).items() if key in mine]
    lists = {name: [_unpacked(entry) for entry in shared if entry[_LIST] == name] for name in _LISTS}
    return merge_stores(replace(theirs, document={**theirs.document, **lists}), theirs, ours)


def _entries(store: Store) -> _Entries:
    """Both lists by pattern id. Malformed and repeated entries get keys too, so that they survive."""
    entries: _Entries = {}
    repeats: Counter[str] = Counter()
    for name in _LISTS:
        for entry in store.entries(name):
            fields = entry if isinstance(entry, dict) else {None: entry}
            label = repr(fields.get("id", fields))
            repeats[label] += 1
            entries[label, repeats[label]] = {**fields, _LIST: name}
    return entries


def _unpacked(entry: dict[Any, Any]) -> Any:
    return entry[None] if None in entry else {key: value for key, value in entry.items() if key is not _LIST}


def _merge_entry(
    base: dict[Any, Any] | None, theirs: dict[Any, Any] | None, ours: dict[Any, Any] | None
) -> dict[Any, Any] | None:
    if theirs == base:
        return ours
    if theirs is None:
        return None
    # A template is one value here: half of one and half of another could make an edit that nobody wrote.
    merged = _merge_fields(base or {}, theirs, ours) if ours else dict(theirs)
    for key in COUNTERS:
        old, new, mine = ((entry or {}).get(key) or 0 for entry in (base, theirs, ours))
        if key in theirs and all(isinstance(count, int) for count in (old, new, mine)):
            merged[key] = max(0, mine + new - old)
    return merged


def _merge_fields(base: Mapping[Any, Any], theirs: Mapping[Any, Any], ours: Mapping[Any, Any]) -> dict[Any, Any]:
    changed = {key: new for key in {**base, **theirs} if (new := theirs.get(key, _ABSENT)) != base.get(key, _ABSENT)}
    return {key: value for key, value in {**ours, **changed}.items() if value is not _ABSENT}


def _merge_settings(base: Mapping[str, Any], theirs: Mapping[str, Any], ours: Mapping[str, Any]) -> dict[str, Any]:
    """Field by field at every depth, for thresholds, steps and keys that healbot does not know."""
    merged = _merge_fields(base, theirs, ours)
    for key in merged:
        sides = base.get(key, {}), theirs.get(key, _ABSENT), ours.get(key, _ABSENT)
        if all(isinstance(side, dict) for side in sides):
            merged[key] = _merge_settings(*sides)
    return merged
