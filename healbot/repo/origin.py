"""Which repository a checkout is of, and where it is on the web."""

import os
import re
from pathlib import Path

from healbot.repo.tree import git_output

# A URL, or git's `user@host:path`. Whatever stands before an `@` may hold a token, and is left out.
_REMOTE = re.compile(r"(?:[a-z+]+://)?(?:[^/]*@)?([\w.-]+)(?::\d+)?[:/]+([\w.-]+/[\w.-]+?)(?:\.git)?/?", re.ASCII)
_GITHUB = re.compile(r"(?:ssh\.|www\.)?(github\.com|[\w-]+\.ghe\.com)", re.IGNORECASE)


def origin_of(root: Path) -> tuple[str, str]:
    """`owner/name` and, on GitHub, the web address. With no such remote, the folder's name."""
    url = os.fsdecode(git_output(root, "remote", "get-url", "origin") or b"").strip()
    if not (remote := _REMOTE.fullmatch(url)) or url.startswith("."):
        return root.name, ""
    host = _GITHUB.fullmatch(remote[1])
    return remote[2], f"https://{host[1].lower()}/{remote[2]}" if host else ""


def is_pushed(root: Path, commit: str) -> bool:
    """Whether a branch of `origin` held the commit at the last fetch."""
    return bool(git_output(root, "for-each-ref", "--count=1", f"--contains={commit}", "refs/remotes/origin"))
