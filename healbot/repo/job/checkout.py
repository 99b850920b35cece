"""The job's own checkout, which git only reads. It may be shallow, sparse, another user's, or missing."""

import os
from pathlib import Path

from git import Git

from healbot.repo.objects import Entry, names
from healbot.repo.scratch import Scratch


def tracked_files(root: Path) -> dict[str, Entry]:
    rows = (row.partition("\t") for row in names(_ask(root, "ls-files", "--stage", "-z")))
    return {path: Entry(*about.split()[:2]) for about, _, path in rows}


def own_files(root: Path) -> list[str]:
    """The tracked files, and the untracked ones that do not lie in an untracked folder."""
    return list(dict.fromkeys(names(_ask(root, "ls-files", "--cached", "--others", "--directory", "-z"))))


def lend_objects(root: Path, scratch: Scratch) -> None:
    """Let the scratch repository read the checkout's objects, unless a partial clone left holes in them."""
    git_dir = root / ".git"
    partial = any(git_dir.glob("objects/pack/*.promisor")) or (git_dir / "objects/info/alternates").exists()
    if git_dir.is_dir() and not partial and (head := _ask(root, "rev-parse", "--verify", "--quiet", "HEAD^{commit}")):
        scratch.borrow(git_dir, head.decode().strip())


def _ask(root: Path, *args: str) -> bytes:
    """The command's output, or nothing where there is no usable checkout."""
    if not (root / ".git").exists():
        return b""
    # Naming the git directory spares it the check of its owner.
    command = ["git", f"--git-dir={root / '.git'}", "-c", "core.fsmonitor=", "-c", f"core.hooksPath={os.devnull}"]
    output = Git(root).execute(
        [*command, *args], with_exceptions=False, stdout_as_string=False, env={"GIT_OPTIONAL_LOCKS": "0"}
    )
    return output if isinstance(output, bytes) else b""
