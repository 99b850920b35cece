"""What people do between two heals of a working tree, and what the monitor makes of it."""

import json
import subprocess

import pytest

from healbot.commands.heal import heal_working_tree
from healbot.settings import Exemption, Settings
from tests.support.monitor import ISSUES, LOG, NOW
from tests.support.repos import forbid

EVAL = forbid("/eval\\(/", "SEC-001")
LOGGER = forbid("/console\\.log/", "LOG-001", auto_fix={"strategy": "replace_with", "replace": "console.info"})
DEBUGGER = forbid("/debugger/", "DEBUG-001", auto_fix={"strategy": "remove_pattern"})


def code(name, line="eval(input);"):
    return "".join(f"{each}\n" for each in (*(f"export const {name}{n} = {n};" for n in range(6)), line, f"{name}0;"))


class Project:
    def __init__(self, repo):
        self.git, self.write, self.commit, self.repo = repo.git, repo.write, repo.commit, repo
        repo.rules(EVAL, LOGGER, DEBUGGER)
        repo.commit({".gitignore": ".specflow/\n", "src/a.js": code("a", "")})

    def heal(self, **settings):
        """The open issues' ids by file."""
        heal_working_tree(self.repo.root, Settings(**settings), NOW)
        return {issue["condition"].split(":")[2]: issue["id"] for issue in self.repo.json(ISSUES)["issues"]}

    @property
    def resolved_by(self):
        lines = self.repo.read(LOG).splitlines() if (self.repo.root / LOG).exists() else []
        return ["healbot" if "heal_task_id" in json.loads(line) else "a person" for line in lines]


@pytest.fixture
def project(repo):
    return Project(repo)


@pytest.mark.parametrize("is_committed", [True, False])
def test_issues_move_with_their_files(project, is_committed):
    same = "eval(input);\n"
    project.commit({"src/x/one/i.js": same, "src/x/two/i.js": same, "src/c.js": code("c"), "src/d.js": code("d")})
    ids = project.heal()
    (project.repo.root / "src/x").rename(project.repo.root / "src/y")
    project.write({"src/c.js": None, "src/lib/e.js": "// Moved.\n" + code("c", "eval(other);").replace("\n", "\r\n")})
    project.write({"src/f.js": code("d"), "src/d.js": "export * from './f.js';\n"})
    if is_committed:
        project.commit()
    names = {"x/one/i": "y/one/i", "x/two/i": "y/two/i", "c": "lib/e", "d": "f"}
    assert project.heal() == {f"src/{new}.js": ids[f"src/{old}.js"] for old, new in names.items()}
    assert project.resolved_by == []


def test_a_deleted_file_is_resolved_and_an_unrelated_new_one_is_a_new_issue(project):
    project.commit({"src/b.js": code("b")})
    ids = project.heal()
    project.commit({"src/b.js": None, "src/c.js": code("c")})
    assert project.heal()["src/c.js"] != ids["src/b.js"]
    assert project.resolved_by == ["a person"]


def test_code_that_a_rule_no_longer_covers_was_not_fixed(project):
    project.commit({"src/b.js": code("b"), "src/c.js": code("c"), "src/d.js": code("d", "eval(trusted);")})
    project.heal()
    project.write({"src/b.js": None, "vendor/renamed.js": code("b")})
    project.repo.rules(forbid("/eval\\(input/", "SEC-001"))
    assert project.heal(ignore=(Exemption("SEC-001", "src/c.js"),)) == {}
    assert project.resolved_by == []


def test_issues_wait_for_their_branch_and_are_resolved_there(project):
    project.git("switch", "-qc", "feature")
    project.commit({"src/a.js": code("a"), "src/b.js": code("b")})
    ids = project.heal()
    project.git("switch", "-q", "main")
    assert (project.heal(), project.resolved_by) == ({}, [])
    project.git("switch", "-q", "feature")
    project.write({"src/a.js": code("a", "parse(input);")})
    assert (project.heal(), project.resolved_by) == ({"src/b.js": ids["src/b.js"]}, ["a person"])


def test_a_deleted_branch_takes_its_issues_with_it(project):
    project.git("switch", "-qc", "feature")
    project.write({"src/a.js": code("a"), "src/b.js": code("b")})
    project.heal()
    project.commit()
    project.git("switch", "-q", "main")
    project.git("branch", "-qD", "feature")
    assert (project.heal(), project.resolved_by) == ({}, [])
    assert not project.repo.json(ISSUES).get("parked")


