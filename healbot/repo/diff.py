"""Unified diffs, by git: difflib takes quadratic time on a long file with many edits."""

import os
import re
import shutil
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

_HEADER = re.compile(r"^diff --git a/old/(\d+) .*", re.MULTILINE)


def unified_diffs(versions: Mapping[str, tuple[bytes, bytes]]) -> dict[str, str]:
    """The diff from the old to the new content of each path that changed. One git makes them all."""
    if not versions:
        return {}
    with tempfile.TemporaryDirectory(prefix="healbot-diff-") as folder:
        for side, name in enumerate(("old", "new")):
            Path(folder, name).mkdir()
            for number, contents in enumerate(versions.values()):
                Path(folder, name, str(number)).write_bytes(contents[side])
        # An empty environment keeps the user's git settings from changing the result.
        output = subprocess.run(
            [shutil.which("git") or "git", "diff", "--no-index", "--text", "old", "new"],
            cwd=folder,
            env={"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_DIR": os.devnull},
            capture_output=True,
            check=False,
        ).stdout.decode(errors="replace")
    paths, parts = list(versions), _HEADER.split(output)
    changed = {paths[int(number)]: part for number, part in zip(parts[1::2], parts[2::2], strict=True)}
    return {path: f"--- a/{path}\n+++ b/{path}\n@@" + part.partition("\n@@")[2] for path, part in changed.items()}
