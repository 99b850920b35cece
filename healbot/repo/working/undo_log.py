"""Writes edits into a working tree so that they can be taken back, even by a later process.

The log is a folder inside git's own. Before any file is touched, it holds each original and a manifest.

Where it can, it keeps the original as a hard link and renames the edit into its place. A file is then never half
written, and putting it back needs no free space. A file that a rename would alter (it has other hard links, or an
owner that this user cannot give) or cannot reach (a read-only folder, another disk) is copied and written in place.
"""

import contextlib
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from healbot.errors import HealbotError
from healbot.repo.tree import Tree, git_output, head_of

_MANIFEST = "manifest.json"


class Replacement(NamedTuple):
    before: bytes | None  # None: the file is new
    after: bytes


class ChangedFile(NamedTuple):
    """A file that someone else changed, and that was left as they changed it."""

    path: str
    copy: Path | None = None  # the file as it was before healbot staged it
    had_edit: bool = False  # healbot's edit was in the file at the time

    def __str__(self) -> str:
        text = f"{self.path} changed while healbot was running, and was left as it now is."
        if self.had_edit:
            text += " healbot was trying an edit in it then, so it may hold that unproven edit."
        return f"{text} Compare it with the earlier version in {self.copy}." if self.copy else text


class Undone(NamedTuple):
    restored: list[str]
    changed: list[ChangedFile]


class WriteError(Exception):
    def __init__(self, path: str, cause: OSError | None) -> None:
        """With no cause, the file no longer holds what the edit was made for."""
        self.path, self.cause = path, cause


class _Entry(msgspec.Struct, array_like=True):
    path: bytes  # a name need not be UTF-8
    digest: str  # of the edit
    is_new: bool
    in_place: bool


class _Manifest(msgspec.Struct):
    head: str
    entries: list[_Entry]