def test_a_look_at_an_old_commit_resolves_nothing(project):
    project.commit({"src/a.js": code("a")})
    project.commit({"src/a.js": code("a", "parse(input);")})
    project.git("switch", "-q", "--detach", "HEAD^")
    assert project.heal()
    project.git("switch", "-q", "main")
    project.commit({"src/a.js": code("a", "parse(input, strict);")})
    assert (project.heal(), project.resolved_by) == ({}, [])


def test_a_fix_on_a_branch_counts_once_however_often_people_switch(project):
    project.commit({"src/a.js": code("a")})
    project.heal()
    project.git("switch", "-qc", "fix")
    project.commit({"src/a.js": code("a", "parse(input);")})
    assert (project.heal(), project.resolved_by) == ({}, ["a person"])
    project.git("switch", "-q", "main")
    assert project.heal()
    project.git("merge", "-q", "--squash", "fix")
    assert (project.heal(), project.resolved_by) == ({}, ["a person"])


@pytest.mark.parametrize("then", ["pop", "drop"])
def test_a_stash_resolves_nothing(project, then):
    project.write({"src/a.js": code("a"), "src/new.js": code("n")})
    ids = project.heal()
    project.git("stash", "-qu")
    assert project.heal() == {}
    project.git("stash", then, "-q")
    assert (project.heal(), project.resolved_by) == (ids if then == "pop" else {}, [])


def test_taking_an_uncommitted_line_out_is_a_fix_though_an_old_stash_touches_the_file(project):
    project.write({"src/a.js": code("a", "draft();")})
    project.git("stash", "-q")
    project.write({"src/a.js": code("a")})
    project.heal()
    project.write({"src/a.js": code("a", "")})
    assert (project.heal(), project.resolved_by) == ({}, ["a person"])


def test_a_rebase_resolves_only_what_it_fixes(project):
    project.git("switch", "-qc", "feature")
    project.commit({"notes": "ours"})
    project.commit({"src/b.js": code("b"), "src/c.js": code("c")})
    ids = project.heal()
    project.git("switch", "-q", "main")
    project.commit({"notes": "theirs"})
    with pytest.raises(subprocess.CalledProcessError):
        project.git("rebase", "main", "feature")
    assert project.heal() == {}
    project.git("rebase", "--skip")
    assert (project.heal(), project.resolved_by) == (ids, [])
    project.write({"src/b.js": code("b", "parse(input);")})
    project.git("commit", "-qa", "--amend", "--no-edit")
    assert (list(project.heal()), project.resolved_by) == (["src/c.js"], ["a person"])
    project.git("reset", "-q", "--hard", "HEAD^")
    assert (project.heal(), project.resolved_by) == ({}, ["a person"])


def test_fix_new_leaves_an_old_issue_open(project):
    project.commit({"src/a.js": code("a")})
    assert project.heal() == project.heal(fix="new") != {}


def test_a_fix_that_is_thrown_away_and_written_anew_is_a_persons(project):
    broken = {"src/a.js": code("a", "console.log(1);"), "src/b.js": code("b", "debugger;"), "src/c.js": "debugger;\n"}
    project.commit(broken)
    assert len(project.heal()) == 3
    project.git("restore", ".")
    project.write({"src/a.js": code("a", "report(1);"), "src/b.js": code("b", "pause();"), "src/c.js": None})
    assert (project.heal(), project.resolved_by) == ({}, ["a person"] * 3)


def test_a_fix_that_stays_is_healbots_though_it_is_formatted_moved_and_built_on(project):
    both = "console.log('a', 1);\ndebugger;"
    project.commit({"src/a.js": code("a", both), "src/b.js": "console.log(2);\n"})
    project.heal()
    formatted = code("a", 'console.info(\n  "a",\n  1,\n)') + "export const later = 1;\n"
    project.git("switch", "-qc", "fix")
    project.commit({"src/a.js": formatted, "src/b.js": None, "src/lib/b.js": project.repo.read("src/b.js")})
    project.heal()
    assert project.resolved_by == ["healbot"] * 3


def test_an_issue_of_release_1_0_moves_by_its_files_name(project):
    project.commit({"src/lib/b.js": code("b")})
    issue = {"id": "old", "condition": "local:SEC-001:src/b.js", "severity": "high", "priority": 1}
    project.write({ISSUES: json.dumps({"issues": [issue]})})
    assert (project.heal(), project.resolved_by) == ({"src/lib/b.js": "old"}, [])
