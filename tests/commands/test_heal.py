"""What `healbot heal` does to a working tree that someone is using.

Each test command plays the person too, so that a save or a signal comes at a known moment.
"""

import json
import shlex
import signal
import subprocess
import sys
import time

import pytest

from tests.support.repos import Repo, forbid
from tests.support.rules import AUTH, BROKEN, GUARDED_ROUTE, HINTED, MENDED, OPEN_ROUTE
from tests.test_process import is_running

HEALBOT = shlex.join([sys.executable, "-m", "healbot"])
PASSES = "! grep -q 'new Buffer' {files}"
IN_TRIAL = "grep -q from src/a.ts"
NOTE = "// my own line\n"
ISSUES = ".specflow/monitor/monitor_issues.json"


@pytest.fixture
def repo(repo):
    repo.rules(HINTED)
    repo.commit({"src/a.ts": BROKEN, "src/b.ts": BROKEN})
    return repo


def once(moment, action):
    """A test command that also does something, the first time that a condition holds."""
    return f"if test ! -e ../done && {moment}; then touch ../done; {action}; fi; {PASSES}"


def heal(repo, command, *more):
    return repo.healbot("heal", "--format", "json", "--test-command", command, *more)


def outcomes(done):
    return {result["file"]: result["outcome"] for result in json.loads(done.stdout)["results"]}


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def start(repo, *args):
    command = [sys.executable, "-m", "healbot", *args]
    return subprocess.Popen(command, cwd=repo.root, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)


def in_trial(repo):
    """A heal whose test has the edit in place, and fails once the file `go` exists. Also gives that test's id."""
    pid = repo.root.parent / "pid"
    wait = "echo $$ > ../pid; for i in $(seq 600); do test -e ../go && break; sleep 0.1; done"
    child = start(repo, "heal", "--test-command", f"if {IN_TRIAL}; then {wait}; fi; echo NODE-001 src/a.ts; false")
    until(lambda: pid.exists() and pid.read_text())
    assert repo.read("src/a.ts") == MENDED
    return child, int(pid.read_text())


@pytest.mark.parametrize(
    ("moment", "save", "saved"),
    [
        ("true", "cat ../note >> src/a.ts", BROKEN + NOTE),
        (IN_TRIAL, "cat ../buffer ../note > src/a.ts", BROKEN + NOTE),
        (IN_TRIAL, "cat ../buffer ../note > src/a.new; mv src/a.new src/a.ts", BROKEN + NOTE),
        (IN_TRIAL, "cat ../note >> src/a.ts", MENDED + NOTE),
    ],
    ids=["before the edit", "in place", "by rename", "on top of the edit"],
)
def test_a_save_during_the_test_survives_and_the_other_file_is_fixed(repo, moment, save, saved):
    repo.write({"../note": NOTE, "../buffer": BROKEN})
    done = heal(repo, once(moment, save))

    assert (repo.read("src/a.ts"), repo.read("src/b.ts")) == (saved, MENDED)
    assert (done.returncode, outcomes(done)) == (1, {"src/a.ts": "escalated", "src/b.ts": "fixed"})
    assert "src/a.ts changed while healbot was running" in done.stderr
    assert ("may hold that unproven edit" in done.stderr) == (moment == IN_TRIAL)
    (copy,) = (repo.root / ".git/healbot-originals").iterdir()
    assert (copy.read_text(), str(copy) in done.stderr) == (BROKEN, True)


@pytest.mark.parametrize("command", ["", PASSES], ids=["before the final write", "before the first trial"])
def test_a_save_while_no_test_runs_survives(repo, command):
    # The second rule's proposer runs after the first rule's edits were made.
    repo.rules(HINTED | {"scope": ["src/b.ts"]}, forbid("/eval/", "SEC-1"), HINTED | {"id": "Z", "scope": ["src/a.ts"]})
    repo.write({"src/c.ts": "eval(x)\n"})
    path = "src/a.ts" if command else "src/b.ts"
    save = f"cd {repo.root}; test -e ../done || printf '{NOTE}' >> {path}; touch ../done"
    done = heal(repo, command, "--propose-command", save)

    assert (repo.read(path), outcomes(done)[path]) == (BROKEN + NOTE, "escalated")
    assert list(outcomes(done).values()).count("fixed") == 1


