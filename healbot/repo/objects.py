"""A private, bare git repository: raw blobs in, commits out. No hook or filter runs, so bytes and modes survive."""

import os
import tempfile
from collections.abc import Mapping
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from git import Git

from healbot.errors import HealbotError

BOT_NAME = "github-actions[bot]"
BOT_EMAIL = "41898282+github-actions[bot]@users.noreply.github.com"

# The machine's own configuration still applies, for its proxies and certificates.
_CONFIG = (
    f"core.hooksPath={os.devnull}",
    "core.fsmonitor=",
    "core.autocrlf=false",
    "core.alternateRefsCommand=true",
    "core.splitIndex=false",
    "i18n.commitEncoding=UTF-8",
    "gc.auto=0",
    "maintenance.auto=false",
)


class Entry(NamedTuple):
    mode: str
    sha: str

    @property
    def regular(self) -> bool:
        return self.mode.startswith("100")

    @property
    def submodule(self) -> bool:
        return self.mode == "160000"


class Commit(NamedTuple):
    sha: str
    tree: str
    parents: tuple[str, ...]
    author: str  # name, address and time, as git stores them
    committer: str
    message: str


class Ran(NamedTuple):
    status: int
    output: bytes
    error: str


class Objects:
    def __init__(self, folder: Path, signoff: bool = False) -> None:
        self.folder = folder
        self.git_dir = folder / "git"
        self.signoff = signoff
        self._git = Git(folder)
        self._entries: dict[str, dict[str, Entry]] = {}
        # GitHub's repositories are SHA-1, whatever this git's default is.
        self.git("init", "--quiet", "--bare", "--template=", "--object-format=sha1")
        (self.git_dir / "info").mkdir()
        (self.git_dir / "info/attributes").write_text("* -text -eol -filter -ident -working-tree-encoding !diff\n")

    def run(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> Ran:
        command = ["git", *(part for setting in _CONFIG for part in ("-c", setting)), *args]
        variables = {"GIT_DIR": str(self.git_dir), "GIT_INDEX_FILE": str(self.folder / "index"), **(env or {})}
        with tempfile.TemporaryFile(dir=self.folder) as source:
            source.write(stdin)
            source.seek(0)
            ran = self._git.execute(
                command,
                istream=source,
                env=variables,
                with_extended_output=True,
                with_exceptions=False,
                stdout_as_string=False,
                strip_newline_in_stdout=False,
            )
        return Ran(*ran)

    def git(self, *args: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
        ran = self.run(*args, stdin=stdin, env=env)
        if ran.status:
            raise HealbotError(f"git {args[0]} failed in {self.folder}: {ran.error}. Check the disk and run again.")
        return ran.output

    def has(self, commit: str) -> bool:
        return not self.run("cat-file", "-e", f"{commit}^{{commit}}").status

    def describe(self, commit: str) -> Commit:
        """The commit as stored, with its true parents even at the edge of a shallow fetch."""
        head, _, message = self.git("cat-file", "commit", commit).decode(errors="replace").partition("\n\n")
        lines = [line.partition(" ")[::2] for line in head.split("\n")]
        fields = dict(lines)
        parents = tuple(value for name, value in lines if name == "parent")
        return Commit(commit, fields["tree"], parents, fields["author"], fields["committer"], message)

    def entries(self, commit: str) -> Mapping[str, Entry]:
        if commit not in self._entries:
            rows = (row.partition("\t") for row in names(self.git("ls-tree", "-r", "-z", commit)))
            self._entries[commit] = {path: Entry(*about.split()[::2]) for about, _, path in rows}
        return self._entries[commit]

    def read(self, commit: str, path: str) -> bytes | None:
        entry = self.entries(commit).get(path)
        return self.blob(entry.sha) if entry and entry.regular else None

    def blob(self, sha: str) -> bytes:
        return self.git("cat-file", "blob", sha)

    def changed(self, old: str, new: str) -> list[str]:
        return names(self.git("diff-tree", "-r", "-z", "--name-only", old, new))

    def patch(self, old: str, new: str) -> bytes:
        return self.git("diff-tree", "-r", "--patch", "--text", old, new)

    def export(self, entries: Mapping[str, Entry]) -> Path:
        """Write these files into a new folder."""
        folder = Path(tempfile.mkdtemp(dir=self.folder))
        self._fill_index(None, entries)
        self.git("checkout-index", "--all", "--force", env={"GIT_WORK_TREE": str(folder)})
        return folder

    def tree(self, parent: str | None, files: Mapping[str, bytes]) -> str:
        """The parent's tree with these files replaced, each keeping its mode."""
        with tempfile.TemporaryDirectory(dir=self.folder) as blobs:
            for number, content in enumerate(files.values()):
                Path(blobs, str(number)).write_bytes(content)
            listing = os.fsencode("".join(f"{blobs}/{number}\n" for number in range(len(files))))
            shas = self.git("hash-object", "-w", "--no-filters", "--stdin-paths", stdin=listing).decode().split()
        modes = {path: entry.mode for path, entry in self.entries(parent).items() if entry.regular} if parent else {}
        self._fill_index(parent, {p: Entry(modes.get(p, "100644"), sha) for p, sha in zip(files, shas, strict=True)})
        return self.git("write-tree").decode().strip()

    def commit(self, parent: str | None, files: Mapping[str, bytes], message: str, when: datetime | None = None) -> str:
        return self.commit_tree(parent, self.tree(parent, files), message, when)

    def commit_tree(self, parent: str | None, tree: str, message: str, when: datetime | None) -> str:
        date = f"@{int(when.timestamp())} +0000" if when else ""
        identity = {"NAME": BOT_NAME, "EMAIL": BOT_EMAIL, "DATE": date}
        env = {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in identity.items()}
        content = f"{message.rstrip()}\n".encode()
        if self.signoff:
            trailer = f"Signed-off-by: {BOT_NAME} <{BOT_EMAIL}>"
            content = self.git("interpret-trailers", "--trailer", trailer, stdin=content)
        parents = ("-p", parent) if parent else ()
        return self.git("commit-tree", "--no-gpg-sign", *parents, tree, stdin=content, env=env).decode().strip()

    def _fill_index(self, parent: str | None, entries: Mapping[str, Entry]) -> None:
        self.git("read-tree", parent or "--empty")
        rows = "".join(f"{entry.mode} {entry.sha}\t{path}\0" for path, entry in entries.items())
        self.git("update-index", "-z", "--index-info", stdin=os.fsencode(rows))


def names(output: bytes) -> list[str]:
    """The fields of git's `-z` output."""
    return os.fsdecode(output).split("\0")[:-1]
