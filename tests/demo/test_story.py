import os
import re
import subprocess
import sys
from pathlib import Path


def test_the_demo_shows_the_whole_arc_from_an_empty_folder_as_the_readme_quotes_it(tmp_path):
    env = {name: value for name, value in os.environ.items() if not name.startswith(("GITHUB_", "INPUT_"))}
    done = subprocess.run(
        [sys.executable, "-m", "healbot", "demo"], cwd=tmp_path, env=env, capture_output=True, text=True
    )

    assert done.returncode == 0, done.stderr
    rest = done.stdout
    for shown in (
        "HEAL-LOOP: FIX APPLIED SUCCESSFULLY",
        "HEAL-LOOP: ESCALATION REQUIRED",
        "[fix-pattern: fix-log-001-logger]",
        "gold 0.85, 8 of 8",
        "1 for a person",
        "confidence: 0.85 -> 0.9",
        '"heal_task_id": "heal-',
        "rewrite: formatPrice($A)",
        "all clear",
        "```suggestion",
        "eslint/no-undef-init",
        "+  let best;",
    ):
        _, found, rest = rest.partition(shown)
        assert found, shown
    assert list(tmp_path.iterdir()) == []
    unlinked = re.sub(r"\[([^]]+)\]\(https[^)]+\)", r"\1", done.stdout)
    quoted = re.findall("(?m)^> (.+)", (Path(__file__).parents[2] / "README.md").read_text())
    assert len(quoted) > 20
    assert [line for line in quoted if line not in unlinked] == []
