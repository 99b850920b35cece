"""State for commands that run in a working tree. They decide from the fetched state branch, and write only here."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime
from pathlib import Path

from healbot.patterns.store import Store, parse_store
from healbot.repo.refs import fetched_commit, fork_point, read_at
from healbot.settings import STATE_BRANCH, Settings
from healbot.state.disk import locked, read_files, write_files
from healbot.state.files import Files, changed_files, parse_state, state_paths
from healbot.state.merge import merge_stores
from healbot.state.operations import Operation, apply_operations
from healbot.state.snapshot import State
from healbot.state.sources import aged, newest_state, with_default_store, with_local_issues


def load_state(root: Path, settings: Settings, now: datetime) -> State:
    files, problems = read_files(root, state_paths(settings))
    own = parse_state(files, settings)
    own = replace(own, unreadable=own.unreadable | state_paths(settings).parts(problems))
    unread = (f"{path} is not used: {cause}. Make it a plain, readable file." for path, cause in problems.items())
    return aged(_with_fetched(root, settings, own, files) or own, now).with_warnings(*unread)


def save_state(root: Path, settings: Settings, operations: Iterable[Operation], now: datetime) -> list[str]:
    """Apply the operations to the working tree's files as they are now. Returns warnings that loading did not give."""
    paths, operations = state_paths(settings), tuple(operations)
    try:
        with locked(root):
            files, problems = read_files(root, paths)
            own = parse_state(files, settings)
            state = apply_operations(aged(own, now), operations, now)
            if fetched := _with_fetched(root, settings, own, files):
                # A score moves on from the branch's confidence, but the branch's counts and decay stay there.
                before = aged(fetched, now)
                after = apply_operations(before, operations, now)
                state = replace(state, store=merge_stores(before.store, after.store, own.store))
            changes = changed_files(files, state, settings)
            if problems.keys() - {paths.store}:
                changes = {path: content for path, content in changes.items() if path == paths.store}
            write_files(root, {path: content for path, content in changes.items() if path not in problems})
    except OSError as error:
        return [f"State was not saved ({error}). Make {paths.store} and {settings.monitor_dir} writable."]
    return []


def _with_fetched(root: Path, settings: Settings, own: State, files: Files) -> State | None:
    """The fetched state with what the working tree has added since. None when no state was fetched."""
    paths = state_paths(settings)
    names = dict.fromkeys((settings.state_branch, STATE_BRANCH))
    tips = [fetched_commit(root, name, or_local=name == STATE_BRANCH) for name in names]
    named, *fallback = (read_at(root, tip, paths) if tip else {} for tip in tips)
    if not named and not any(fallback):
        return None
    state, _ = newest_state(named, fallback[0] if fallback else {}, settings)
    state = replace(state, warnings=tuple(f"On the state branch, {warning}" for warning in state.warnings))
    state, base = _with_upstream(root, state, tips[0])
    if paths.store in files:
        state = replace(state, store=merge_stores(base, own.store, state.store))
    state = with_local_issues(state, own).with_ledger(memos=state.ledger.memos | own.ledger.memos)
    return state.with_warnings(*own.warnings)


def _with_upstream(root: Path, state: State, named_tip: str | None) -> tuple[State, Store]:
    """The state with the default branch's edits, and the store from which the working tree's own edits start."""
    path, seen = state.store.name, state.ledger.seen

    def store_at(commit: str) -> bytes | None:
        return read_at(root, commit, [path]).get(path)

    default_tip = fetched_commit(root, seen.branch) if seen else None
    if seen and default_tip:
        state = with_default_store(state, seen.branch, store_at(default_tip))
    for tip in filter(None, (named_tip, default_tip)):
        if fork := fork_point(root, tip):
            return state, parse_store(store_at(fork))
    if seen:
        return state, Store((state.ledger.seen or seen).store)
    committed = store_at("HEAD")
    return with_default_store(state, "HEAD", committed), parse_store(committed)
