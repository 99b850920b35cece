"""One heal at a time in a working tree, and the clearing up after one that was killed.

The lock is on the checkout's git folder, and ends with the process. While a heal holds it, a folder inside has that
heal's process id and its undo log. A folder that is there with no lock held is what a killed heal left.
"""

import contextlib
import fcntl
import os
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator
from pathlib import Path

from healbot.errors import HealbotError
from healbot.repo.tree import git_folder

_FOLDER = "healbot-heal"
_FILES_NAMED = 10


def settle(root: Path, parents: Collection[str], tell: Callable[[str], None], wait: bool) -> None:
    """Make sure that the tree holds no trial edit, unless the heal that is trying one has started this process.

    `parents` are process ids that this process is known to run under. Without `wait`, a running heal is left to it.
    """
    folder = git_folder(root) / _FOLDER
    if not folder.exists():
        return
    with _opened(folder.parent) as descriptor:
        if not _try_lock(descriptor):
            if not wait or _holder(folder) in (*parents, *_ancestors()):
                return
            tell(f"A heal is running in this working tree (process {_holder(folder)}). Waiting for it to end.")
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        for message in _recover(root, folder):
            tell(message)


@contextlib.contextmanager
def exclusive(root: Path, tell: Callable[[str], None]) -> Iterator[Path]:
    """Waits until no other heal runs here, and yields the folder for this one's undo log."""
    folder = git_folder(root) / _FOLDER
    with _opened(folder.parent) as descriptor:
        if not _try_lock(descriptor):
            if _holder(folder) in _ancestors():
                raise HealbotError("A command that `healbot heal` runs cannot heal too. Use `healbot check` there.")
            fcntl.flock(descriptor, fcntl.LOCK_EX)
        for message in _recover(root, folder):
            tell(message)
        # A sandbox may keep git's folder read-only. No later command will then find the log.
        spare = None if os.access(folder.parent, os.W_OK) else Path(tempfile.mkdtemp(prefix="healbot-"))
        folder = spare / _FOLDER if spare else folder
        folder.mkdir()
        try:
            (folder / "pid").write_text(str(os.getpid()))
            yield folder
        finally:
            # Neither goes while it holds anything: an undo that failed, or the earlier version of a file.
            with contextlib.suppress(OSError):
                (folder / "pid").unlink(missing_ok=True)
                folder.rmdir()
                if spare:
                    spare.rmdir()


def _recover(root: Path, folder: Path) -> Iterator[str]:
    if not folder.exists():
        return
    from healbot.repo.working.undo_log import UndoLog  # here, since every command pays for this module's imports

    restored, changed = UndoLog(root, folder).undo()
    shutil.rmtree(folder)
    if restored:
        more = f" and {len(restored) - _FILES_NAMED} more" if len(restored) > _FILES_NAMED else ""
        names = ", ".join(restored[:_FILES_NAMED]) + more
        yield f"An earlier heal was interrupted while it tried an edit. healbot has put back {names}."
    yield from (f"An earlier heal was interrupted. {file}" for file in changed)


@contextlib.contextmanager
def _opened(folder: Path) -> Iterator[int]:
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        yield descriptor
    finally:
        # A forked worker shares the lock, so closing alone might not release it.
        fcntl.flock(descriptor, fcntl.LOCK_UN)
        os.close(descriptor)


def _try_lock(descriptor: int) -> bool:
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except BlockingIOError:
        return False
    return True


def _holder(folder: Path) -> str:
    with contextlib.suppress(OSError):
        return (folder / "pid").read_text()
    return "unknown"


def _ancestors() -> Iterator[str]:
    """On Linux. This finds the heal behind a test runner that empties the environment, as tox does."""
    pid = str(os.getppid())
    with contextlib.suppress(OSError):
        while pid != "0":
            yield pid
            pid = Path("/proc", pid, "stat").read_bytes().rpartition(b")")[2].split()[1].decode()