def test_a_fix_that_was_proven_only_beside_the_changed_file_is_not_applied(repo):
    repo.write({"../note": NOTE})
    needs_both = f"{IN_TRIAL} && {PASSES} && cp ../note src/a.ts || {{ echo NODE-001 src/b.ts; false; }}"
    done = heal(repo, needs_both)
    assert (repo.read("src/a.ts"), repo.read("src/b.ts"), done.returncode) == (NOTE, BROKEN, 1)


@pytest.mark.parametrize(
    ("moment", "switch", "theirs"),
    [("true", "git checkout -q other", NOTE), (IN_TRIAL, "git checkout -qf other", MENDED)],
    ids=["before the edit", "to a branch that has the same edit"],
)
def test_a_branch_switch_stops_the_heal_and_leaves_that_branch_as_it_is(repo, moment, switch, theirs):
    repo.git("checkout", "-qb", "other")
    repo.commit({"src/a.ts": theirs})
    repo.git("checkout", "-q", "main")
    done = heal(repo, once(moment, switch))

    assert (done.returncode, repo.git("status", "--porcelain"), repo.read("src/a.ts")) == (2, "", theirs)
    assert "The branch or its commit changed" in done.stderr


def test_a_limit_on_file_size_cuts_nothing_short(repo):
    large = BROKEN + NOTE * 2000
    repo.write({"src/a.ts": large})
    line = f"ulimit -f 16; {HEALBOT} heal --test-command {shlex.quote(PASSES)}"
    done = subprocess.run(["bash", "-c", line], cwd=repo.root, capture_output=True, text=True, check=False)

    assert (done.returncode, repo.read("src/a.ts") == large, repo.read("src/b.ts")) == (1, True, MENDED)
    assert "src/a.ts cannot be written (File too large)" in done.stdout


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGQUIT])
def test_a_signal_ends_the_test_and_puts_the_file_back(repo, number):
    child, test = in_trial(repo)
    child.send_signal(number)
    child.communicate()
    assert (child.returncode, repo.read("src/a.ts"), is_running(test)) == (128 + number, BROKEN, False)


@pytest.mark.parametrize("next_command", ["check", "monitor"])
def test_after_a_kill_the_test_ends_and_the_next_command_puts_back_what_nobody_changed(repo, next_command):
    repo.write({"src/a.ts": NOTE + BROKEN})  # not committed, so git could not bring it back
    pid = repo.root.parent / "pid"
    kill = f"if {IN_TRIAL}; then echo $$ > ../pid; kill -9 $PPID; sleep 100; fi; false"
    assert heal(repo, kill).returncode == -signal.SIGKILL
    repo.write({"src/b.ts": MENDED + NOTE})

    done = repo.healbot(next_command)

    assert (repo.read("src/a.ts"), repo.read("src/b.ts")) == (NOTE + BROKEN, MENDED + NOTE)
    assert "has put back src/a.ts." in done.stderr
    assert "src/b.ts changed" in done.stderr
    until(lambda: not is_running(int(pid.read_text())))


@pytest.mark.parametrize(("second", "status", "left"), [("heal", 0, MENDED), ("check", 1, BROKEN)])
def test_a_second_command_waits_and_never_sees_the_trial_edit(repo, second, status, left):
    first, _ = in_trial(repo)
    other = start(repo, second)
    said = other.stderr.readline()  # its first words, or nothing if it has ended
    repo.write({"../go": ""})
    first.communicate()
    shown = other.communicate()[0]

    assert "Waiting for it to end" in said
    assert "src/a.ts" in shown
    assert (other.returncode, repo.read("src/a.ts")) == (status, left)


