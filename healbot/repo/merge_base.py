"""Where the checked-out branch left the default one, for `fix: new` on a developer's machine."""

import os
from pathlib import Path

import git

from healbot.errors import HealbotError

_DEFAULT_BRANCHES = ("origin/HEAD", "origin/main", "origin/master", "main", "master")


class MergeBase:
    def __init__(self, root: Path) -> None:
        self._git = git.Repo(root).git
        self._sha = self._find()
        listed = self._git.diff("--name-status", "-z", "-M", "--diff-filter=DR", self._sha, stdout_as_string=False)
        fields = iter(os.fsdecode(listed).split("\0"))
        self.removed: list[str] = []
        self._old_names = {}
        for status, path in zip(fields, fields, strict=False):
            if status.startswith("R"):
                self._old_names[next(fields)] = path
            else:
                self.removed.append(path)

    def read(self, path: str) -> bytes | None:
        try:
            _, kind, _, content = self._git.get_object_data(f"{self._sha}:{self._old_names.get(path, path)}")
        except ValueError:
            return None
        return content if kind in ("blob", b"blob") else None

    def _find(self) -> str:
        for branch in _DEFAULT_BRANCHES:
            if sha := self._git.merge_base("HEAD", branch, with_exceptions=False):
                return str(sha)
        raise HealbotError(
            f"`fix: new` needs a merge base with one of {', '.join(_DEFAULT_BRANCHES)}, and there is none. "
            "Fetch the default branch's history, or use `--fix all`."
        )
