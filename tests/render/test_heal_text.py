from datetime import UTC, datetime

import pytest

from healbot.commands.heal import heal_working_tree
from healbot.render.heal.text import heal_text
from healbot.settings import Settings
from tests.support.repos import forbid

FIELDS = ("Rule", "File", "Attempts", "Last error", "Strategies tried", "Pattern", "Recommendation")
AUDIT = {"id": "AUDIT-1", "scope": ["src/**"], "required_pattern": "audit"}


def replacing(new):
    return forbid("/old/", auto_fix={"strategy": "replace_with", "find": "old", "replace": new})


@pytest.mark.parametrize(
    ("rule", "test_command", "cause"),
    [
        (replacing("next("), "", "does not parse"),
        (replacing("old.next"), "", "still breaks the rule"),
        (replacing("parseInt"), "echo Error: no disk; false", "Error: no disk"),
        (forbid("/old/"), "", "Not allowed"),
        (AUDIT, "", "compliant example"),
    ],
)
def test_an_escalation_gives_its_cause_once_and_names_no_event(repo, rule, test_command, cause):
    repo.rules(rule)
    repo.write({"src/a.js": "\nold(1);\n"})

    text = heal_text(heal_working_tree(repo.root, Settings(test_command=test_command), datetime.now(UTC), None, False))

    assert text.count(cause) == 1, text
    assert [field for field in FIELDS if f"\n  {field}:" not in text] == []
    assert "_" not in text.replace("replace_with", "").replace("auto_fix", "")
