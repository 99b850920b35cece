import json

import pytest

from healbot.commands.lint import lint_contracts
from healbot.errors import HealbotError
from healbot.repo.tree import working_tree
from healbot.settings import Settings

FILE = "docs/contracts/a.yml"
SOUND = """\
rules:
  non_negotiable:
    - id: NODE-001
      scope: ["src/**/*.js"]
      behavior:
        forbidden_patterns:
          - pattern: /new Buffer\\(/
        example_violation: const a = new Buffer('a')
        example_compliant: const a = Buffer.from('a')
      auto_fix: {strategy: replace_with, find: new Buffer, replace: Buffer.from}
"""
MISTAKES = {
    "yaml": (("scope: [", "scope: *.js ["), "invalid", 4),
    "regex": (("Buffer\\(/", "Buffer(/"), "invalid", 7),
    "scope": (("src/**", "lib/**"), "empty_scope", 4),
    "harmless violation": (("violation: const a = new ", "violation: const a = "), "example", 8),
    "guilty compliant": (("= Buffer.from", "= new Buffer"), "example", 9),
    "key": (("auto_fix", "autofx"), "misspelt_key", 10),
    "inner key": (("forbidden_", "forbiden_"), "misspelt_key", 6),
    "strategy": (("replace_with", "swap"), "malformed_hint", 10),
    "hint that misses": (("find: new Buffer", "find: new Blob"), "ineffective_hint", 10),
    "hint that breaks syntax": (("replace: Buffer.from", "replace: 'Buffer.from('"), "ineffective_hint", 10),
    "id": (("from}\n", "from}\n    - {id: NODE-001, scope: [src], forbidden_patterns: [x]}\n"), "repeated_id", 11),
}


def lint(repo, contract, **settings):
    repo.write({FILE: contract, "src/a.js": ""})
    return lint_contracts(working_tree(repo.root), Settings(**settings)).findings


@pytest.mark.parametrize("saved", [str, lambda text: "\ufeff" + text.replace("\n", "\r\n")], ids=["clean", "windows"])
@pytest.mark.parametrize("name", MISTAKES)
def test_each_mistake_is_one_finding_with_its_line_and_a_remedy(repo, name, saved):
    change, check, line = MISTAKES[name]
    (finding,) = lint(repo, saved(SOUND.replace(*change)))
    assert (finding.file, finding.line, finding.check) == (FILE, line, check)
    assert len(finding.remedy.split()) > 2
    assert finding.remedy not in finding.message


def test_a_compliant_example_needs_a_required_pattern(repo):
    rule = "invariants:\n- id: A-1\n  scope: [src]\n  required_patterns: [/guard/]\n  example_compliant: {}\n"
    assert lint(repo, rule.format("guard()")) == ()
    assert [(each.check, each.line) for each in lint(repo, rule.format("open()"))] == [("example", 5)]


def test_a_regex_that_never_ends_is_stopped(repo):
    rule = f"invariants:\n- id: A-1\n  scope: [src]\n  forbidden_patterns: [/(a+)+$/]\n  example_violation: {'a' * 50}!"
    assert [each.check for each in lint(repo, rule, discovery_timeout=0.3)] == ["slow_regex"]


def test_the_command_writes_nothing_and_its_status_tells(repo):
    assert repo.healbot("lint").returncode == 2
    repo.commit({FILE: SOUND, "src/a.js": "new Buffer(1)\n"})
    done = repo.healbot("lint")
    assert (done.returncode, done.stdout) == (0, "No findings in 1 contract file with 1 rule.\n")
    repo.commit({"src/a.js": None})
    done = repo.healbot("lint", "--format", "json")
    (finding,) = json.loads(done.stdout)["findings"]
    assert (done.returncode, finding["check"], finding["rule_id"]) == (1, "empty_scope", "NODE-001")
    assert repo.git("status", "--porcelain") == ""


def test_an_id_is_repeated_even_if_one_of_its_regexes_is_invalid(repo):
    repo.write({"docs/contracts/b.yml": SOUND.replace("Buffer\\(/", "Buffer(/")})
    assert {finding.check for finding in lint(repo, SOUND)} == {"invalid", "repeated_id"}


def test_contracts_that_check_nothing_are_not_called_clean(repo):
    with pytest.raises(HealbotError, match=r"no usable rule in docs/contracts\. "):
        lint(repo, "- {id: A-1, title: Be kind}")


def test_structural_rules_are_held_to_their_examples_and_their_keys(repo):
    def rule(rule_id, pattern, **keys):
        return {"id": rule_id, "scope": ["src/**"], "forbidden_patterns": [pattern], **keys}

    wrap = {"match": "errors.New(fmt.Sprintf($$$A))"}
    repo.write({"src/a.go": "package a\n"})
    repo.rules(
        rule("SOUND", wrap, example_violation="errors.New(fmt.Sprintf(a))", example_compliant="// errors.New(a)"),
        rule("MISSES", wrap, example_violation="errors.New(a)"),
        rule("UNBOUND", wrap, auto_fix={"rewrite": "fmt.Errorf($$$B)"}),
        rule("BROKEN", {"match": {"kind": "call"}}),
        rule("MISSPELT", {"match": "f($A)", "constraint": {"A": {"regex": "a"}}}),
        rule("MISPLACED", {"match": "f($A)"}, unless="f(1)"),
    )
    findings = lint_contracts(working_tree(repo.root), Settings()).findings
    assert [(finding.rule_id, finding.check) for finding in findings] == [
        ("MISSES", "example"),
        ("UNBOUND", "malformed_hint"),
        ("BROKEN", "invalid"),
        ("MISSPELT", "misspelt_key"),
        ("MISPLACED", "misspelt_key"),
    ]
