"""One entry of the `linters` setting: the files that it answers for, and how to get its report."""

import contextlib
import hashlib
import os
import posixpath
import re
import shlex
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

from healbot.contracts.scope import in_scope
from healbot.detectors.linters.execute import Command, batches, execute, missing_remedy, own_words
from healbot.detectors.linters.findings import LinterError, LinterReport
from healbot.detectors.linters.formats.detect import FORMATS, UnreadableError, parse_report
from healbot.detectors.linters.presets import PRESETS, Preset, preset_named
from healbot.errors import HealbotError
from healbot.repo.tree import Tree
from healbot.reports.input.sources import open_reports
from healbot.reports.input.unpack import Unpacker
from healbot.settings import Linter
from healbot.shell import as_argument, fill

_OWN_PROGRAMS = ("node_modules/.bin", ".venv/bin")


class ConfiguredLinter:
    """`tree` is the checkout, which holds the project's own copy of the linter even when other files are linted."""

    def __init__(self, entry: Linter, tree: Tree, timeout: float) -> None:
        self.name, self.is_saved = entry.name, bool(entry.report)
        self.directory = posixpath.normpath(entry.directory.replace("\\", "/") or ".")
        self.preset = None if entry.command or entry.report else preset_named(entry.name)
        self._entry, self._tree, self._timeout = entry, tree, timeout
        self._prefix = "" if self.directory == "." else f"{self.directory}/"
        self._globs = tuple(map(self._from_root, entry.globs))
        # Files of kinds that a plugin adds to a preset. Once it has reported on one, it must be asked about it again.
        self.reported: set[str] = set()
        if problem := self._problem():
            raise LinterError(f"The linter {entry.name} {problem}")

    @property
    def program(self) -> str | None:
        """A preset's program: the project's own copy, or else the one on PATH."""
        found = shutil.which(self.preset.program, path=self._search_path()) if self.preset else None
        return found and str(Path(found).absolute())

    def answers_for(self, path: str) -> bool:
        """Whether the path lies in its `directory` and `files`."""
        return path.startswith(self._prefix) and (not self._globs or in_scope(self._globs, path))

    def covers(self, path: str) -> bool:
        """Whether it is given this file. Its own settings may still exclude it."""
        if not self.answers_for(path):
            return False
        if self.preset is None or path.endswith(self.preset.suffixes) or path in self.reported:
            return True
        has_no_suffix = "." not in posixpath.basename(path)
        return bool(self.preset.shebang and has_no_suffix and re.match(self.preset.shebang, self._tree.text(path)))

    def report(self, folder: Path, paths: Sequence[str], is_whole: bool) -> LinterReport:
        """What it says of these files in `folder`. With `is_whole`, a preset finds the project's files itself."""
        report = LinterReport()
        if self.is_saved:
            self._read_saved(report)
        elif self.preset:
            self._run_preset(self.preset, folder, self._arguments(paths), is_whole, report)
        else:
            # A program that the command names is looked up as a preset's is.
            environment = {"PATH": self._search_path()}
            for batch in batches(self._arguments(paths)) if "{files}" in self._entry.command else [[]]:
                script = fill(self._entry.command, {"files": batch, "rule": []})
                execute(Command(self.name, script, folder / self.directory, self._timeout, environment), report)
        return report

    def _arguments(self, paths: Sequence[str]) -> list[str]:
        # ruff reads more arguments from the file that follows an @.
        names = (path.removeprefix(self._prefix) for path in paths)
        return [f"./{name}" if name.startswith("@") else as_argument(name) for name in names]

    def _run_preset(self, preset: Preset, folder: Path, files: list[str], is_whole: bool, report: LinterReport) -> None:
        if (program := self.program) is None:
            remedy = missing_remedy(f"Install it ({preset.install}), or take it out of the linters setting.")
            raise LinterError(f"The linter {self.name} is not in {', '.join(_OWN_PROGRAMS)} or PATH. {remedy}")
        finds_files = preset.everything and (preset.by_package or (is_whole and not self._globs))
        with self._lock_kept(preset, folder) as locked:
            arguments = preset.arguments.replace("{cache}", _cache_folder(self._tree.root))
            for ending in [preset.everything] if finds_files else map(shlex.join, batches(files)):
                script = f"{shlex.quote(program)} {arguments} {locked} {ending}"
                where = folder / self.directory
                outcome = preset.statuses, preset.is_silent_when_idle
                execute(Command(self.name, script, where, self._timeout, preset.environment, *outcome), report)

    @contextlib.contextmanager
    def _lock_kept(self, preset: Preset, folder: Path) -> Iterator[str]:
        """Gives the flag that forbids changes to the lock file. A project that has none is left with none."""
        files = [each / preset.lock_file for each in self._folders(folder)] if preset.lock_file else []
        if any(file.exists() for file in files):
            yield "--locked"
            return
        try:
            yield ""
        finally:
            for file in files:
                file.unlink(missing_ok=True)

    def _read_saved(self, report: LinterReport) -> None:
        source, root = self._entry.report, self._tree.root
        try:
            files = open_reports([source], root, None)
        except HealbotError:
            remedy = "Have the tool write it before healbot runs, or correct `report`, which starts at the root."
            raise LinterError(f"The report {source} of the linter {self.name} matches no file. {remedy}") from None
        for unpacker in map(Unpacker, files):
            for name, content in unpacker.documents():
                try:
                    parse_report(content, report)
                except UnreadableError as cause:
                    remedy = f"Save it as one of these: {FORMATS}."
                    raise LinterError(f"The report {name} of {self.name} is not readable: {cause}. {remedy}") from None
            if unpacker.problems:
                raise LinterError(unpacker.problems[0])
        if report.failures:
            words = own_words("\n".join(report.failures).encode(errors="replace"))
            raise LinterError(f"The report {source} is of a run of {self.name} that failed. Run it again.{words}")

    def _search_path(self) -> str:
        own = (str(folder / name) for folder in self._folders(self._tree.root) for name in _OWN_PROGRAMS)
        return os.pathsep.join([*filter(os.path.isdir, own), *os.get_exec_path()])

    def _folders(self, root: Path) -> list[Path]:
        """Its directory, then each folder above that up to the root."""
        return [root.resolve() / each for each in (Path(self.directory), *Path(self.directory).parents)]

    def _from_root(self, glob: str) -> str:
        """A glob may start at the root or at the linter's directory."""
        body = glob.removeprefix("!").removeprefix("./")
        return glob if body.startswith(self._prefix) else "!" * glob.startswith("!") + self._prefix + body

    def _problem(self) -> str | None:
        folder = (self._tree.root / self.directory).resolve()
        if self._entry.command and self._entry.report:
            return "has both `command` and `report`. Keep `command` if it can run here, and have it print its report."
        if not (self._entry.command or self._entry.report or self.preset):
            return f"is no preset. Use one of {', '.join(PRESETS)}, or give it a `command` or a `report`."
        if (
            self.directory.startswith("/")
            or not folder.is_relative_to(self._tree.root.resolve())
            or not folder.is_dir()
        ):
            return f"has the directory {self.directory}, which is no folder of this repository. Correct it."
        return None


def _cache_folder(root: Path) -> str:
    """As a word for the shell. One for each checkout, so that Clippy compiles the dependencies once."""
    return '"${XDG_CACHE_HOME:-$HOME/.cache}"/healbot/' + hashlib.sha256(os.fsencode(root.resolve())).hexdigest()[:12]
