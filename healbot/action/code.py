"""The commit that a run looks at, and the rules that hold for it. All of it is read from git, as data."""

import dataclasses
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from pathlib import Path

import msgspec

from healbot.action.context import GitHub
from healbot.action.linters import prepare_linters
from healbot.action.places import Place
from healbot.contracts.load import SPECFLOW_CONFIG, load_contracts
from healbot.errors import HealbotError
from healbot.heal.job import Job
from healbot.model import Contracts
from healbot.patterns.store import Store
from healbot.repo.ancestry import FIRST_DEPTH, merge_base, old_names
from healbot.repo.objects import Entry
from healbot.repo.tree import Tree
from healbot.settings import Settings, SettingsFile, find_settings_file

Entries = Mapping[str, Entry]


class GoneError(HealbotError):
    """The commit is no longer a head, and the server no longer gives it."""


class Code:
    def __init__(self, github: GitHub, place: Place, head: str) -> None:
        self._github, self._remote, self._place = github, github.remote, place
        self.head = head
        target = place.base or github.default_branch
        self._target = self._remote.branches().get(target) or (place.pull.base.sha if place.pull else head)
        self._refs: dict[str, str | None] = {head: place.ref, self._target: f"refs/heads/{target}"}
        if not self._remote.fetch(self._refs, FIRST_DEPTH):
            tip = self._remote.branches(again=True).get(place.branch)
            gone = head != (place.pull.head.sha if place.pull and place.fork else tip)
            raise (GoneError if gone else HealbotError)(f"git cannot fetch the commit {head}. Run the job again.")
        self.entries = self._remote.entries(head)
        self.reader = cache(self._reader)  # making one writes that commit's files out

    @cached_property
    def merge_base(self) -> str:
        return merge_base(self._remote, self._refs) or self._target

    @cached_property
    def own_changes(self) -> set[str]:
        return set(self._remote.changed(self.merge_base, self.head))

    @cached_property
    def tree(self) -> Tree:
        return self._export(self.entries)

    @property
    def settings_file(self) -> SettingsFile:
        def read(path: str) -> bytes | None:
            own = self._from_job(path)
            return own.read_bytes() if own and own.is_file() else self._rules.read(path)

        return find_settings_file(read)

    def job(self, settings: Settings, store: Store, base: str | None) -> Job:
        """With a `base`, only the violations that it lacks count."""
        job = Job(settings, self.tree, self._contracts(settings), store)
        job = prepare_linters(job, self._github.runner.workspace, self._place.fork)
        job = dataclasses.replace(job, untracked=self._from_job)
        if base is None:
            return job
        removed = [path for path in self._remote.entries(base) if path not in self.entries]
        return dataclasses.replace(job, base=self.reader(base), removed=removed)

    def _reader(self, commit: str) -> Callable[[str], bytes | None]:
        """Reads a file as an earlier commit has it, under the name that it has now."""
        old = self._remote.entries(commit)
        differing = self._export({path: entry for path, entry in old.items() if self.entries.get(path) != entry})
        renamed = old_names(self._remote, commit, self.head)

        def read(path: str) -> bytes | None:
            unchanged = path in old and old[path] == self.entries.get(path)
            return self.tree.read(path) if unchanged else differing.read(renamed.get(path, path))

        return read

    def _contracts(self, settings: Settings) -> Contracts:
        places = tuple(str(self._from_job(place) or place) for place in settings.contracts)
        return load_contracts(self._rules, msgspec.structs.replace(settings, contracts=places))

    def _from_job(self, path: str) -> Path | None:
        """A path that git does not have and that an earlier step made, such as contracts from a package."""
        made = self._github.runner.workspace / path
        tracked = (self._rules.root / path).exists() or (self.tree.root / path).exists()
        return made if made.exists() and not tracked and not self._place.fork else None

    @cached_property
    def _rules(self) -> Tree:
        entries = self._governing()
        wanted = (path for path in entries if path == SPECFLOW_CONFIG or path.lower().endswith((".yml", ".yaml")))
        links = (path for path, entry in entries.items() if not entry.regular)
        return self._export({path: entries[path] for path in (*wanted, *links)})

    def _governing(self) -> Entries:
        """A pull request's tests ran on its merge, so a contract that only its base has counts too."""
        if self._place.pull is None:
            return self.entries
        target = self._remote.entries(self._target)
        if self._place.fork:
            return target
        changed = self.own_changes
        kept = {path: entry for path, entry in target.items() if path not in changed}
        return kept | {path: self.entries[path] for path in changed & self.entries.keys()}

    def _export(self, entries: Entries) -> Tree:
        files = {path: entry for path, entry in entries.items() if not entry.submodule}
        return Tree(self._remote.export(files), tuple(sorted(files)))
