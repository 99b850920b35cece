import json
from pathlib import Path

import pytest

from tests.support.patterns import store_text, stored
from tests.support.rules import BROKEN, BUFFER, HINTED, MENDED, NO_LOG, STORE, outcomes

TWO = {"src/a.ts": BROKEN, "src/b.ts": BROKEN}
CONTRACT_TESTS = r"""
const { readFileSync, appendFileSync } = require('node:fs')
for (const [id, pattern] of [['NODE-001', /new Buffer\(/], ['OTHER-001', /export/]])
  test(id, () => {
    appendFileSync('../runs', `${id}\n`)
    if (pattern.test(readFileSync('src/a.ts', 'utf8'))) throw new Error(`${id} is broken in src/a.ts`)
  })
"""


def test_a_real_jest_test_goes_from_red_to_green_and_the_rest_of_the_suite_is_not_run(heal, repo):
    jest = Path(__file__).parents[1] / "node/node_modules/.bin/jest"
    files = {"src/a.ts": BROKEN, "contracts.test.js": CONTRACT_TESTS, "package.json": "{}"}
    (result,) = heal([HINTED], files, test_command=f"'{jest}' --no-watchman -t {{rule}}").results
    assert "test-command failed before the fix, and passes with it" in result.gates
    assert repo.read("src/a.ts") == MENDED
    assert repo.read("../runs") == "NODE-001\nNODE-001\n"


def test_a_file_that_was_escalated_does_not_sink_the_others(heal):
    files = {"src/a.ts": "console.log(1)\ngo()\n", "src/b.ts": "x = console.log(1)\n"}
    run = heal([NO_LOG], files, test_command="! grep -rl console.log src")
    assert [result.outcome for result in run.results] == ["fixed", "escalated"]


@pytest.mark.parametrize(
    ("said", "expected"),
    [
        ("CONTRACT VIOLATION: NODE-001 in src/b.ts", ["fixed", "escalated"]),
        ("CONTRACT VIOLATION: NODE-001", ["escalated", "escalated"]),
        ("Segmentation fault", ["escalated", "escalated"]),
        ("src/b.ts(1,1): error TS2304: Cannot find name.", ["escalated", "escalated"]),
    ],
)
def test_the_units_that_a_failing_test_names_fail_or_else_all(heal, said, expected):
    run = heal([HINTED], TWO, test_command=f"echo '{said}'; exit 1")
    assert [result.outcome for result in run.results] == expected


def test_a_test_that_passes_before_the_fix_proves_nothing(heal):
    run = heal([HINTED], {"src/a.ts": BROKEN}, test_command="true")
    assert run.results[0].outcome == "fixed"
    assert "proves nothing" in run.warnings[0]


def test_a_test_that_the_fix_turns_red_stops_it(heal):
    run = heal([HINTED], {"src/a.ts": BROKEN}, test_command="grep -q 'new Buffer' src/a.ts")
    assert run.results[0].outcome == "escalated"


@pytest.mark.parametrize(("command", "reason"), [("no-such-runner", "needs_review"), ("sleep 60", "timeout")])
def test_a_test_with_no_answer_applies_nothing_and_scores_nothing(heal, repo, command, reason):
    run = heal([BUFFER], {"src/a.ts": BROKEN, STORE: store_text(stored())}, test_command=command, test_timeout=1)
    assert outcomes(run) == [("src/a.ts", "escalated", reason)]
    assert (run.pattern_changes, repo.read("src/a.ts")) == ((), BROKEN)


def test_the_verify_command_must_pass_without_the_units_that_it_names(heal):
    blames_one = "! grep -l Buffer.from src/b.ts"
    assert [r.outcome for r in heal([HINTED], TWO, verify_command=blames_one).results] == ["fixed", "escalated"]
    hides_the_other = blames_one + " && ! grep -q Buffer.from src/a.ts"
    assert [r.outcome for r in heal([HINTED], TWO, verify_command=hides_the_other).results] == ["escalated"] * 2


def test_a_dry_run_runs_no_command_and_says_so(heal, repo):
    run = heal([HINTED], {"src/a.ts": BROKEN}, test_command="touch ran", dry_run=True)
    assert "dry run" in run.warnings[0]
    assert sorted(path.name for path in repo.root.iterdir()) == [".git", "docs", "src"]


def test_no_token_reaches_the_command(repo):
    repo.rules(HINTED)
    repo.write({"src/a.ts": BROKEN})
    env = {
        "GITHUB_TOKEN": "not-a-real-token",
        "INPUT_GITHUB-TOKEN": "another-made-up-one",
        "COPY": "x not-a-real-token",
    }
    done = repo.healbot("heal", "--format", "json", "--test-command", "env > ../env; grep -q from src/a.ts", env=env)
    assert json.loads(done.stdout)["results"][0]["outcome"] == "fixed"
    assert not any(value in repo.read("../env") for value in env.values())
