"""Where reports come from: files, folders, globs, standard input and bytes at hand."""

import glob
import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO

from healbot.errors import HealbotError

MAX_BYTES = 200 * 2**20
# What lies beside test output in a results folder. A page of coverage or a copy of a contract names rules
# and paths without any of them having failed.
_NOT_OUTPUT = frozenset(
    ".css .gif .htm .html .ico .jpeg .jpg .js .map .mp4 .pdf .png .svg .ttf .webm .webp .woff .woff2 .yaml .yml".split()  # noqa: SIM905
)


@dataclass(frozen=True)
class Report:
    """Test output, or a zip of it. `open` may be called any number of times."""

    name: str
    open: Callable[[], BinaryIO] = field(repr=False)


def report_from_bytes(name: str, data: bytes) -> Report:
    return Report(name, partial(io.BytesIO, data))


def open_reports(sources: Sequence[str], root: Path, stdin: BinaryIO | None) -> list[Report]:
    """The reports that the `report` setting names. Relative sources start at `root`."""
    reports: dict[Path | None, Report] = {}
    for source in dict.fromkeys(sources):
        if source == "-":
            reports[None] = _standard_input(stdin)
            continue
        for path in _files(source, root):
            name = str(path.relative_to(root) if path.is_relative_to(root) else path)
            reports[path] = _file_report(name, path)
    return list(reports.values())


def may_be_output(name: str) -> bool:
    """Whether a file found inside a folder or zip is worth reading."""
    path = PurePosixPath(name)
    return path.suffix.lower() not in _NOT_OUTPUT and path.name != ".DS_Store" and "__MACOSX" not in path.parts


def _standard_input(stdin: BinaryIO | None) -> Report:
    if stdin is None:
        raise HealbotError("The report - means standard input, and there is none here. Name a file instead.")
    return report_from_bytes("standard input", stdin.read(MAX_BYTES + 1))


def _file_report(name: str, path: Path) -> Report:
    if path.is_file():
        return Report(name, lambda: path.open("rb"))
    try:
        with path.open("rb") as pipe:  # such as <(npm test), which can be read only once
            return report_from_bytes(name, pipe.read(MAX_BYTES + 1))
    except OSError as error:
        raise HealbotError(f"The report {name} cannot be read: {error.strerror}.") from None


def _files(source: str, root: Path) -> list[Path]:
    try:
        # A name that exists is not a glob, even if it holds brackets.
        names = [source] if (root / source).exists() else glob.glob(source, root_dir=root, recursive=True)  # noqa: PTH207
        files = [file for name in sorted(names) for file in _within(root / name)]
    except OSError as error:
        raise HealbotError(f"The report {source} cannot be read: {error.strerror}.") from None
    if not files:
        raise HealbotError(
            f"The report {source} matches no file of test output (looked from {root}). Check that the tests "
            "ran and wrote it, or leave out `report` to heal what the scan finds."
        )
    return files


def _within(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path] if path.exists() else []
    return sorted(file for file in path.rglob("*") if file.is_file() and may_be_output(file.name))
