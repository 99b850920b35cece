"""Cuts a branch's fixes into small pull requests. No two of them share a file, so they merge in any order."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from posixpath import dirname

from healbot.model import HealRun, Unit
from healbot.settings import Settings

Heal = Callable[[frozenset[Unit]], HealRun]


class Slicer:
    def __init__(self, settings: Settings, whole: HealRun, heal: Heal) -> None:
        """`whole` healed everything together. `heal` proves one slice's edits alone, as they will be merged."""
        self._settings, self._heal = settings, heal
        edited = {Unit(change.rule_id, path) for change in whole.changes for path in change.files}
        self._queue = [result.unit for result in whole.results if result.outcome == "fixed" and result.unit in edited]
        self._taken: set[str] = set()
        self._open: Counter[str] = Counter()  # slices by group

    def plan(
        self, current: Mapping[int, Collection[Unit]], frozen: Iterable[Collection[Unit]], newest: int
    ) -> dict[int, HealRun]:
        """The slices that should be open, by number.

        A `current` slice keeps its files, and gets no others. A `frozen` one, which a person has committed to, only
        takes up room. New ones are numbered on from `newest`.
        """
        for units in frozen:
            self._occupy(units, (unit.file or "" for unit in units))
        slices = {}
        for number, units in current.items():
            if run := self._prove([unit for unit in self._queue if unit in units and unit.file not in self._taken]):
                slices[number] = run
        most = self._settings.max_pull_requests
        while (most is None or self._open.total() < most) and (chosen := self._next()):
            if run := self._prove(chosen) or self._prove_with_whole_group(chosen):
                newest += 1
                slices[newest] = run
            self._queue = [unit for unit in self._queue if unit not in chosen]
        return slices

    def _group(self, unit: Unit) -> str:
        return unit.rule_id if self._settings.group_by == "rule" else ""

    def _next(self) -> list[Unit]:
        """The next slice of the rule that has the fewest open."""
        groups = defaultdict(list)
        for unit in self._queue:
            groups[self._group(unit)].append(unit)
        for group in sorted(groups, key=self._open.__getitem__):
            paths = {unit.file or "" for unit in groups[group]}
            if chosen := pick_files(paths, self._taken, self._settings.max_files or len(paths)):
                return [unit for unit in groups[group] if unit.file in chosen]
        return []

    def _prove(self, units: Collection[Unit], needed: Collection[Unit] = ()) -> HealRun | None:
        if not units:
            return None
        run = self._heal(frozenset(units))
        files = {path for change in run.changes for path in change.files}
        if not files or files & self._taken or not files >= {unit.file for unit in needed}:
            return None
        self._occupy(units, files)
        return run

    def _prove_with_whole_group(self, units: list[Unit]) -> HealRun | None:
        """Some edits hold only together, such as a rename. They stay together, even past `max-files`."""
        group = [unit for unit in self._queue if self._group(unit) == self._group(units[0])]
        is_free = not any(unit.file in self._taken for unit in group)
        return self._prove(group, needed=units) if is_free and len(group) > len(units) else None

    def _occupy(self, units: Collection[Unit], files: Iterable[str]) -> None:
        self._taken.update(files)
        self._open[next(map(self._group, units), "")] += 1
        placed = set(units)
        self._queue = [unit for unit in self._queue if unit not in placed]


def pick_files(paths: Collection[str], taken: Collection[str], most: int) -> set[str]:
    """At most `most` of the paths, none of them taken, by whole folders. Only a larger folder is ever split."""
    folders = defaultdict(list)
    for path in sorted(paths):
        folders[dirname(path)].append(path)
    chosen: list[str] = []
    for folder in sorted(folders, key=lambda name: name.split("/")):
        files = folders[folder]
        free = [path for path in files if path not in taken]
        if len(files) > most:
            if free and not chosen:
                return set(free[:most])
        elif free == files:
            if len(chosen) + len(files) > most:
                break
            chosen += files
    return set(chosen)
