"""Writes a sample of the state that this version stores, from real runs of the Action and of `healbot heal`:

python -m tests.samples.release tests/state/released/VERSION
"""

import sys
import tempfile
from pathlib import Path

from healbot.demo.double import events
from tests.conftest import pytest_configure
from tests.scenarios.usual import ISSUES, LEDGER, RESOLUTIONS, STATE, STORE, files, open_usual_pull
from tests.support.github import serving
from tests.support.repos import Repo

PATHS = (STORE, ISSUES, RESOLUTIONS, LEDGER)


def action_state(github):
    """One fix is merged, and a person's fix is learnt. A second is refused, and a third is left open."""
    github.heal(merged := open_usual_pull(github), persist_resolved="true")
    github.merge(github.fix_pulls[-1], delete_branch=True)
    github.commit(files("fix-by-hand"), merged)
    github.heal(merged, persist_resolved="true")
    github.heal(open_usual_pull(github, head="second"))
    github.close(github.fix_pulls[-1])
    github.heal(events.pull_request(github, github.fix_pulls[-1]))
    github.heal(open_usual_pull(github, head="third"))
    return {path: github.read(STATE, path).replace(github.server_url, "https://github.example") for path in PATHS}


def with_local_checks(repo, state):
    """Adds a working tree's issues: those of another branch, which are parked, and one that is open."""
    repo.commit(files("main") | {".gitignore": ".specflow/\n"})
    repo.write(state)
    for branch, changes in (("feature", files("feature")), ("refunds", files("same-mistake"))):
        repo.git("switch", "-qfc", branch, "main")
        repo.commit(changes)
        healed = repo.healbot("heal")
        assert healed.returncode in (0, 1), healed.stderr
    return {path: repo.read(path) for path in PATHS}


def main(target):
    if target.exists():
        raise SystemExit(f"{target} exists, and a release's sample is never changed. Name a new folder.")
    pytest_configure()
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder, "github")) as github:
        state = with_local_checks(Repo(Path(folder, "checkout")), action_state(github))
    target.mkdir(parents=True)
    for path, text in state.items():
        (target / Path(path).name).write_text(text, "utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
