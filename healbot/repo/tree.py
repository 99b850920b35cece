"""The files of a checkout. This runs git without GitPython, whose import would slow every scan."""

import errno
import io
import os
import stat
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from healbot.errors import HealbotError

_GIT = ("git", "-c", "core.fsmonitor=")
_NO_SUCH_FILE = (errno.ENOENT, errno.ENOTDIR, errno.ELOOP, errno.ENAMETOOLONG)
# As much as git reads to tell a binary file.
_HEAD_BYTES = 8000


@dataclass(frozen=True)
class Tree:
    """A folder and the paths in it that git tracks or does not ignore."""

    root: Path
    paths: tuple[str, ...]
    outside_checkout: frozenset[str] = frozenset()  # those of the paths that a sparse checkout leaves out

    def read(self, path: str) -> bytes | None:
        """A regular file's content. None for anything missing, unreadable or reached through a symlink."""
        try:
            return Reader(self.root).read(path)
        except OSError:
            return None

    def text(self, path: str) -> str:
        """For reading only, since bytes that are not UTF-8 are replaced. Empty where `read` gives None."""
        return (self.read(path) or b"").decode("utf-8-sig", "replace")


class TooLargeError(Exception):
    """A file is past the limit that its reader was given."""

    def __init__(self, head: bytes) -> None:
        self.head = head


class Reader:
    """Reads many files of a folder that stands still meanwhile: each subfolder is examined only once."""

    def __init__(self, root: Path) -> None:
        self._root = os.fspath(root)
        self._real_folders = {"": True}

    def read(self, path: str, limit: int | None = None) -> bytes | None:
        """None for anything that is missing, is no regular file, or is reached through a symlink."""
        try:
            if path.startswith("/") or not self._is_real(path.rpartition("/")[0]):
                return None
            # Without O_NONBLOCK, opening a named pipe would wait for a writer.
            descriptor = os.open(f"{self._root}/{path}", os.O_RDONLY | os.O_NOFOLLOW | os.O_NONBLOCK)
        except ValueError:  # a NUL in the name
            return None
        except OSError as error:
            if error.errno in _NO_SUCH_FILE:
                return None
            raise
        try:
            status = os.fstat(descriptor)
            if not stat.S_ISREG(status.st_mode):
                return None
            if limit is not None and status.st_size > limit:
                raise TooLargeError(os.read(descriptor, _HEAD_BYTES))
            # One call, where a file object would make four.
            data = os.read(descriptor, status.st_size)
            return data if len(data) == status.st_size else data + io.FileIO(descriptor, closefd=False).readall()
        finally:
            os.close(descriptor)

    def _is_real(self, folder: str) -> bool:
        if folder not in self._real_folders:
            parent, _, name = folder.rpartition("/")
            self._real_folders[folder] = (
                name != ".." and self._is_real(parent) and stat.S_ISDIR(os.lstat(f"{self._root}/{folder}").st_mode)
            )
        return self._real_folders[folder]


def find_root(folder: Path) -> Path:
    for candidate in (folder.resolve(), *folder.resolve().parents):
        if (candidate / ".git").exists():
            return candidate
    raise HealbotError(f"{folder} is not inside a git checkout. Run healbot in one, or run `git init` first.")


def git_folder(root: Path) -> Path:
    """The checkout's own git folder. A linked worktree or a submodule names it in a `.git` file."""
    dot_git = root / ".git"
    return root / os.fsdecode(dot_git.read_bytes()).removeprefix("gitdir:").strip() if dot_git.is_file() else dot_git


def git_output(root: Path, *args: str) -> bytes | None:
    """What a git command prints, or None if it fails."""
    done = subprocess.run([*_GIT, *args], cwd=root, capture_output=True, check=False)
    return None if done.returncode else done.stdout


def head_of(root: Path) -> str:
    """The commit and the branch that are checked out. Empty before the first commit."""
    return os.fsdecode(git_output(root, "rev-parse", "HEAD", "--symbolic-full-name", "HEAD", "--") or b"")


def read_even_if_sparse(root: Path, path: str) -> bytes | None:
    """A file's content, from git's index if a sparse checkout leaves the file out."""
    if (root / path).is_file():
        return (root / path).read_bytes()
    is_sparse = (git_folder(root) / "info/sparse-checkout").exists()
    if is_sparse and (git_output(root, "ls-files", "-t", "--", path) or b"").startswith(b"S"):
        return git_output(root, "cat-file", "blob", f":{path}")
    return None


def working_tree(root: Path) -> Tree:
    return begin_listing(root)()


def begin_listing(root: Path) -> Callable[[], Tree]:
    """Starts git on the list of files, and gives the function that waits for it. The caller can work meanwhile."""
    command = [*_GIT, "ls-files", "-z", "-t", "--cached", "--others", "--exclude-standard"]
    try:
        git = subprocess.Popen(command, cwd=root, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    except FileNotFoundError:
        raise HealbotError("git is not on PATH. Install it and run again.") from None

    def finish() -> Tree:
        listed, errors = git.communicate()
        if git.returncode:
            raise HealbotError(f"git cannot list the files of {root}: {os.fsdecode(errors).strip()}")
        # Each row is a letter, a space and a path. S marks a file that git does not expect to find on disk.
        rows = os.fsdecode(listed).split("\0")[:-1]
        outside = (row[2:] for row in rows if row[0] == "S" and not os.path.lexists(f"{root}/{row[2:]}"))
        # A file with a merge conflict is listed once for each side.
        return Tree(root, tuple(sorted(dict.fromkeys([row[2:] for row in rows]))), frozenset(outside))

    return finish
