"""Whether a file has changed since a saved report was written about it."""

import hashlib
import os
import re
import subprocess
from collections.abc import Iterable
from pathlib import Path

from healbot.detectors.linters.findings import Point, Snapshot
from healbot.detectors.linters.positions import SourceText
from healbot.detectors.linters.tools import CODE_POINTS


def is_same(snapshot: Snapshot, source: SourceText) -> bool | None:
    """Whether the file is as the report recorded it. None if the record cannot tell, as with a snippet that fits."""
    for name, digest in snapshot.hashes:
        if (algorithm := name.lower().replace("-", "")) in hashlib.algorithms_guaranteed - {"shake_128", "shake_256"}:
            return hashlib.new(algorithm, source.content, usedforsecurity=False).hexdigest() == digest.lower()
    if snapshot.content is not None:
        return snapshot.content.removeprefix("\ufeff") == source.text
    if snapshot.snippet:
        snippet = snapshot.snippet.removeprefix("\ufeff").replace("\r", "").rstrip("\n")
        start = source.offset(Point(snapshot.line, 1), CODE_POINTS)
        end = source.offset(Point(snapshot.line + snippet.count("\n"), None), CODE_POINTS)
        if start is None or end is None or snippet not in source.text[start:end].replace("\r", ""):
            return False
    return None


def changed_since(root: Path, revision: str, paths: Iterable[str]) -> set[str]:
    """Those of `paths` that differ from the revision. All of them if this clone lacks it, since then any may."""
    if re.fullmatch(r"[0-9a-fA-F]{7,64}", revision):
        command = ["git", "-c", "core.fsmonitor=", "diff", "--name-only", "--no-renames", "-z", revision, "--"]
        done = subprocess.run(command, cwd=root, capture_output=True, check=False)
        if done.returncode == 0:
            return set(paths).intersection(os.fsdecode(done.stdout).split("\0"))
    return set(paths)
