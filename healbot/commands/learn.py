"""Learns patterns from a repository's history, and saves them in its working tree."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from pathlib import Path

from healbot.contracts.load import load_contracts
from healbot.detectors.build import build_detectors
from healbot.errors import HealbotError
from healbot.learn.replay import Marks, Replay, replay
from healbot.learn.store.summary import Summary, summary_of
from healbot.llm.accepted import with_origins
from healbot.llm.memory import MEMO_PREFIX, Memory
from healbot.model import Revision
from healbot.patterns.scores import apply_change
from healbot.repo.history import History
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from healbot.state.local import load_state, save_state
from healbot.state.operations import Memo, Operation
from healbot.state.snapshot import State

# What has been read stands in each pattern of the rule, so that it goes wherever their scores go.
_READ_KEY = "commits_read"
# A rule with no pattern yet has no score to count twice. A memo only saves it from being read as new.
_MEMO = "learn:"


def learn_from_history(
    root: Path, settings: Settings, since: str | None, now: datetime, progress: Callable[[int, int], None]
) -> Summary:
    tree = working_tree(root)
    contracts = load_contracts(tree, settings)
    detectors = build_detectors(tree, contracts, settings)
    state = load_state(root, settings, now)
    if not state.store.writable:
        raise HealbotError(f"{state.store.name} {state.store.problem}. Mend or delete it, and run again.")
    marks = _marks(state)
    with History(root, since) as history:
        done = replay(history, detectors, contracts, state.store, settings, marks, now.date(), progress)
    _credit_models(done, state, now.date())
    warnings = [*contracts.warnings, *state.warnings]
    if history.is_shallow:
        warnings.append("This clone is shallow, so older commits were not read. Run `git fetch --unshallow` for them.")
    if done.marks != marks and not settings.dry_run:
        operations = [Operation(None, change) for change in (*done.changes, *_saved_marks(done, marks))]
        if problems := save_state(root, settings, operations, now):
            raise HealbotError(" ".join(problems))
    return summary_of(done, state.store, warnings)


def _credit_models(done: Replay, state: State, today: date) -> None:
    done.changes = list(with_origins(done.changes, Memory(state.memos(MEMO_PREFIX), today)))
    done.store = state.store
    for change in done.changes:
        done.store = apply_change(done.store, change, today)


def _marks(state: State) -> Marks:
    """What earlier runs have seen. A rule that is gone from the store is learnt afresh."""
    store, memos = state.store, state.memos(_MEMO)
    marks: dict[str, list[str]] = {rule_id: [] for rule_id in store.pending}
    for pattern in (*store.patterns, *store.archived):
        marks.setdefault(pattern.rule_id, []).extend(str(pattern.fields.get(_READ_KEY, "")).split())
    for rule_id in marks.keys() - {pattern.rule_id for pattern in store.patterns}:
        if isinstance(seen := memos.get(_MEMO + rule_id), list):
            marks[rule_id] += seen
    return {rule_id: list(dict.fromkeys(seen)) for rule_id, seen in marks.items()}


def _saved_marks(done: Replay, earlier: Marks) -> Iterator[Revision | Memo]:
    for rule_id, seen in done.marks.items():
        if seen != earlier.get(rule_id):
            patterns = [pattern for pattern in done.store.patterns if pattern.rule_id == rule_id]
            yield from (Revision(pattern.id, {_READ_KEY: " ".join(seen)}) for pattern in patterns)
            yield Memo(_MEMO + rule_id, None if patterns else seen)
