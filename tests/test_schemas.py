import json
from pathlib import Path

import pytest
import yaml
from jsonschema import Draft202012Validator

from healbot.errors import HealbotError
from healbot.fixes import template
from healbot.settings import load_settings
from schemas.generate import TARGET, settings_schema
from tests.support.repos import forbid
from tests.support.rules import AUTH, HINTED

ROOT = Path(__file__).parents[1]
CONTRACTS = [*ROOT.glob("healbot/data/packs/*.yml"), *ROOT.glob("docs/contracts/*.yml")]
MATCH = {"pattern": "f($A)", "not": {"inside": {"kind": "catch_clause", "stopBy": "end"}}}
STRUCTURAL = {"id": "R", "forbidden_patterns": [{"match": MATCH, "unless": "f(1)", "names": {"f": "global"}}]}


def faults(name, document):
    schema = json.loads((ROOT / f"schemas/{name}.schema.json").read_text("utf-8"))
    Draft202012Validator.check_schema(schema)
    return [error.message for error in Draft202012Validator(schema).iter_errors(document)]


def test_the_settings_schema_is_that_of_the_model():
    assert TARGET.read_text("utf-8") == settings_schema(), "run python -m schemas.generate"


@pytest.mark.parametrize(
    "text",
    ["# nothing", "contracts: rules", "labels: [a, b]", "rules: {A-1: suggest}", "ignore: [{rule: A-1, paths: [a]}]"],
)
def test_settings_that_healbot_reads_are_valid(text):
    load_settings({}, {}, text.encode())
    assert faults("settings", yaml.safe_load(text)) == []


@pytest.mark.parametrize("text", ["matchng: line", "matching: word", "max-iterations: 0", "github-token: a"])
def test_settings_that_healbot_refuses_are_invalid(text):
    with pytest.raises(HealbotError):
        load_settings({}, {}, text.encode())
    assert faults("settings", yaml.safe_load(text))


def test_the_contract_schema_has_the_keys_that_a_hint_may_have():
    hint = json.loads((ROOT / "schemas/contract.schema.json").read_text("utf-8"))["$defs"]["hint"]["properties"]
    assert set(hint) == {"strategy", *template._KEYS, *template._SYNONYMS, *template._PROSE}
    assert tuple(hint["strategy"]["enum"]) == template.STRATEGIES


@pytest.mark.parametrize("path", CONTRACTS, ids=lambda path: path.name)
def test_the_packs_and_healbots_own_contracts_are_valid(path):
    assert faults("contract", yaml.safe_load(path.read_bytes())) == []


@pytest.mark.parametrize(
    ("rule", "valid"),
    [
        (HINTED, True),
        (AUTH, True),
        (STRUCTURAL | {"auto_fix": {"rewrite": "g($A)"}, "twins": {"ruff": ["A1"]}, "skip_generated": True}, True),
        (STRUCTURAL | {"auto_fix": [{"rewrite": "g($A)"}, {"strategy": "remove_pattern"}]}, True),
        (STRUCTURAL | {"auto_fix": {"find": "f"}}, False),
        (STRUCTURAL | {"twins": {"rough": "A1"}}, False),
        (STRUCTURAL | {"forbidden_patterns": [{"match": {"not": {"insde": {"kind": "a"}}}}]}, False),
        (STRUCTURAL | {"forbidden_patterns": [{"message": "No pattern"}]}, False),
        ({"title": "No id"}, False),
        (forbid("/a/", auto_fix={"strategy": "swap"}), False),
        (forbid("/a/", auto_fix={"strategy": "add_import"}), False),
    ],
)
def test_the_contract_schema_tells_good_rules_from_bad(rule, valid):
    assert (faults("contract", {"rules": {"non_negotiable": [rule]}}) == []) is valid
