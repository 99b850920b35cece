import json

from tests.support.monitor import ISSUES, LOG
from tests.support.repos import forbid


def test_a_heal_is_credited_by_the_next_one_and_the_rest_stays_open(repo):
    repo.rules(forbid("/debugger/", auto_fix={"strategy": "remove_pattern"}), forbid("/eval/", "SEC-001"))
    repo.commit({"src/a.js": "go();\ndebugger;\n", "src/b.js": "eval(x);\n"})
    repo.healbot("heal")
    task_id = repo.json(ISSUES)["issues"][1]["heal_task_id"]
    repo.healbot("heal")
    assert repo.json(LOG)["heal_task_id"] == task_id

    shown = repo.healbot("monitor", "--html", "out/page.html", cwd="src")
    assert shown.returncode == 0
    assert "100% (1 of 1 resolved in 30 days)" in shown.stdout
    assert "Needs a person: SEC-001 src/b.js:1 (working tree" in shown.stdout
    assert "SEC-001: 1 escalated, 1 open" in shown.stdout
    assert "src/b.js" in repo.read("src/out/page.html")


def test_json_is_one_document_even_with_a_damaged_file(repo):
    repo.write({ISSUES: "{oops"})
    shown = repo.healbot("monitor", "--format", "json", "--html", "page.html")
    answer = json.loads(shown.stdout)
    assert (answer["issues"], answer["effectiveness"]["healed_share"]) == ([], None)
    assert answer["warnings"][0] in shown.stderr
    assert answer["effectiveness"]["unknown"] == ["issues"]
    assert repo.read(ISSUES) == "{oops"


def test_a_page_that_cannot_be_written_is_one_message(repo):
    repo.write({"file": ""})
    shown = repo.healbot("monitor", "--html", "file/page.html")
    assert (shown.returncode, len(shown.stderr.splitlines())) == (2, 1)
