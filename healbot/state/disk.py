"""State files in a working tree: one writer at a time, whole files only, and never outside the repository."""

import fcntl
import os
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from healbot.state.files import Files


@contextmanager
def locked(root: Path) -> Iterator[None]:
    """Lock the folder itself, which leaves no file behind and is released when a process dies."""
    descriptor = os.open(root, os.O_RDONLY)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX)
        yield
    finally:
        os.close(descriptor)


def read_files(root: Path, paths: Iterable[str]) -> tuple[dict[str, bytes], dict[str, str]]:
    """The files that exist, and the cause for each that can be neither read nor written."""
    files, problems = {}, {}
    for path in paths:
        try:
            files[path] = _target(root, path).read_bytes()
        except FileNotFoundError:
            continue
        except OSError as error:
            problems[path] = error.strerror or str(error)
    return files, problems


def write_files(root: Path, files: Files) -> None:
    """Write all beside their places before renaming any, so that a full disk changes nothing."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            target = _target(root, path)
            target.parent.mkdir(parents=True, exist_ok=True)
            drafts[target] = draft = target.with_name(f".{target.name}.tmp")
            draft.unlink(missing_ok=True)  # left by a run that was killed
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                with suppress(PermissionError):
                    os.chown(draft, target.stat().st_uid, target.stat().st_gid)
                shutil.copymode(target, draft)
        for target, draft in drafts.items():
            draft.replace(target)
    finally:
        for draft in drafts.values():
            draft.unlink(missing_ok=True)


def _target(root: Path, path: str) -> Path:
    """Where a path really is. A symlink may lead only to a file of the same name inside the repository."""
    root, target = root.resolve(), Path(os.path.realpath(root / path))
    if not target.is_relative_to(root) or ".git" in target.relative_to(root).parts:
        raise OSError("a symlink leads it out of the working tree")
    if target.name != Path(path).name:
        raise OSError("it is a symlink to another file")
    if target.exists() and not target.is_file():
        raise OSError("it is not a regular file")
    return target
