"""Learns patterns from a repository's history, and saves them in its working tree."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from healbot.contracts.load import load_contracts
from healbot.errors import HealbotError
from healbot.learn.replay import Marks, replay
from healbot.learn.summary import Summary, summary_of
from healbot.repo.history import History
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from healbot.state.local import load_state, save_state
from healbot.state.operations import Memo, Operation
from healbot.state.snapshot import State

# Memos, since operation ids expire and history does not.
_MEMO = "learn:"


def learn_from_history(
    root: Path, settings: Settings, since: str | None, now: datetime, progress: Callable[[int, int], None]
) -> Summary:
    contracts = load_contracts(working_tree(root), settings)
    state = load_state(root, settings, now)
    if not state.store.writable:
        raise HealbotError(f"{state.store.name} {state.store.problem}. Mend or delete it, and run again.")
    marks = _marks(state)
    with History(root, since) as history:
        done = replay(history, contracts, state.store, settings, marks, now.date(), progress)
    warnings = [*contracts.warnings, *state.warnings]
    if history.is_shallow:
        warnings.append("This clone is shallow, so older commits were not read. Run `git fetch --unshallow` for them.")
    memos = [Memo(_MEMO + rule_id, seen) for rule_id, seen in done.marks.items() if seen != marks.get(rule_id)]
    if memos and not settings.dry_run:
        operations = [Operation(None, change) for change in (*done.changes, *memos)]
        if problems := save_state(root, settings, operations, now):
            raise HealbotError(" ".join(problems))
    return summary_of(done, state.store, warnings)


def _marks(state: State) -> Marks:
    """What earlier runs have seen. A rule that is gone from the store is learnt afresh."""
    memos = {key.removeprefix(_MEMO): seen for key, seen in state.memos(_MEMO).items() if isinstance(seen, list)}
    store = state.store
    remembered = {pattern.rule_id for pattern in (*store.patterns, *store.archived)}.union(store.pending)
    return {rule_id: seen for rule_id, seen in memos.items() if rule_id in remembered}
