"""The state as files: reading them, and working out which must be written."""

import hashlib
from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple, TypeVar

import msgspec

from healbot.monitor.documents import Document, dump_document
from healbot.monitor.issues import NO_ISSUES, Monitor, parse_issues
from healbot.monitor.overview import PARTS, Part
from healbot.patterns.store import dump_store, parse_store
from healbot.settings import Settings
from healbot.state.ledger import VERSION, Ledger, dump_ledger, parse_ledger
from healbot.state.snapshot import State

Files = Mapping[str, bytes]
T = TypeVar("T")

_ASIDE = ".damaged-"


class StatePaths(NamedTuple):
    store: str
    issues: str
    log: str
    ledger: str

    def holds(self, path: str) -> bool:
        """Whether this is a state file, or a damaged one that was set aside."""
        return path in self or path.rpartition(_ASIDE)[0] in (self.issues, self.ledger)

    def parts(self, paths: Iterable[str]) -> frozenset[Part]:
        return frozenset(PARTS[self.index(path)] for path in paths)


def state_paths(settings: Settings) -> StatePaths:
    names = ("monitor_issues.json", "monitor_resolutions.jsonl", "healbot_ledger.json")
    return StatePaths(settings.patterns_file, *(f"{settings.monitor_dir}/{name}" for name in names))


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:12]


def parse_state(files: Files, settings: Settings) -> State:
    """The state as it is stored. A damaged issues file or ledger reads as an empty one, with a warning."""
    return _parse(files, settings)[0]


def changed_files(files: Files, state: State, settings: Settings) -> dict[str, bytes]:
    """What to write over `files` so that they hold `state`, in a safe order. Content decides, not layout."""
    paths = state_paths(settings)
    stored, damaged = _parse(files, settings)
    if max(stored.ledger.version, state.ledger.version) > VERSION:
        return {}
    changes = {_aside(path, files): files[path] for path in damaged}
    if state.monitor.log != stored.monitor.log:
        changes[paths.log] = state.monitor.log
    if state.monitor.document != stored.monitor.document or paths.issues in damaged:
        changes[paths.issues] = dump_document(NO_ISSUES | state.monitor.document)
    differs = paths.store not in files or state.store.document != stored.store.document
    if differs and state.store.writable and stored.store.writable:
        changes[paths.store] = dump_store(state.store)
    if (state.ledger, state.monitor.tasks) != (stored.ledger, stored.monitor.tasks) or paths.ledger in damaged:
        changes[paths.ledger] = dump_ledger(state.with_ledger(tasks=dict(state.monitor.tasks)).ledger)
    return changes


def _aside(path: str, files: Files) -> str:
    """Named by content, so that one damaged file never replaces another."""
    return f"{path}{_ASIDE}{digest(files[path])}"


def _parse(files: Files, settings: Settings) -> tuple[State, list[str]]:
    paths = state_paths(settings)
    causes: dict[str, str] = {}

    def read(path: str, parse: Callable[[bytes], T], empty: T) -> T:
        try:
            return parse(files[path]) if files.get(path, b"").strip() else empty
        except ValueError as error:
            causes[path] = str(error)
            return empty

    store = parse_store(files.get(paths.store), paths.store)
    ledger = read(paths.ledger, parse_ledger, Ledger(VERSION))
    document = read(paths.issues, parse_issues, Document())
    monitor = Monitor(document, files.get(paths.log, b""), ledger.tasks, settings.persist_resolved)
    warnings = [
        f"{path} is damaged ({cause}) and is read as empty. Saving sets it aside as {_aside(path, files)}."
        for path, cause in causes.items()
    ]
    if ledger.version > VERSION:
        warnings.append(
            f"{paths.ledger} has version {ledger.version}, and this healbot reads {VERSION}, so no state is saved. "
            "Upgrade healbot."
        )
    unreadable = paths.parts([*causes, *([paths.ledger] if ledger.version > VERSION else [])])
    state = State(store, monitor, msgspec.structs.replace(ledger, tasks={}), (*store.warnings, *warnings), unreadable)
    return state, list(causes)
