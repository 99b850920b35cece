"""A branch's commits, oldest first, with the files that each one edited."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, Self

import git

from healbot.errors import HealbotError

OWN_TRAILER = "Healbot-Task"

# The user's settings for `git log` must not change what is read.
_PLAIN = ("-z", "--no-color", "--no-show-signature", "--no-notes", "--no-ext-diff", "--no-relative", "--encoding=UTF-8")
_EDITS = ("--raw", "--no-abbrev", "--no-renames", "--diff-filter=M", "--no-merges", "--format=%H")
_OWN = re.compile(rf"^\s*{OWN_TRAILER}:", re.MULTILINE)
_BATCH = 200


class Edited(NamedTuple):
    path: str
    before: str  # the ids of its two blobs
    after: str


class Commit(NamedTuple):
    sha: str
    is_merge: bool
    is_own: bool  # healbot made it, or it is a squash of commits that healbot made
    files: tuple[Edited, ...]  # regular files that it changed in place: none added, deleted or renamed


class History:
    def __init__(self, root: Path, since: str | None = None) -> None:
        self._git = git.Git(root)
        self.is_shallow = self._run("rev-parse", "--is-shallow-repository").strip() == "true"
        head = self._commit("HEAD")
        start = self._commit(since) if since else None
        if since and not start:
            remedy = "Fetch more history with `git fetch --unshallow`." if self.is_shallow else "Check its spelling."
            raise HealbotError(f"--since {since} is not a commit of this repository. {remedy}")
        revisions = [head, *([f"^{start}"] if start else [])] if head else []
        self.shas = self._run("rev-list", "--reverse", "--date-order", *revisions, "--").split() if head else []

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._git.clear_cache()

    def commits(self) -> Iterator[Commit]:
        """Read in batches, so that memory does not grow with the history."""
        for first in range(0, len(self.shas), _BATCH):
            batch = (*_PLAIN, "--no-walk=unsorted", *self.shas[first : first + _BATCH], "--")
            edits = _edits_in(self._run("log", *_EDITS, *batch))
            for entry in self._run("log", "--format=%H %P%n%B", *batch).split("\0")[:-1]:
                ids, _, message = entry.partition("\n")
                sha, *parents = ids.split()
                yield Commit(sha, len(parents) > 1, _OWN.search(message) is not None, tuple(edits.get(sha, ())))

    def blobs(self, sha: str) -> dict[str, str]:
        """The id of each regular file in this commit, by path."""
        rows = (row.partition("\t") for row in self._run("ls-tree", "-r", "-z", sha).split("\0")[:-1])
        return {path: about.split()[2] for about, _, path in rows if about.startswith("100")}

    def size(self, blob: str) -> int | None:
        """None for a blob that this clone lacks."""
        try:
            return self._git.get_object_header(blob)[2]
        except ValueError:
            return None

    def read(self, blob: str) -> bytes:
        return self._git.get_object_data(blob)[3]

    def _commit(self, name: str) -> str:
        arguments = ("--verify", "--quiet", "--end-of-options", f"{name}^{{commit}}")
        return str(self._git.rev_parse(*arguments, with_exceptions=False))

    def _run(self, *arguments: str) -> str:
        try:
            output = self._git.execute(["git", *arguments], stdout_as_string=False, strip_newline_in_stdout=False)
        except git.GitCommandError as error:
            cause = " ".join(str(error.stderr).split()).removeprefix("stderr: ")
            raise HealbotError(f"git cannot read the history ({cause}). Run `git fsck`, or clone again.") from None
        return os.fsdecode(output)


def _edits_in(log: str) -> dict[str, list[Edited]]:
    edits: dict[str, list[Edited]] = {}
    fields = iter(log.split("\0"))
    files: list[Edited] = []
    for field in map(str.strip, fields):
        if field.startswith(":"):
            mode, _, before, after, _ = field.split()
            path = next(fields)
            if mode.startswith(":100") and before != after:
                files.append(Edited(path, before, after))
        else:
            files = edits[field] = []
    return edits
