"""One state from the branches that hold parts of it. The Action and local commands decide alike."""

from dataclasses import replace
from datetime import datetime

from healbot.monitor.combine import combine
from healbot.patterns.scores import decay
from healbot.patterns.store import Store, parse_store
from healbot.settings import Settings
from healbot.state.files import Files, digest, parse_state
from healbot.state.ledger import RETENTION, Seen
from healbot.state.merge import adopt_patterns, merge_stores
from healbot.state.snapshot import State


def newest_state(named: Files, fallback: Files, settings: Settings) -> tuple[State, bool]:
    """The state of `state-branch`, or of the fallback branch (and True) while it holds updates that the first lacks."""
    state = parse_state(named, settings)
    version = digest(b"".join(fallback.values()))
    if not fallback or version == state.ledger.absorbed:
        return state, False
    newer = with_local_issues(parse_state(fallback, settings), state)
    return newer.with_ledger(absorbed=version), True


def with_default_store(state: State, branch: str, content: bytes | None) -> State:
    """Merge in what has changed in the default branch's store since it was last seen."""
    seen, theirs = state.ledger.seen, parse_store(content, f"{state.store.name} on {branch}")
    # A missing file is no wish to forget every pattern, and its return must not count them all again.
    if not state.store.writable or (seen and content is None):
        return state
    if not theirs.writable:
        return state.with_warnings(f"{theirs.name} {theirs.problem}. Its changes are merged in once it is mended.")
    if seen:
        store = merge_stores(Store(seen.store), theirs, state.store)
    elif state.store.document == Store().document:
        store = replace(state.store, document=theirs.document)
    else:
        store = adopt_patterns(theirs, state.store)
    merged = replace(state, store=store).with_ledger(seen=Seen(branch, dict(theirs.document)))
    return merged.with_warnings(*store.warnings)


def with_local_issues(shared: State, local: State) -> State:
    """`shared` with the working tree's issues, resolutions and ids from `local`, which may also hold a copy of it."""
    monitor = combine(shared.monitor, local.monitor)
    joined = replace(shared, monitor=monitor, unreadable=shared.unreadable | (local.unreadable - {"patterns"}))
    return joined.with_ledger(applied=local.ledger.applied | shared.ledger.applied)


def aged(state: State, now: datetime) -> State:
    """The state after time has passed: patterns decay, and old ids and tasks expire."""
    cutoff = (now - RETENTION).date().isoformat()
    applied = {key: day for key, day in state.ledger.applied.items() if day >= cutoff}
    tasks = {key: task for key, task in state.monitor.tasks.items() if (task.closed_at or cutoff) >= cutoff}
    state = replace(state, store=decay(state.store, now.date()), monitor=replace(state.monitor, tasks=tasks))
    return state.with_ledger(applied=applied)
