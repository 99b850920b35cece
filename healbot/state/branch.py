"""State on a git branch that many runs write at once. Each replays its operations until a plain push succeeds."""

import random
import secrets
import time
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from pathlib import PurePosixPath
from typing import NamedTuple

from healbot.errors import HealbotError
from healbot.monitor.documents import parse_time
from healbot.monitor.outlook import Setup
from healbot.render.dashboard.links import repository_at
from healbot.render.dashboard.page import MARKER, dashboard_markdown
from healbot.repo.scratch import Push, Scratch
from healbot.settings import STATE_BRANCH, Settings
from healbot.state.files import Files, changed_files, state_paths
from healbot.state.operations import Operation, apply_operations, with_check_time_of
from healbot.state.snapshot import State
from healbot.state.sources import aged, newest_state, with_default_store

README = "README.md"
ATTEMPTS = 100
LONGEST_PAUSE = 20  # seconds

# No `[skip ci]`: on a project branch it would leave required checks pending, and the state branch has no workflows.
_MESSAGE = "Update healbot's patterns and monitor files\n\nHealbot-Task: {task_id}"
_HEARTBEAT = timedelta(days=1)


@dataclass(frozen=True, slots=True)
class Saved:
    branch: str | None  # None: not saved, and the warnings say why
    warnings: tuple[str, ...] = ()
    commit: str | None = None  # None: there was nothing to commit


class _Tip(NamedTuple):
    branch: str
    commit: str | None
    files: Files


class StateBranch:
    def __init__(
        self, remote: Scratch, settings: Settings, default_branch: str, sleep: Callable[[float], None] = time.sleep
    ) -> None:
        self._remote = remote
        self._settings = settings
        self._default_branch = default_branch
        self._sleep = sleep
        self._paths = state_paths(settings)
        self._blobs: dict[str, bytes] = {}

    def load(self, now: datetime) -> State:
        return self._read(now)[0]

    def save(self, operations: Iterable[Operation], now: datetime, task_id: str = "state") -> Saved:
        """Make at most one commit. A refusal is a warning, and only an unreachable server is an error."""
        # With an id, an operation counts once even if its push landed unnoticed and others have pushed since.
        once = f"once:{secrets.token_hex(6)}"
        named = [Operation(one.id or f"{once}:{number}", one.change) for number, one in enumerate(operations)]
        refusals: dict[str, str] = {}
        for attempt in range(ATTEMPTS):
            started = time.monotonic()
            if saved := self._attempt(named, now, _MESSAGE.format(task_id=task_id), refusals):
                return saved
            # Runs collide when their attempts overlap, so the pause is counted in attempts of this length.
            window = (time.monotonic() - started) * 2 ** min(attempt + 1, 6)
            self._sleep(random.uniform(0, min(window, LONGEST_PAUSE)))
        raise HealbotError(
            f"{self._settings.state_branch} moved during each of {ATTEMPTS} attempts to save the state. "
            "Run the job again, or set state-branch to a quieter branch."
        )

    def _attempt(
        self, operations: Sequence[Operation], now: datetime, message: str, refusals: dict[str, str]
    ) -> Saved | None:
        """None when another run pushed first."""
        self._remote.branches(again=True)
        loaded, source, tips = self._read(now)
        state = apply_operations(loaded, operations, now)
        if not self._is_worth_a_commit(loaded, state, source, now):
            return Saved(source.branch)
        for tip in tips:
            if tip.branch in refusals:
                continue
            push = self._push(tip, state, now, message)
            if push.outcome == "moved":
                return None
            if push.outcome == "pushed":
                kept = (f"{refusal} The state is kept on `{tip.branch}` instead." for refusal in refusals.values())
                return Saved(tip.branch, tuple(kept), push.commit)
            refusals[tip.branch] = push.detail
        return Saved(None, (f"The state was not saved. {' '.join(refusals.values())}",))

    def _read(self, now: datetime) -> tuple[State, _Tip, list[_Tip]]:
        """The state, the tip that it came from, and the tips to save it on in order of preference."""
        tips = [self._tip(name, self._paths) for name in dict.fromkeys((self._settings.state_branch, STATE_BRANCH))]
        state, from_fallback = newest_state(tips[0].files, tips[1].files if tips[1:] else {}, self._settings)
        source = tips[-1] if from_fallback else tips[0]
        if source.branch == self._default_branch:
            state = state.with_ledger(seen=None)
        theirs = self._tip(self._default_branch, [self._paths.store]).files.get(self._paths.store)
        return aged(with_default_store(state, self._default_branch, theirs), now), source, tips

    def _tip(self, branch: str, paths: Iterable[str]) -> _Tip:
        if (commit := self._remote.tip(branch)) is None:
            return _Tip(branch, None, {})
        entries = self._remote.entries(commit)
        blobs = {path: entries[path].sha for path in paths if path in entries and entries[path].regular}
        for path, blob in blobs.items():
            if blob not in self._blobs:
                self._blobs[blob] = self._remote.read(commit, path) or b""
        return _Tip(branch, commit, {path: self._blobs[blob] for path, blob in blobs.items()})

    def _changes(self, tip: _Tip, state: State) -> dict[str, bytes]:
        # A branch has no need to remember a version of its own files.
        if tip.branch == self._default_branch:
            state = state.with_ledger(seen=None)
        if tip.branch == STATE_BRANCH:
            state = state.with_ledger(absorbed=None)
        return changed_files(tip.files, state, self._settings)

    def _is_worth_a_commit(self, loaded: State, state: State, source: _Tip, now: datetime) -> bool:
        last_check = parse_time(loaded.monitor.document.get("last_check"))
        if last_check and now - last_check < _HEARTBEAT:
            state = replace(state, monitor=with_check_time_of(loaded.monitor, state.monitor))
        return bool(self._changes(source, state))

    def _push(self, tip: _Tip, state: State, now: datetime, message: str) -> Push:
        files = self._changes(tip, state)
        if obstacle := self._obstacle(tip, files):
            return Push("refused", f"`{obstacle}` on `{tip.branch}` is in the way of a state file. Move it.")
        if self._is_own(tip):
            repository = repository_at(state.monitor.document.get("repository"))
            files[README] = dashboard_markdown(state.overview(now, Setup(self._settings)), repository)
        return self._remote.push(tip.branch, self._remote.commit(tip.commit, files, message, now), tip.commit)

    def _obstacle(self, tip: _Tip, files: Files) -> str | None:
        """A symlink, submodule or file of the project that the commit would replace."""
        entries = self._remote.entries(tip.commit) if tip.commit else {}
        links = (path for path in files if path in entries and not entries[path].regular)
        folders = (str(folder) for path in files for folder in PurePosixPath(path).parents if str(folder) in entries)
        return next(links, None) or next(folders, None)

    def _is_own(self, tip: _Tip) -> bool:
        """Whether the branch holds only state, as opposed to a project with a README of its own."""
        if tip.branch == self._default_branch:
            return False
        if tip.commit is None or all(map(self._paths.holds, self._remote.entries(tip.commit))):
            return True
        return self._tip(tip.branch, [README]).files.get(README, b"").startswith(MARKER)
