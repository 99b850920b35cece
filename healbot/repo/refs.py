"""Files at a local ref. Every `heal` comes this way, so it runs git without GitPython's import."""

import io
import os
import subprocess
from collections.abc import Sequence
from pathlib import Path

from healbot.errors import HealbotError


def fetched_commit(root: Path, branch: str, or_local: bool = False) -> str | None:
    """The tip of a branch as it was last fetched, from `origin` before any other remote."""
    patterns = [f"refs/remotes/*/{branch}", *([f"refs/heads/{branch}"] if or_local else [])]
    listed = os.fsdecode(_git(root, "for-each-ref", "--format=%(refname) %(objectname)", *patterns))
    # A pattern also lists the refs below it, such as `main/old` for `main`.
    tips = {ref: sha for ref, sha in map(str.split, listed.splitlines()) if ref.endswith(f"/{branch}")}
    preferred = sorted(tips, key=lambda ref: (ref != f"refs/remotes/origin/{branch}", ref.startswith("refs/heads/")))
    return tips[preferred[0]] if preferred else None


def fork_point(root: Path, commit: str) -> str | None:
    """The last commit that HEAD shares with this one."""
    return _git(root, "merge-base", "HEAD", commit).decode().strip() or None


def read_at(root: Path, commit: str, paths: Sequence[str]) -> dict[str, bytes]:
    """The content of those paths that are files in the commit."""
    request = os.fsencode("".join(f"{commit}:{path}\n" for path in paths))
    answer = io.BytesIO(_git(root, "cat-file", "--batch=%(objectsize) %(objecttype)", stdin=request))
    files = {}
    for path in paths:
        size, _, kind = answer.readline().strip().partition(b" ")
        if size.isdigit():
            content = answer.read(int(size))
            answer.readline()
            if kind == b"blob":
                files[path] = content
    return files


def _git(root: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    """What git printed, which is nothing when there is no such ref or commit."""
    try:
        return subprocess.run(["git", *arguments], cwd=root, input=stdin, capture_output=True, check=False).stdout
    except FileNotFoundError:
        raise HealbotError("git is not on PATH. Install it and run again.") from None
