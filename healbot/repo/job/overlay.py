"""Puts files into a CI job's checkout while a command runs. Nobody types there, so every file is put back."""

import contextlib
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

from healbot.process import uninterrupted


@contextlib.contextmanager
def overlay(root: Path, files: Mapping[str, bytes | None]) -> Iterator[Path]:
    """Write these files, or delete those given as None, and put everything back afterwards."""
    root = root.resolve()
    undo = contextlib.ExitStack()
    try:
        with uninterrupted():
            for name, content in files.items():
                _place(root / name, content, undo)
        yield root
    finally:
        with uninterrupted():
            undo.close()


def _place(path: Path, content: bytes | None, undo: contextlib.ExitStack) -> None:
    # Nothing is written through a symlink, which could lead out of the checkout.
    if path.resolve() != path or path.is_dir() or any(parent.is_file() for parent in path.parents):
        return
    if path.exists():
        # Times are not restored: a build tool would take its output from the edited file for current.
        undo.callback(_restore, path, path.read_bytes(), path.stat().st_mode, path.stat().st_uid, path.stat().st_gid)
    elif content is not None:
        for folder in reversed([parent for parent in path.parents if not parent.exists()]):
            folder.mkdir()
            undo.callback(shutil.rmtree, folder, ignore_errors=True)
        undo.callback(path.unlink, missing_ok=True)
    if content is None:
        path.unlink(missing_ok=True)
    elif not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)


def _restore(path: Path, content: bytes, mode: int, user: int, group: int) -> None:
    if path.is_symlink():
        path.unlink()
    path.parent.mkdir(parents=True, exist_ok=True)
    if not path.exists() or path.read_bytes() != content:
        path.write_bytes(content)
    now = path.stat()
    if (now.st_uid, now.st_gid) != (user, group):
        with contextlib.suppress(PermissionError):
            os.chown(path, user, group)
    if now.st_mode != mode:
        path.chmod(stat.S_IMODE(mode))
