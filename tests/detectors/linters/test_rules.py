from healbot.detectors.linters.rules import with_linter_rules
from healbot.model import Contracts, Rule, Violation


def test_a_hint_holds_in_its_scope_and_a_second_call_adds_nothing():
    hint = Rule("ruff/T201", "Log it", ("src/**",), auto_fix={"strategy": "remove_pattern"}, contract="a.yml", line=3)
    places = [("ruff/T201", "src/a.py"), ("ruff/T201", "tools/a.py"), ("ruff/F401", "src/a.py")]

    contracts, found = with_linter_rules(Contracts((hint,)), [Violation(i, "linter", "", path) for i, path in places])

    rules = [contracts.rules[each.rule_index] for each in found]
    assert [(rule.id, rule.linter, rule.auto_fix) for rule in rules] == [
        ("ruff/T201", "ruff", hint.auto_fix),
        ("ruff/T201", "ruff", None),
        ("ruff/F401", "ruff", None),
    ]
    assert with_linter_rules(contracts, found) == (contracts, found)