def test_a_test_command_may_be_healbot_check_even_with_a_bare_environment(repo):
    bare = "env -u HEALBOT_PARENT_PIDS" if sys.platform == "linux" else ""
    done = heal(repo, f"{bare} {HEALBOT} check", "--test-timeout", "30")
    assert (done.returncode, repo.read("src/a.ts")) == (0, MENDED)
    assert "proves nothing" not in done.stderr


def test_each_linked_worktree_has_its_own_lock_and_record(repo):
    repo.git("worktree", "add", "-q", "../linked")
    linked = Repo.__new__(Repo)
    linked.root = repo.root.parent / "linked"
    child, _ = in_trial(linked)

    assert repo.healbot("heal").returncode == 0
    child.kill()
    child.communicate()
    assert (linked.healbot("check").returncode, linked.read("src/a.ts")) == (1, BROKEN)
    assert repo.read("src/a.ts") == MENDED


def test_a_read_only_file_stops_no_other_fix(repo):
    (repo.root / "src/a.ts").chmod(0o444)
    done = heal(repo, PASSES)

    assert (done.returncode, repo.read("src/a.ts"), repo.read("src/b.ts")) == (1, BROKEN, MENDED)
    assert "src/a.ts is read-only" in done.stderr


def sparse(repo, *folders):
    repo.git("sparse-checkout", "set", "docs", *folders)


def test_an_issue_outside_a_sparse_checkout_stays_open(repo):
    repo.rules(forbid("/eval/"))
    repo.commit({"src/far/c.ts": "eval(x)\n"})
    repo.healbot("heal")
    repo.commit()
    sparse(repo, ".specflow", "src/near")
    done = repo.healbot("heal")

    assert [issue["resolved_at"] for issue in repo.json(ISSUES)["issues"]] == [None]
    assert "leaves out 1 file(s) in scope, such as src/far/c.ts" in done.stderr


def test_a_required_pattern_outside_a_sparse_checkout_is_not_added_again(repo):
    repo.rules(AUTH | {"scope": ["src/*/route.ts"]})
    repo.commit({"src/far/route.ts": GUARDED_ROUTE, "src/near/route.ts": OPEN_ROUTE})
    sparse(repo, "src/near")
    assert (repo.healbot("heal").returncode, repo.read("src/near/route.ts")) == (0, OPEN_ROUTE)


def test_uses_that_must_move_together_stay_while_a_file_is_outside_a_sparse_checkout(repo):
    hint = {"strategy": "replace_with", "find": "localStorage", "replace": "chrome.storage.local"}
    repo.rules(forbid("/localStorage/", auto_fix=hint))
    repo.commit(dict.fromkeys(["src/near/a.ts", "src/far/a.ts"], "localStorage.clear()\n"))
    sparse(repo, "src/near")
    done = repo.healbot("heal")
    assert (done.returncode, repo.read("src/near/a.ts")) == (1, "localStorage.clear()\n")
    assert "src/far/a.ts" in done.stdout


def test_settings_and_state_outside_a_sparse_checkout_are_obeyed_and_kept(repo):
    repo.write({".specflow/healbot.yml": "rules: {NODE-001: report}\n"})
    repo.healbot("heal")
    repo.commit()
    sparse(repo, "src")
    done = repo.healbot("heal")

    assert (done.returncode, repo.read("src/a.ts"), (repo.root / ISSUES).exists()) == (1, BROKEN, False)
    assert "State was not saved" in done.stderr


def test_settings_may_end_in_yaml_but_only_one_file_may_exist(repo):
    repo.write({".specflow/healbot.yaml": "rules: {NODE-001: report}\n"})
    assert (repo.healbot("heal").returncode, repo.read("src/a.ts")) == (1, BROKEN)
    assert repo.healbot("init").returncode == 0
    assert not (repo.root / ".specflow/healbot.yml").exists()

    repo.write({".specflow/healbot.yml": ""})
    done = repo.healbot("check")
    assert (done.returncode, "Both .specflow/healbot.yml and .specflow/healbot.yaml" in done.stderr) == (2, True)