class UndoLog:
    def __init__(self, root: Path, folder: Path) -> None:
        self._tree, self._folder = Tree(root, ()), folder
        self._manifest = folder / _MANIFEST

    def write(self, files: Mapping[str, Replacement], head: str) -> None:
        """Put the edits in the tree, to be followed by `undo` or `commit`. After a `WriteError`, call `undo`."""
        entries = []
        for number, (path, change) in enumerate(files.items()):
            with _blaming(path):
                in_place = self._prepare(number, self._tree.root / path, change)
            entries.append(_Entry(os.fsencode(path), _digest(change.after), change.before is None, in_place))
        draft = self._manifest.with_suffix(".draft")
        draft.write_bytes(msgspec.json.encode(_Manifest(head, entries)))
        draft.replace(self._manifest)
        for number, (path, change) in enumerate(files.items()):
            target = self._tree.root / path
            with _blaming(path):
                # Looked at last thing before the write, which leaves a save the least time to slip in between.
                if self._tree.read(path) != change.before:
                    self._original(number).unlink(missing_ok=True)
                    raise WriteError(path, None)
                if change.before is None:
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.touch(exist_ok=False)
                if entries[number].in_place:
                    _overwrite(target, change.after)
                else:
                    self._draft(number).replace(target)

    def undo(self) -> Undone:
        """Put back each file that still holds its edit. If this fails, the log stays for a later try."""
        undone = Undone([], [])
        if self._manifest.exists():
            try:
                manifest = msgspec.json.decode(self._manifest.read_bytes(), type=_Manifest)
            except msgspec.DecodeError:
                raise HealbotError(
                    f"An interrupted heal left a damaged record in {self._folder}. Look at `git diff` for an edit "
                    "that is not yours, take any original that you need from that folder, and delete the folder."
                ) from None
            head_moved = head_of(self._tree.root) != manifest.head
            for number, entry in enumerate(manifest.entries):
                try:
                    self._undo_entry(number, entry, head_moved, undone)
                except OSError as error:
                    raise HealbotError(
                        f"{os.fsdecode(entry.path)} holds an edit that healbot was trying, and cannot be put back "
                        f"({error.strerror}). Remove the cause, and the next healbot command puts it back."
                    ) from None
        self.commit()
        return undone

    def commit(self) -> None:
        """Forget the originals, so that the tree stays as it is."""
        self._manifest.unlink(missing_ok=True)
        for file in self._folder.glob("[0-9]*"):
            file.unlink()

    def keep_copy(self, path: str, original: bytes) -> Path:
        """Keep an earlier version for a person to look at. healbot never deletes it."""
        shelf = self._folder.with_name("healbot-originals")
        shelf.mkdir(exist_ok=True)
        descriptor, name = tempfile.mkstemp(suffix=f"-{Path(path).name[-60:]}", prefix="", dir=shelf)
        with os.fdopen(descriptor, "wb") as file:
            file.write(original)
        return Path(name)

    def _prepare(self, number: int, target: Path, change: Replacement) -> bool:
        """Whether the file must be written in place. Either way, the draft shows that the edit's size is allowed."""
        draft = self._draft(number)
        _write_private(draft, change.after)
        status = None if change.before is None else target.lstat()
        if status and status.st_nlink == 1 and os.access(target.parent, os.W_OK):
            with contextlib.suppress(OSError):
                os.chown(draft, status.st_uid, status.st_gid)
                shutil.copystat(target, draft)
                os.utime(draft)
                os.link(target, self._original(number), follow_symlinks=False)
                return False
        draft.unlink()
        _write_private(self._original(number), change.before or b"")
        return True

    def _undo_entry(self, number: int, entry: _Entry, head_moved: bool, undone: Undone) -> None:
        path, original = os.fsdecode(entry.path), self._original(number)
        target, now = self._tree.root / path, self._tree.read(path)
        holds_edit = now is not None and _digest(now) == entry.digest
        if not original.exists():  # never written, or put back by an earlier try
            return
        if entry.is_new:
            if holds_edit or now == b"":
                target.unlink()
                with contextlib.suppress(OSError):
                    os.removedirs(target.parent)  # only while they are empty
            elif now:
                undone.changed.append(ChangedFile(path, had_edit=True))
            return
        if now == (before := original.read_bytes()):
            return
        # After a commit or a checkout, the very same text may be the person's own.
        if not holds_edit or (head_moved and now == git_output(self._tree.root, "cat-file", "--filters", f"@:{path}")):
            had_edit = not self._draft(number).exists()
            undone.changed.append(ChangedFile(path, self.keep_copy(path, before), had_edit))
            original.unlink()
            return
        if entry.in_place:
            _overwrite(target, before)
        else:
            original.chmod(stat.S_IMODE(target.stat().st_mode))
            # With its old time, a build tool would take its output from the edited file for current.
            os.utime(original)
            original.replace(target)
        undone.restored.append(path)

    def _original(self, number: int) -> Path:
        return self._folder / f"{number}.original"

    def _draft(self, number: int) -> Path:
        return self._folder / f"{number}.draft"


@contextlib.contextmanager
def _blaming(path: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(path, error) from None


def _write_private(path: Path, content: bytes) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o600), "wb") as file:
        file.write(content)


def _overwrite(path: Path, content: bytes) -> None:
    """Write in place. What makes the file longer goes first, so that a full disk leaves the old text whole."""
    descriptor = os.open(path, os.O_WRONLY | os.O_NOFOLLOW)
    try:
        size = os.fstat(descriptor).st_size
        try:
            _write_at(descriptor, content[size:], size)
        except OSError:
            os.ftruncate(descriptor, size)
            raise
        _write_at(descriptor, content[:size], 0)
        os.ftruncate(descriptor, len(content))
    finally:
        os.close(descriptor)


def _write_at(descriptor: int, content: bytes, offset: int) -> None:
    while content:
        written = os.pwrite(descriptor, content, offset)
        content, offset = content[written:], offset + written


def _digest(content: bytes) -> str:
    return hashlib.blake2b(content, digest_size=12).hexdigest()
