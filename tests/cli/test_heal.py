import json

import pytest

from tests.support.patterns import store_text, stored
from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINTED, MENDED, NO_LOG, STORE

SECRET = "not-a-real-value-1"


def test_a_fix_and_an_escalation_are_reported(repo):
    repo.rules(BUFFER, forbid(r"/eval\(/", "SEC-004", message="No eval"))
    repo.write({"src/a.ts": BROKEN, "src/b.ts": "eval(x)\n", STORE: store_text(stored())})
    done = repo.healbot("heal", cwd="src")
    assert done.returncode == 1
    for line in (
        "HEAL-LOOP: FIX APPLIED SUCCESSFULLY\n  Rule: NODE-001",
        "  Attempts: 1/3\n",
        "  Pattern: fix-node-001-buffer-from (gold, 0.90 -> 0.95, promoted to platinum)\n",
        "HEAL-LOOP: ESCALATION REQUIRED\n  Rule: SEC-004",
        "Gold means trusted enough to apply",
        "HEAL-LOOP: 1 fixed, 0 suggested, 1 escalated, 0 skipped.\n",
    ):
        assert line in done.stdout


def test_a_dry_run_shows_a_diff_that_applies_and_writes_nothing(repo):
    repo.rules(HINTED)
    repo.commit({"src/a.ts": BROKEN.strip()})
    done = repo.healbot("heal", "--dry-run", "--format", "json", "--report", "-", stdin="FAIL NODE-001\n")
    assert (done.returncode, repo.git("status", "--porcelain")) == (0, "")
    assert "HEAL-LOOP: 1 fixable" in done.stderr
    assert "applied" not in done.stderr.lower()
    repo.write({"../fix.patch": json.loads(done.stdout)["results"][0]["diff"]})
    repo.git("apply", "../fix.patch")
    assert repo.read("src/a.ts") == MENDED.strip()


def test_a_secret_is_neither_printed_nor_stored(repo):
    hint = {"strategy": "replace_with", "find": f"'{SECRET}'", "replace": "process.env.LOGIN"}
    repo.rules(forbid(r"/login\('[^']+'\)/", "SEC-001", message="No credentials in code", auto_fix=hint), NO_LOG)
    repo.write({"src/a.ts": f"login('{SECRET}')\n", "src/b.ts": f'console.log(1)\nlogin("{SECRET}")\n'})
    done = repo.healbot("heal", "--format", "json", "--test-command", "cat src/a.ts; grep -q LOGIN src/a.ts")
    stored_text = "".join(path.read_text() for path in (repo.root / ".specflow").rglob("*.json*"))
    assert repo.read("src/a.ts") == "login(process.env.LOGIN)\n"
    assert SECRET not in done.stdout + done.stderr + stored_text
    assert "rotate" in done.stderr


def test_a_damaged_store_is_kept_and_healing_goes_on(repo):
    repo.rules(HINTED)
    repo.write({"src/a.ts": BROKEN, STORE: "{<<<<"})
    done = repo.healbot("heal")
    assert (done.returncode, repo.read(STORE), repo.read("src/a.ts")) == (0, "{<<<<", MENDED)
    assert done.stderr.count(STORE) == 1


@pytest.mark.parametrize(
    ("files", "args", "said"),
    [
        ({}, ["--report", "out/tests.log"], "out/tests.log"),
        ({}, ["--max-iterations", "many"], "max-iterations"),
        ({}, ["--contracts", "rules"], "rules"),
        ({".specflow/healbot.yml": "colour: red"}, [], "unknown setting colour"),
        ({"docs/contracts/feature.yml": None}, [], "docs/contracts"),
    ],
)
def test_bad_input_gives_one_message_and_writes_nothing(repo, files, args, said):
    repo.rules(HINTED)
    repo.commit({"src/a.ts": BROKEN, **files})
    done = repo.healbot("heal", *args)
    assert (done.returncode, done.stdout, repo.git("status", "--porcelain")) == (2, "", "")
    assert said in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_paths_and_rules_narrow_the_heal(repo):
    both = BROKEN + "console.log(1)\n"
    repo.rules(HINTED, NO_LOG)
    repo.write({"src/cart/a.ts": both, "src/user/b.ts": both})
    assert repo.healbot("heal", "--rule", "NODE-001", "cart", cwd="src").returncode == 0
    assert (repo.read("src/cart/a.ts"), repo.read("src/user/b.ts")) == (MENDED + "console.log(1)\n", both)
    misspelt = repo.healbot("heal", "--rule", "NODE-01")
    assert (misspelt.returncode, "Did you mean NODE-001?" in misspelt.stderr) == (2, True)
