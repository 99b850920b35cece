import json

import pytest
import yaml

from tests.support.repos import Repo, forbid

STORE = ".specflow/fix-patterns.json"
RULE = forbid(r"/assert\.equal\(/", "TEST-010")


@pytest.fixture
def project(repo):
    repo.rules(RULE)
    repo.commit({f"src/{number}.ts": f"assert.equal(a, {number})\n" for number in range(5)})
    return repo


def fix(repo, number, message="Fix"):
    return repo.commit({f"src/{number}.ts": f"expect(a).toBe({number})\n"}, message)


def learn(repo, *arguments):
    done = repo.healbot("learn", "--format", "json", *arguments)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def state_of(repo):
    return {path: path.read_bytes() for path in (repo.root / ".specflow").rglob("*") if path.is_file()}


def test_it_prints_what_it_learnt_and_a_second_run_changes_nothing(project):
    fix(project, 0)
    fix(project, 1)
    text = project.healbot("learn").stdout
    assert "new pattern fix-test-010-expect-tobe, silver 0.55, reproduces 2 of 2 past fixes; suggested" in text
    assert "- assert.equal(a, 0)\n    + expect(a).toBe(0)" in text
    saved = state_of(project)
    assert "Read 3 commits and found no new fix. Patterns: no change." in project.healbot("learn").stdout
    assert state_of(project) == saved
    fix(project, 2)
    assert [(p["status"], p["confidence"]) for p in learn(project)["patterns"]] == [("updated", 0.6)]


def test_since_dry_run_and_a_deleted_store(project):
    first = fix(project, 0)
    fix(project, 1)
    assert learn(project, "--dry-run")["fixes"] == 2
    assert state_of(project) == {}
    assert learn(project, "--since", first)["commits"] == 1
    assert learn(project)["patterns"][0]["success_count"] == 2
    project.write({STORE: None})
    assert learn(project)["patterns"][0]["success_count"] == 2


def test_what_cannot_teach_is_skipped_with_its_cause(project):
    project.commit({"src/big.ts": "f()\n" * 300_000, "src/bin.ts": b"\0a"})
    fix(project, 0, "fix(TEST-010): use expect\n\nHealbot-Task: heal-1")
    project.git("checkout", "-qb", "side")
    project.commit({"src/1.ts": None, "src/2.ts": None, "src/moved.ts": "expect(a).toBe(2)\n"})
    project.git("checkout", "-q", "main")
    project.commit({"src/big.ts": "g()\n" * 300_000, "src/bin.ts": b"\0b"})
    project.git("merge", "-q", "--no-edit", "side")
    result = learn(project)
    assert result["patterns"] == []
    assert {(each["what"], each["cause"]) for each in result["skipped"]} == {
        ("commit", "made by healbot"),
        ("commit", "merging others"),
        ("file", "over 1 MB"),
        ("file", "binary or not UTF-8"),
    }


def test_a_shallow_clone_says_so_and_its_boundary_teaches_nothing(project, tmp_path):
    fix(project, 0)
    project.commit({"src/a b é.ts": "\ufeffassert.equal(b, c)\r\n"})
    project.commit({"src/a b é.ts": "\ufeffexpect(b).toBe(c)\r\n"})
    project.git("clone", "-q", "--depth=2", f"file://{project.root}", str(tmp_path / "shallow"))
    result = learn(Repo(tmp_path / "shallow"))
    assert [pattern["example"]["file"] for pattern in result["patterns"]] == ["src/a b é.ts"]
    assert result["fixes"] == 1
    assert "git fetch --unshallow" in result["warnings"][0]


def test_bad_input_names_the_remedy_and_loses_nothing(project):
    done = project.healbot("learn", "--since", "--nowhere")
    assert (done.returncode, "--nowhere is not a commit" in done.stderr) == (2, True)
    project.write({STORE: "{"})
    done = project.healbot("learn")
    assert (done.returncode, "Mend or delete it" in done.stderr, project.read(STORE)) == (2, True, "{")


