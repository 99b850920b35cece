"""Unified diffs, by git: difflib takes quadratic time on a long file with many edits."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path


def unified_diff(path: str, before: bytes, after: bytes) -> str:
    with tempfile.TemporaryDirectory(prefix="healbot-diff-") as folder:
        Path(folder, "a").write_bytes(before)
        Path(folder, "b").write_bytes(after)
        # An empty environment keeps the user's git settings from changing the result.
        output = subprocess.run(
            [shutil.which("git") or "git", "diff", "--no-index", "--text", "a", "b"],
            cwd=folder,
            env={"GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull, "GIT_DIR": os.devnull},
            capture_output=True,
            check=False,
        ).stdout.decode(errors="replace")
    _, found, hunks = output.partition("\n@@")
    return f"--- a/{path}\n+++ b/{path}{found}{hunks}" if found else ""
