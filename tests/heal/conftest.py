from datetime import UTC, datetime

import pytest

from healbot.commands.heal import heal_working_tree
from healbot.settings import Settings


@pytest.fixture
def heal(repo):
    """Write rules and files, then heal the working tree in this process."""

    def run(rules=(), files=None, report=None, apply_suggestions=False, **settings):
        if rules:
            repo.rules(*rules)
        repo.write(files or {})
        if report is not None:
            (repo.root.parent / "report.txt").write_text(report)
            settings["report"] = (str(repo.root.parent / "report.txt"),)
        return heal_working_tree(repo.root, Settings(**settings), datetime.now(UTC), None, apply_suggestions)

    return run
