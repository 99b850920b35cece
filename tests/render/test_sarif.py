import json

from healbot.commands.check import check_tree
from healbot.render.check import sarif
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from tests.support.repos import forbid


def run_of(repo, code):
    repo.write({"src/a.js": code})
    [run] = json.loads(sarif.render(check_tree(working_tree(repo.root), Settings())))["runs"]
    return run


def fingerprints(repo, code):
    return [result["partialFingerprints"]["primaryLocationLineHash"] for result in run_of(repo, code)["results"]]


def test_each_result_has_its_own_fingerprint_which_survives_a_new_violation_above(repo):
    repo.rules(forbid(r"/eval\(/"))
    old = fingerprints(repo, "eval(a);\neval(b);\neval(b);\n")
    assert len(set(old)) == 3
    assert fingerprints(repo, "eval(c);\r\n  eval(a);\r\n  eval(b);\r\n  eval(b);\r\n")[1:] == old


def test_a_fingerprint_tells_nothing_about_a_secret(repo):
    repo.rules(forbid(r"/password = '\w+'/", message="Hardcoded secret"))
    assert fingerprints(repo, "password = 'hunter2abcA';\n") == fingerprints(repo, "password = 'hunter2xyzB';\n")


def test_past_the_cap_the_noisiest_rule_is_cut_and_the_log_says_so(repo, monkeypatch):
    monkeypatch.setattr(sarif, "MOST_RESULTS", 3)
    repo.rules(forbid("/noisy/", "A-1"), forbid("/rare/", "B-1"))
    run = run_of(repo, "noisy();\n" * 4 + "rare();\n")
    assert [result["ruleId"] for result in run["results"]] == ["A-1", "A-1", "B-1"]
    [notification] = run["invocations"][0]["toolExecutionNotifications"]
    assert "3 of the 5 violations" in notification["message"]["text"]
