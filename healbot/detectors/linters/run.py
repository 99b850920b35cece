"""Runs all of a project's linters, each once for all files."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from healbot.detectors.linters.linter import ConfiguredLinter
from healbot.detectors.linters.paths import PathResolver
from healbot.detectors.linters.violations import Placed, Placer
from healbot.model import Violation
from healbot.repo.tree import Tree
from healbot.settings import Settings


class LinterRun(NamedTuple):
    """A violation with no file or no line is one that its report does not place."""

    violations: tuple[Violation, ...] = ()  # in the files asked for, less those that settings or comments exempt
    # Syntax, compiler and type errors, with the rule id NAME/build-error. They may hide the file's findings.
    build_errors: Mapping[str | None, tuple[Violation, ...]] = MappingProxyType({})
    unfiltered: tuple[Violation, ...] = ()  # all that the linters that can run again said, but for build errors
    ran: tuple[str, ...] = ()  # the names of the linters that ran, or whose saved report was read
    warnings: tuple[str, ...] = ()


class Linters:
    def __init__(self, tree: Tree, settings: Settings, exempt: Callable[[str, str | None], bool]) -> None:
        self.tree, self.exempt = tree, exempt
        self.each = [ConfiguredLinter(entry, tree, settings.test_timeout) for entry in dict.fromkeys(settings.linters)]

    def name_of(self, rule_id: str) -> str | None:
        """The linter that this is a rule of, if any."""
        name, slash, _ = rule_id.partition("/")
        return name if slash and any(linter.name == name for linter in self.each) else None

    def covers(self, path: str, name: str | None = None) -> bool:
        """Whether `run` asks this linter about the file or, with no name, any linter that can run again."""
        return any(each.covers(path) for each in self.each if (each.name == name if name else not each.is_saved))

    def affected_by(self, changed: Sequence[str]) -> list[str]:
        """The files to lint after these have changed. Most linters follow imports or types into other files."""
        reaching = [each for each in self.each if not each.is_saved and not (each.preset and each.preset.is_file_local)]
        touched = [linter for linter in reaching if any(map(linter.covers, changed))]
        return sorted({*changed, *(path for linter in touched for path in filter(linter.covers, self.tree.paths))})

    def run(self, folder: Path, paths: Sequence[str] | None = None, *, saved: bool = True) -> LinterRun:
        """Lints these files, or the whole project, as they are in `folder`. With `saved` off, no `report:` is read.

        A linter that covers none of the files is not started. One that fails raises LinterError.
        """
        asked = self.tree.paths if paths is None else paths
        known, wanted = {*self.tree.paths, *asked}, None if paths is None else {*paths}
        violations, unfiltered, errors, ran, warnings = [], [], defaultdict(list), [], []
        for linter in (each for each in self.each if saved or not each.is_saved):
            files = [path for path in asked if linter.covers(path) and _is_regular(folder / path)]
            if not files:
                warnings += [_idle(linter)] if paths is None else []
                continue
            ran.append(linter.name)
            # Given all its files, a linter is left to find them itself, so that its answer is that of a whole run.
            is_whole = wanted is None or all(path in wanted for path in self.tree.paths if linter.covers(path))
            for violation, kind, is_ignored in lint(linter, folder, files, known, is_whole):
                file = violation.file
                is_ours = file is None or linter.answers_for(file)
                if kind == "build_error":
                    errors[file].append(violation)
                    continue
                unfiltered += [] if linter.is_saved else [violation]
                is_wanted = is_ours and kind == "finding" and (wanted is None or file in wanted)
                if is_wanted and not is_ignored and not self.exempt(violation.rule_id, file):
                    violations.append(violation)
        build_errors = {file: tuple(found) for file, found in errors.items()}
        return LinterRun(tuple(violations), build_errors, tuple(unfiltered), tuple(dict.fromkeys(ran)), tuple(warnings))


def lint(linter: ConfiguredLinter, folder: Path, files: Sequence[str], known: set[str], is_whole: bool) -> list[Placed]:
    """One linter's findings on `files`. It may report on others too, of which those in `known` are kept."""
    resolver = PathResolver(folder, linter.directory, known, linter.is_saved)
    placed = list(Placer(linter.name, folder, resolver, linter.is_saved).place(linter.report(folder, files, is_whole)))
    linter.reported.update(each.violation.file for each in placed if each.violation.file)
    return placed


def _is_regular(path: Path) -> bool:
    return path.is_file() and not path.is_symlink()


def _idle(linter: ConfiguredLinter) -> str:
    return f"The linter {linter.name} was not run: it has no file to lint. Check its `directory` and `files`."
