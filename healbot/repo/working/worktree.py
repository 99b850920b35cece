"""A person's working tree during a heal. A file is written only while it is as the heal found it."""

import contextlib
import errno
import os
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

from healbot.errors import HealbotError
from healbot.process import uninterrupted
from healbot.repo.tree import Tree, head_of
from healbot.repo.working.undo_log import ChangedFile, Replacement, UndoLog, WriteError

_OUTSIDE = "{} is outside the sparse checkout. Add it with `git sparse-checkout add`, and run healbot again."
_READ_ONLY = "{} is read-only. Make it writable and run healbot again, or fix it by hand."


class HeldFilesError(Exception):
    """Some files cannot be written after all. Whatever was proven with edits to them has to be proven again."""

    def __init__(self, held: Mapping[str, str]) -> None:
        self.held = held  # by path, a sentence that says why


class Worktree:
    def __init__(self, tree: Tree, log_folder: Path, held: Mapping[str, str], changed: list[ChangedFile]) -> None:
        """Make it before any source file is read. Each file that someone else changes is added to `changed`."""
        self._tree = Tree(tree.root.resolve(), tree.paths)
        self._log = UndoLog(self._tree.root, log_folder)
        self._changed = changed
        self._head = head_of(tree.root)
        # Few files are ever edited, so each is known by its status until it first is, and from then on by its content.
        self._statuses = {path: status for path in tree.paths if (status := self._status(path))}
        self._contents: dict[str, bytes | None] = {}
        read_only = (path for path, status in self._statuses.items() if self._is_read_only(path, status))
        self.held = {
            **{path: _OUTSIDE.format(path) for path in tree.outside_checkout},
            **{path: _READ_ONLY.format(path) for path in read_only},
            **held,
        }

    @contextlib.contextmanager
    def stage(self, files: Mapping[str, bytes]) -> Iterator[Path]:
        """Put these files in the tree for the block. One that is changed meanwhile stays so, and is held."""
        known = len(self._changed)
        edits, placed = self._edits(files), set[str]()
        try:
            with uninterrupted():
                self._write(edits)
                placed = {path for path, edit in edits.items() if edit.before is not None}
            yield self._tree.root
        finally:
            with uninterrupted():
                restored, changed = self._log.undo()
                # A file that has its old text again, as after `git stash`, lacked the edit for a part of the block.
                reverted = placed.difference(restored, (file.path for file in changed))
                self._changed += [*changed, *map(ChangedFile, sorted(reverted))]
                for path in files.keys() - edits.keys():
                    if self._tree.read(path) != files[path]:
                        self._changed.append(ChangedFile(path, self._log.keep_copy(path, files[path])))
        self._require_same_head()
        if changed := self._changed[known:]:
            raise _holding(changed)

    def apply(self, files: Mapping[str, bytes]) -> None:
        """Write all of these files for good or, if one cannot be written, none."""
        edits = self._edits(files)
        with uninterrupted():
            try:
                self._write(edits)
            except BaseException:
                self._changed += self._log.undo().changed
                raise
            self._log.commit()

    def _edits(self, files: Mapping[str, bytes]) -> dict[str, Replacement]:
        """The files that differ from the tree's, once it is sure that nobody else has changed any of them."""
        self._require_same_head()
        if changed := [ChangedFile(path) for path in files if not self._is_as_found(path)]:
            self._changed += changed
            raise _holding(changed)
        pairs = {path: Replacement(self._contents[path], content) for path, content in files.items()}
        edits = {path: pair for path, pair in pairs.items() if pair.before != pair.after}
        if held := edits.keys() & self.held.keys():
            raise HeldFilesError({path: self.held[path] for path in held})
        return edits

    def _write(self, edits: Mapping[str, Replacement]) -> None:
        try:
            if edits:
                self._log.write(edits, self._head)
        except WriteError as error:
            if error.cause is None:
                self._changed.append(ChangedFile(error.path))
                raise _holding(self._changed[-1:]) from None
            problem = f"{error.path} cannot be written ({error.cause.strerror})."
            if error.cause.errno in (errno.ENOSPC, errno.EDQUOT):
                raise HealbotError(f"{problem} No fix was applied. Free some space and run again.") from None
            raise HeldFilesError({error.path: f"{problem} Remove the cause and run healbot again."}) from None

    def _is_as_found(self, path: str) -> bool:
        content = self._tree.read(path)
        if path in self._contents:
            return content == self._contents[path]
        # Read first and compared after, so that a save between the two is seen.
        self._contents[path] = content
        if path in self._statuses:
            return content is not None and _version(self._status(path)) == _version(self._statuses[path])
        # A new file. Nothing is written through a symlink, which could lead out of the tree.
        target = self._tree.root / path
        return target.resolve() == target and (content is not None or not target.exists())

    def _require_same_head(self) -> None:
        if head_of(self._tree.root) != self._head:
            raise HealbotError(
                "The branch or its commit changed while healbot was running, so no fix was applied. Run it again."
            )

    def _status(self, path: str) -> os.stat_result | None:
        try:
            return os.lstat(f"{self._tree.root}/{path}")
        except OSError:
            return None

    def _is_read_only(self, path: str, status: os.stat_result) -> bool:
        """A file that nobody may write is meant to stay as it is, even when root heals."""
        if status.st_uid == os.geteuid():
            return not status.st_mode & stat.S_IWUSR
        return not status.st_mode & 0o222 or not os.access(f"{self._tree.root}/{path}", os.W_OK)


def _holding(changed: list[ChangedFile]) -> HeldFilesError:
    return HeldFilesError({file.path: f"{file} Run healbot again to heal it." for file in changed})


def _version(status: os.stat_result | None) -> tuple[int, int, int] | None:
    return status and (status.st_ino, status.st_size, status.st_mtime_ns)
