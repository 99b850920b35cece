"""The files of a checkout. This runs git without GitPython, whose import would slow every scan."""

import os
import stat
import subprocess
from dataclasses import dataclass
from pathlib import Path

from healbot.errors import HealbotError


@dataclass(frozen=True)
class Tree:
    """A folder and the paths in it that git tracks or does not ignore."""

    root: Path
    paths: tuple[str, ...]

    def read(self, path: str) -> bytes | None:
        """A regular file's content. None for anything missing, or reached through a symlink."""
        full = self.root / path
        try:
            if full.resolve() != self.root.resolve() / path or not stat.S_ISREG(full.lstat().st_mode):
                return None
            return full.read_bytes()
        except OSError:
            return None


def find_root(folder: Path) -> Path:
    for candidate in (folder.resolve(), *folder.resolve().parents):
        if (candidate / ".git").exists():
            return candidate
    raise HealbotError(f"{folder} is not inside a git checkout. Run healbot in one, or run `git init` first.")


def working_tree(root: Path) -> Tree:
    command = ["git", "-c", "core.fsmonitor=", "ls-files", "-z", "--cached", "--others", "--exclude-standard"]
    try:
        listed = subprocess.run(command, cwd=root, capture_output=True, check=True).stdout
    except FileNotFoundError:
        raise HealbotError("git is not on PATH. Install it and run again.") from None
    except subprocess.CalledProcessError as error:
        raise HealbotError(f"git cannot list the files of {root}: {os.fsdecode(error.stderr).strip()}") from None
    return Tree(root, tuple(sorted(set(os.fsdecode(listed).split("\0")) - {""})))
