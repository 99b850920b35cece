"""Lints other versions of the project's files, in a scratch copy that has today's settings and installed tools."""

import contextlib
import dataclasses
import os
import re
import shutil
import tempfile
from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from healbot.detectors.linters.linter import ConfiguredLinter
from healbot.detectors.linters.run import Linters, lint
from healbot.model import Violation
from healbot.repo.tree import Tree

# Git ignores these, and a linter's settings load plugins from them.
_INSTALLED = ("node_modules", ".venv")
_LARGEST_COPIED = 2 * 1024 * 1024


class Version(NamedTuple):
    path: str
    text: str


Findings = list[Violation] | None  # None: a build error may hide some


class VersionLinter(contextlib.ExitStack):
    """Leaving it as a context manager deletes the scratch copy. The checkout is only read."""

    def __init__(self, linters: Linters) -> None:
        super().__init__()
        self._linters = linters
        runnable = [each for each in linters.each if not each.is_saved]
        self._compiling = [each for each in runnable if each.preset and each.preset.by_package]
        self._by_file = [each for each in runnable if each not in self._compiling]
        self._sources = set(filter(self.compiles, linters.tree.paths))

    def lints_alone(self, path: str) -> bool:
        """Whether a linter takes this file by itself, so that `lint_files` can lint it."""
        return any(linter.covers(path) for linter in self._by_file)

    def compiles(self, path: str) -> bool:
        """Whether this is a source file for a linter that needs whole packages, so that `lint_sources` must."""
        return any(linter.preset and path.endswith(linter.preset.suffixes) for linter in self._compiling)

    def lint_files(self, versions: Collection[Version]) -> dict[Version, Findings]:
        """One run of each linter for any number of versions: each is saved beside its file under a name of its own."""
        named = {_sibling(version.path, number): version for number, version in enumerate(versions)}
        found: dict[str, list[Violation]] = {name: [] for name in named}
        broken = set()
        with self._added({name: version.text.encode() for name, version in named.items()}):
            for linter in self._by_file:
                names = [name for name, version in named.items() if linter.covers(version.path)]
                for violation, kind, is_ignored in lint(linter, self._folder, names, {*names}, False) if names else ():
                    if violation.file in named and kind == "build_error":
                        broken.add(violation.file)
                    elif violation.file in named and kind == "finding" and not is_ignored:
                        found[violation.file] += self._wanted(linter, violation, named[violation.file].path)
        return {version: None if name in broken else found[name] for name, version in named.items()}

    def lint_sources(self, sources: Mapping[str, bytes]) -> Findings:
        """The findings with exactly these source files in the project. One that does not compile can hide them all."""
        for path in self._sources - sources.keys():
            self._write(path, None)
        for path, content in sources.items():
            self._write(path, content)
        self._sources = set(sources)
        found: list[Violation] = []
        for linter in (each for each in self._compiling if any(map(each.covers, sources))):
            for violation, kind, is_ignored in lint(linter, self._folder, list(sources), self._sources, True):
                if kind == "build_error":
                    return None
                if violation.file and not is_ignored:
                    found += self._wanted(linter, violation, violation.file)
        return found

    def lint_today(self) -> None:
        """Raises LinterError if a linter that compiles cannot even lint the sources as they are now."""
        tree = self._linters.tree
        self.lint_sources({path: tree.read(path) or b"" for path in tree.paths if self.compiles(path)})

    def _wanted(self, linter: ConfiguredLinter, violation: Violation, path: str) -> list[Violation]:
        is_wanted = violation.column and linter.answers_for(path) and not self._linters.exempt(violation.rule_id, path)
        return [dataclasses.replace(violation, file=path)] if is_wanted else []

    @contextlib.contextmanager
    def _added(self, files: Mapping[str, bytes]) -> Iterator[None]:
        for path, content in files.items():
            self._write(path, content)
        yield
        for path in files:
            self._write(path, None)

    def _write(self, path: str, content: bytes | None) -> None:
        file = self._folder / path
        # A path that leads through a link would reach the checkout's own node_modules.
        if file.resolve() != file or file.is_dir() or any(parent.is_file() for parent in file.parents):
            return
        if content is None:
            file.unlink(missing_ok=True)
        elif not file.exists() or file.read_bytes() != content:  # an untouched file need not be compiled again
            file.parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)

    @cached_property
    def _folder(self) -> Path:
        tree = self._linters.tree
        folder = Path(self.enter_context(tempfile.TemporaryDirectory(prefix="healbot-versions-"))).resolve()
        for path in (each for each in tree.paths if {*_INSTALLED}.isdisjoint(each.split("/"))):
            file = tree.root / path
            if file.is_file() and (self.compiles(path) or file.stat().st_size <= _LARGEST_COPIED):
                (folder / path).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(file, folder / path)
        link_installed(tree.root, Tree(folder, tree.paths))
        return folder


def link_installed(checkout: Path, copy: Tree) -> None:
    """Gives a copy of a project the packages that are installed in its checkout."""
    for parent in {each for path in copy.paths for each in PurePosixPath(path).parents}:
        for installed in (parent / name for name in _INSTALLED if {*_INSTALLED}.isdisjoint(parent.parts)):
            link = copy.root / installed
            if (checkout / installed).is_dir() and link.parent.is_dir() and not os.path.lexists(link):
                link.symlink_to((checkout / installed).resolve())


def _sibling(path: str, number: int) -> str:
    """A name that keeps the start and the end, so that settings for `test_*.py` or `*.spec.ts` still match it."""
    folder, slash, name = path.rpartition("/")
    found = re.match(r"\.?[^.]+(?=_[^_.]+(?:\.|$))|\.?[^.]*", name)
    cut = found.end() if found else 0
    return f"{folder}{slash}{name[:cut]}_v{number}healbot{name[cut:]}"
