import pytest

from healbot.model import Contracts, Rule
from healbot.monitor.outlook import Setup, outlook_of
from healbot.patterns.identity import HINT_KEY, digest
from healbot.patterns.store import parse_store
from healbot.settings import Exemption, Linter, Settings
from tests.support.monitor import pattern, store_file

HINT = {"strategy": "remove_pattern"}
CONTRACTS = Contracts((Rule("AUTH-001", auto_fix=HINT),))
FROM_HINT = {HINT_KEY: digest(HINT)}


@pytest.mark.parametrize(
    ("entry", "settings", "use", "cause"),
    [
        ({}, {}, "applied", "trusted"),
        ({}, {"disabled_patterns": ("fix-a",)}, "unused", "disabled-patterns"),
        ({}, {"rules": {"AUTH-001": "disabled"}}, "unused", "disable its rule"),
        ({}, {"ignore": (Exemption("AUTH-001"),)}, "unused", "disable its rule"),
        ({}, {"ignore": (Exemption("AUTH-001", "old/**"),)}, "applied", "trusted"),
        ({}, {"rules": {"AUTH-001": "report"}}, "unused", "`report`"),
        ({}, {"rules": {"AUTH-001": "suggest"}}, "suggested", "`suggest`"),
        ({"fix_template": {"find": "x", "review": True}}, {}, "suggested", "review: true"),
        ({"fix_template": {"find": "("}}, {}, "unused", "malformed"),
        ({"contract_rule": "GONE-001"}, {}, "unused", "No contract"),
        ({"contract_rule": "ruff/B904"}, {}, "applied", "trusted"),
        ({"contract_rule": "ql/X"}, {"linters": (Linter("ql", report="r.sarif"),)}, "suggested", "saved report"),
        ({"confidence": 0.5}, {}, "suggested", "hint does not fit"),
        ({"confidence": 0.4, "tier": "bronze"}, {}, "watched", "too low"),
        ({"confidence": 0.5, **FROM_HINT}, {}, "applied", "whatever the score"),
        ({HINT_KEY: "other"}, {}, "unused", "changed or gone"),
        ({"fix_strategy": "linter_fix", "failure_count": 1}, {}, "watched", "withheld"),
    ],
)
def test_what_happens_with_a_pattern_depends_on_more_than_its_score(entry, settings, use, cause):
    [stored] = parse_store(store_file(pattern(confidence=1) | entry)).patterns
    outlook = outlook_of(stored, Setup(Settings(**settings), CONTRACTS))
    assert outlook.use == use
    assert cause in outlook.why
