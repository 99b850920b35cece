"""Puts a checkout back as it was, after commands that may have written to it, perhaps as root."""

import contextlib
import filecmp
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from pathlib import Path

from healbot.repo.job.checkout import own_files


@contextlib.contextmanager
def restoring(root: Path, spare: Path) -> Iterator[None]:
    """New files go, and owners return. Content returns too, except inside untracked folders such as node_modules."""
    before = dict(_walk(root, spare))
    with tempfile.TemporaryDirectory(dir=spare) as folder:
        files = (root / name for name in own_files(root))
        copies = {path: Path(folder, str(n)) for n, path in enumerate(files) if _is_file(before.get(path))}
        for path, copy in copies.items():
            shutil.copy(path, copy)
        try:
            yield
        finally:
            _remove_new(root, spare, before)
            for path, copy in copies.items():
                _put_back(path, copy)
            _give_back(root, spare, before)


def _walk(folder: Path, skipped: Path) -> Iterator[tuple[Path, os.stat_result]]:
    """Each folder comes before its content, and the caller may remove it."""
    for parent, folders, files in os.walk(folder):
        folders[:] = [name for name in folders if Path(parent, name) != skipped]
        for path in (Path(parent, name) for name in (*folders, *files)):
            with contextlib.suppress(FileNotFoundError):
                yield path, path.lstat()


def _is_file(status: os.stat_result | None) -> bool:
    return status is not None and stat.S_ISREG(status.st_mode)


def _remove_new(root: Path, spare: Path, before: dict[Path, os.stat_result]) -> None:
    for path, status in _walk(root, spare):
        known = path in before and stat.S_IFMT(before[path].st_mode) == stat.S_IFMT(status.st_mode)
        # A ref may lead to a new object.
        if known or path.is_relative_to(root / ".git"):
            continue
        if stat.S_ISDIR(status.st_mode):
            shutil.rmtree(path, ignore_errors=True)
        else:
            path.unlink(missing_ok=True)


def _put_back(path: Path, copy: Path) -> None:
    if not (path.exists() and filecmp.cmp(path, copy, shallow=False) and path.stat().st_mode == copy.stat().st_mode):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.unlink(missing_ok=True)
        shutil.copy(copy, path)


def _give_back(root: Path, spare: Path, before: dict[Path, os.stat_result]) -> None:
    default = root.stat()
    for path, status in _walk(root, spare):
        old = before.get(path, default)
        if (status.st_uid, status.st_gid) != (old.st_uid, old.st_gid):
            with contextlib.suppress(PermissionError):
                os.chown(path, old.st_uid, old.st_gid, follow_symlinks=False)
