"""A scratch copy of a checkout, in which a tool finds its settings and dependencies and may rewrite any file."""

import contextlib
import os
import posixpath
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

_LARGEST_COPY = 20_000_000


class Mirror:
    """Files are copied. Folders with none of the repository's files, such as `node_modules`, are linked."""

    def __init__(self, original: Path, paths: Iterable[str]) -> None:
        self._scratch = tempfile.TemporaryDirectory(prefix="healbot-", ignore_cleanup_errors=True)
        self.root = Path(self._scratch.name).resolve() / (original.name or "root")
        folders = {""}
        for path in paths:
            while (path := posixpath.dirname(path)) not in folders:
                folders.add(path)
        self._copy(original, "", folders)
        # An empty repository: tools find the root by it, and no git command reaches the real one.
        for name in ("objects", "refs"):
            (self.root / ".git" / name).mkdir(parents=True)
        (self.root / ".git/HEAD").write_bytes(b"ref: refs/heads/main\n")

    def write(self, path: str, content: bytes) -> None:
        """Never through a link, which leads back to the checkout."""
        target = self.root
        for name in path.split("/"):
            target.mkdir(exist_ok=True)
            if (target := target / name).is_symlink():
                target.unlink()
        target.write_bytes(content)

    def _copy(self, original: Path, folder: str, folders: set[str]) -> None:
        (self.root / folder).mkdir()
        for entry in list(os.scandir(original / folder)):
            path = posixpath.join(folder, entry.name)
            # A file that cannot be read here could not be read by the tool either.
            with contextlib.suppress(PermissionError, FileNotFoundError):
                if entry.name == ".git":
                    continue
                if entry.is_file() and entry.stat().st_size <= _LARGEST_COPY:
                    shutil.copy(entry.path, self.root / path)
                elif path in folders and entry.is_dir(follow_symlinks=False):
                    self._copy(original, path, folders)
                elif entry.is_dir():
                    (self.root / path).symlink_to(Path(entry.path).resolve())
