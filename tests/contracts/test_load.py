import pytest

from healbot.contracts.load import load_contracts
from healbot.errors import HealbotError
from healbot.repo.tree import working_tree
from healbot.settings import Settings


def contract(rule_id):
    return f"- {{id: {rule_id}, scope: src, pattern_forbidden: eval}}\n"


def load(repo, *places):
    return load_contracts(working_tree(repo.root), Settings(contracts=places))


def ids(contracts):
    return [rule.id for rule in contracts.rules]


def test_where_contracts_are_looked_for(repo):
    repo.write({".specflow/contracts/a.yml": contract("A"), "docs/contracts/api.md": "", ".gitignore": ".specflow"})
    assert ids(load(repo)) == ["A"]
    repo.write({"docs/contracts/b.yml": contract("B")})
    assert ids(load(repo)) == ["B"]
    repo.write({".specflow/config.json": '\ufeff{"contractsDir": "./my rules/"}\r\n', "my rules/c.yml": contract("C")})
    assert load(repo).files == ("my rules/c.yml",)
    assert ids(load(repo, "docs/contracts/b.yml", ".specflow/contracts", "docs")) == ["B", "A"]


def test_subfolders_and_any_case_of_extension(repo):
    files = {"A.YML": contract("A"), "deep/b.Yaml": contract("B"), "c.txt": contract("C"), "._A.YML": b"\0\5"}
    repo.write({f"docs/contracts/{name}": content for name, content in files.items()})
    assert (ids(load(repo)), load(repo).warnings) == (["A", "B"], ())


def test_a_bad_file_stops_no_other(repo):
    repo.write({"docs/contracts/a.yml": b"a: 1\nb: caf\xe9\n", "docs/contracts/b.yml": contract("B")})
    contracts = load(repo)
    assert (ids(contracts), contracts.files) == (["B"], ("docs/contracts/a.yml", "docs/contracts/b.yml"))
    assert contracts.warnings[0].startswith("docs/contracts/a.yml:2: not valid YAML")


def test_only_the_setting_leads_outside_the_repository(repo, tmp_path):
    outside = tmp_path / "shared/a.yml"
    outside.parent.mkdir()
    outside.write_text(contract("OUT"))
    repo.write({"rules/b.yml": contract("IN"), "docs/contracts/.keep": ""})
    (repo.root / "docs/contracts/a.yml").symlink_to(outside)
    (repo.root / "docs/contracts/b.yml").symlink_to("../../rules/b.yml")
    assert ids(load(repo)) == ["IN"]
    assert "outside the repository" in load(repo).warnings[0]
    assert load(repo, str(outside.parent)).files == (str(outside),)
    repo.write({".specflow/config.json": '{"contractsDir": "../shared"}'})
    with pytest.raises(HealbotError, match="outside the repository"):
        load(repo)


@pytest.mark.parametrize(
    ("files", "places", "message"),
    [
        ({}, (), "no usable rule in docs/contracts or .specflow/contracts"),
        ({"docs/contracts/a.yml": "a: ["}, (), "a.yml:2: not valid YAML"),
        ({"docs/contracts/a.yml": "- {id: A, scope: src, pattern_forbidden: /(/}"}, (), "a.yml:1: A: not a valid"),
        ({"docs/contracts/a.yml": "- {id: A, pattern_forbidden: eval}"}, (), "no scope"),
        ({"docs/contracts/a.yml": "- {id: A, title: Be kind}"}, (), "No rule there has a scope and a pattern"),
        ({"a.yml": contract("A")}, ("a.yml", "typo"), "typo: it does not exist"),
        ({".specflow/config.json": '{"contractsDir": "typo"}'}, (), "Correct contractsDir"),
        ({".specflow/config.json": '{"contractsDir": 1}'}, (), "config.json is not valid"),
        ({".specflow/config.json": "{"}, (), "config.json is not valid"),
    ],
)
def test_having_nothing_to_check_is_an_error(repo, files, places, message):
    repo.write(files)
    with pytest.raises(HealbotError, match=message):
        load(repo, *places)
