"""Tells a fix from a change of what is checked out: another branch, a stash, a reset, a rebase under way."""

import os
import re
from collections.abc import Collection
from functools import cache, cached_property
from itertools import takewhile
from pathlib import Path

from healbot.monitor.checks import Ending
from healbot.monitor.tracking.digests import digest_of
from healbot.monitor.tracking.trace import Trace
from healbot.repo.refs import read_at
from healbot.repo.tree import git_output, head_of

_TIPS = {"refs/heads": 8, "refs/remotes": 4}  # the newest of each
_STASHES = 3
_SHORT = 12
_COMMIT = re.compile(r"[0-9a-f]{12,64}")


class Checkout:
    """A working tree's place in history. Git is asked about many files at once, and only when there is need."""

    def __init__(self, root: Path, found: Collection[str], cleared: Collection[str]) -> None:
        """The files in which issues were `found`, and those in which some have `cleared`."""
        self._root, self._found, self._cleared = root, found, cleared
        self.head, _, ref = head_of(root).partition("\n")
        self.branch = ref.partition("\n")[0].partition("refs/heads/")[2]
        self._git, self._digests = cache(self._run), cache(self._read)

    @cached_property
    def others(self) -> str:
        """The commits that hold other versions of the code now. Going to one of them later is no fix."""
        options = ("--no-merged=HEAD", "--sort=-committerdate", "--format=%(objectname)")
        tips = [tip for refs, most in _TIPS.items() for tip in self._git("for-each-ref", *options, refs)[:most]]
        return " ".join(dict.fromkeys(commit[:_SHORT] for commit in (*tips, *self._stashes[:_STASHES])))

    def version(self, commit: str, path: str) -> str:
        """The digest of a file in a commit."""
        return self._digests(commit).get(path, "")

    def ending(self, path: str, was: Trace, digest: str, is_parked: bool) -> Ending | None:
        """What becomes of an issue that is no longer found, with its file now at `digest`. None if it was fixed."""
        if not (self.head and _COMMIT.fullmatch(was.head)):
            return None
        committed, others = self.version(was.head, path), list(filter(_COMMIT.fullmatch, was.others.split()))
        is_taken_back = committed != was.digest and digest in (committed, self.version(self.head, path))
        if is_taken_back and self._is_stashed(path, others):
            return "parked"
        changed = [other for other in others if self.version(other, path) != committed]
        existed = any(self.version(other, path) == digest for other in changed)
        if not self.branch or was.branch != self.branch:
            tip = self._branches.get(was.branch)
            # An edit that was not committed yet has gone on with its branch.
            start = tip if tip and committed != was.digest else was.head
            is_carried_on = self._is_behind(start) and not (committed != was.digest and digest == committed)
            if not is_carried_on or existed or any(map(self._is_behind, changed)):
                return "parked" if tip else "dropped"
        elif not self._is_behind(was.head):
            # The branch was rewritten. If the file is as it was before the lost commits, they were only left out.
            fork = self._git("merge-base", was.head, self.head)
            if not fork or digest == self.version(fork[0], path):
                return "dropped"
        elif is_parked and is_taken_back and digest == committed:
            return "dropped"
        return "resolved_once" if existed else None

    def _is_behind(self, commit: str) -> bool:
        return commit == self.head or any(base.startswith(commit) for base in self._git("merge-base", commit, "HEAD"))

    def _is_stashed(self, path: str, known: Collection[str]) -> bool:
        """A stash's first parent is the commit under it, and its third holds the untracked files."""
        return any(
            self.version(stash, path) != self.version(f"{stash}^", path) or self.version(f"{stash}^3", path)
            for stash in takewhile(lambda stash: stash[:_SHORT] not in known, self._stashes)
        )

    @property
    def _stashes(self) -> list[str]:
        return self._git("rev-list", "--walk-reflogs", "--max-count=20", "refs/stash", "--")

    @cached_property
    def _branches(self) -> dict[str, str]:
        listed = self._git("for-each-ref", "--format=%(refname:lstrip=2) %(objectname)", "refs/heads")
        return dict(line.rsplit(" ", 1) for line in listed)

    def _run(self, *arguments: str) -> list[str]:
        return [os.fsdecode(line) for line in (git_output(self._root, *arguments) or b"").splitlines()]

    def _read(self, commit: str) -> dict[str, str]:
        wanted = {*self._cleared, *(self._found if commit == self.head else ())}
        files = read_at(self._root, commit, [path for path in wanted if "\n" not in path])
        return {path: digest_of(content) for path, content in files.items()}