def test_a_repository_without_commits_has_nothing_to_learn(repo):
    repo.rules(RULE)
    assert learn(repo)["commits"] == 0


def test_a_printed_hint_can_be_pasted_into_its_contract(project):
    fix(project, 0)
    learn(project)
    assert "fix-test-010-expect-tobe  TEST-010  silver  0.50" in project.healbot("patterns").stdout
    hints = project.healbot("patterns", "--hints").stdout
    assert "reproduces 1 of 1 past fix" in hints
    project.rules(RULE | yaml.safe_load(hints))
    assert project.healbot("heal").returncode == 0
    assert project.read("src/4.ts") == "expect(a).toBe(4)\n"


def test_a_rules_own_examples_give_a_hint_that_is_never_applied(project):
    examples = {"example_violation": "assert.equal(x, y)", "example_compliant": "expect(x).toBe(y)"}
    project.rules(RULE | {"behavior": RULE["behavior"] | examples})
    (hint,) = json.loads(project.healbot("patterns", "--hints", "--format", "json").stdout)["hints"]
    assert (hint["pattern_id"], hint["auto_fix"]["rewrite"]) == (None, "expect($A).toBe($B)")
    done = project.healbot("heal", "--apply-suggestions")
    assert "expect($A).toBe($B)" in done.stdout
    assert project.read("src/4.ts") == "assert.equal(a, 4)\n"


def test_a_printed_hint_keeps_the_flags_that_its_pattern_took_from_the_rule(repo):
    rule = forbid("/oldname/i", "NAME-001")
    pattern = {
        "id": "fix-name",
        "contract_rule": "NAME-001",
        "violation_signature": "Any",
        "fix_strategy": "replace_with",
        "fix_template": {"find": "oldname", "replace_pattern": "newName"},
        "confidence": 0.4,
    }
    repo.rules(rule)
    repo.commit({STORE: json.dumps({"patterns": [pattern]}), "src/a.ts": "oldName()\n"})
    repo.rules(rule | yaml.safe_load(repo.healbot("patterns", "--hints").stdout))
    repo.healbot("heal")
    assert repo.read("src/a.ts") == "newName()\n"


def test_a_clone_that_has_only_the_store_counts_no_commit_again(repo, tmp_path):
    repo.rules(RULE)
    repo.commit({f"src/{number}.ts": f"assert.equal(a, {number})\n" for number in range(8)})
    for number in range(7):
        fix(repo, number)
    learn(repo)
    repo.git("add", STORE)
    repo.git("commit", "-qm", "Keep the patterns")
    repo.git("clone", "-q", str(repo.root), str(tmp_path / "fresh"))
    fresh = Repo(tmp_path / "fresh")
    assert learn(fresh)["fixes"] == 0
    assert state_of(fresh) == {fresh.root / STORE: repo.read(STORE).encode()}


def test_another_repository_suggests_an_exported_pattern_and_scores_it_itself(project, tmp_path):
    for number in range(4):
        fix(project, number)
    learn(project)
    assert project.healbot("patterns", "--export", "../team/store.json").returncode == 0
    export = (tmp_path / "team/store.json").read_text()
    assert "src/0.ts" not in export
    assert project.healbot("patterns", "--export", STORE).returncode == 2
    other = Repo(tmp_path / "other")
    other.rules(RULE)
    settings = "shared-patterns: [missing.json, ../team/store.json]\n"
    other.commit({"src/a.ts": "assert.equal(b, 1)\n", ".specflow/healbot.yml": settings})
    done = other.healbot("heal", "--format", "json")
    assert [result["outcome"] for result in json.loads(done.stdout)["results"]] == ["suggested"]
    assert "missing.json does not exist" in done.stdout + done.stderr
    other.healbot("heal", "--apply-suggestions")
    assert other.read("src/a.ts") == "expect(b).toBe(1)\n"
    assert [(each["confidence"], each["success_count"]) for each in other.json(STORE)["patterns"]] == [(0.55, 1)]
    assert (tmp_path / "team/store.json").read_text() == export
