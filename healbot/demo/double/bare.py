"""The real bare repository behind the double. Its git reads no configuration of the person who runs it."""

import json
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from healbot.errors import HealbotError

Files = Mapping[str, str | bytes | None]  # None deletes the file
HEADS = "refs/heads/"

_CONFIG = """\
[uploadpack]
allowAnySHA1InWant = true
allowFilter = true
[transfer]
hideRefs = refs/forks
[receive]
hideRefs = refs/pull
autoGc = false
"""
_UPDATE_HOOK = """\
#!/bin/sh
case " $PROTECTED " in *" $1 "*)
  echo "error: GH006: Protected branch update failed for $1." >&2
  exit 1
esac
"""


def git_environment() -> dict[str, str]:
    program = shutil.which("git")
    if program is None:
        raise HealbotError("git is not installed. Install it and run again.")
    return {
        "PATH": f"{Path(program).parent}{os.pathsep}{os.defpath}",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
    }


def run_git(
    folder: Path, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, check: bool = True
) -> bytes:
    variables = git_environment() | dict(env or {})
    done = subprocess.run(["git", *arguments], cwd=folder, input=stdin, env=variables, capture_output=True, check=check)
    return done.stdout


def address(login: str) -> str:
    return f"{login}@users.noreply.example.com"


def identity(login: str) -> dict[str, str]:
    values = {"NAME": login, "EMAIL": address(login)}
    return {f"GIT_{role}_{key}": value for role in ("AUTHOR", "COMMITTER") for key, value in values.items()}


class Bare:
    def __init__(self, path: Path, default_branch: str) -> None:
        self.path = path
        path.mkdir(parents=True)
        self.git("init", "--bare", "--template=", "--object-format=sha1", f"--initial-branch={default_branch}")
        with (path / "config").open("a") as config:
            config.write(_CONFIG)
        hook = path / "hooks/update"
        hook.parent.mkdir(exist_ok=True)
        hook.write_text(_UPDATE_HOOK)
        hook.chmod(0o755)

    def git(self, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None) -> str:
        return run_git(self.path, *arguments, stdin=stdin, env=env).decode(errors="replace").removesuffix("\n")

    def ask(self, *arguments: str) -> str | None:
        """The output of a command whose failure is an answer too."""
        try:
            return self.git(*arguments)
        except subprocess.CalledProcessError:
            return None

    def resolve(self, revision: str) -> str | None:
        return self.ask("rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")

    def refs(self) -> dict[str, str]:
        lines = self.git("for-each-ref", "--format=%(refname) %(objectname)").splitlines()
        return dict(line.split(" ") for line in lines)

    def contains(self, commit: str, ancestor: str) -> bool:
        return self.ask("merge-base", "--is-ancestor", ancestor, commit) is not None

    def read(self, revision: str, path: str) -> bytes:
        return run_git(self.path, "cat-file", "blob", f"{revision}:{path}")

    def modes(self, revision: str) -> dict[str, str]:
        """Every file of a commit, with its mode."""
        entries = self.git("ls-tree", "-rz", revision).split("\0")[:-1]
        return {entry.split("\t", 1)[1]: entry[:6] for entry in entries}

    def commit(
        self, ref: str, parent: str | None, files: Files, message: str, login: str, modes: Mapping[str, str]
    ) -> str:
        """Point `ref` at a new commit that differs from `parent` by `files`."""
        modes = {**(self.modes(parent) if parent else {}), **modes}
        stream = [f"commit {ref}\nmark :1\ncommitter {login} <{address(login)}> now\n".encode(), _data(message)]
        if parent:
            stream.append(f"from {parent}\n".encode())
        for path, content in files.items():
            quoted = json.dumps(path, ensure_ascii=False)
            if content is None:
                stream.append(f"D {quoted}\n".encode())
            else:
                stream += [f"M {modes.get(path, '100644')} inline {quoted}\n".encode(), _data(content)]
        stream.append(b"\nget-mark :1\n")
        return self.git("fast-import", "--quiet", "--force", "--date-format=now", stdin=b"".join(stream))

    def merged_tree(self, base: str, head: str) -> str | None:
        """None on a conflict."""
        # The first case needs no merge, so the demo also runs on a git older than `merge-tree --write-tree`.
        return f"{head}^{{tree}}" if self.contains(head, base) else self.ask("merge-tree", "--write-tree", base, head)

    def commit_tree(self, tree: str, parents: Sequence[str], message: str, env: Mapping[str, str]) -> str:
        flags = [word for parent in parents for word in ("-p", parent)]
        return self.git("commit-tree", tree, *flags, stdin=message.encode(), env=env)


def _data(content: str | bytes) -> bytes:
    raw = content.encode() if isinstance(content, str) else content
    return b"data %d\n%s\n" % (len(raw), raw)
