import json
from pathlib import Path

import pytest

from tests.support.patterns import store_text, stored
from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINT, HINTED, MENDED, NO_LOG, STORE, outcomes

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


@pytest.mark.parametrize(
    ("command", "quoted"), [("echo 'fatal: no such repository'; false", "no such"), ("false", "nothing")]
)
def test_a_test_that_fails_for_a_cause_of_its_own_is_quoted_and_scores_nothing(heal, repo, command, quoted):
    run = heal([BUFFER], {"src/a.ts": BROKEN, STORE: store_text(stored())}, test_command=command)
    assert outcomes(run) == [("src/a.ts", "escalated", "needs_review")]
    assert quoted in run.results[0].rca
    assert (run.pattern_changes, repo.read("src/a.ts")) == ((), BROKEN)


def test_a_test_that_named_the_file_until_the_edit_broke_it_has_answered(heal):
    run = heal([BUFFER], {"src/a.ts": BROKEN, STORE: store_text(stored())}, test_command="grep -l new src/a.ts; false")
    assert [change.success for change in run.pattern_changes] == [False]


# The edit of b.ts needs review, since it drops a call.
HALVES = {"src/a.ts": "console.log(1)\ngo()\n", "src/b.ts": "console.log(save())\ngo()\n"}
IN_STEP = "test $(grep -c console src/a.ts) = $(grep -c console src/b.ts)"


@pytest.mark.parametrize("setting", [{"verify_command": IN_STEP}, {"test_command": "! grep -rq console src"}])
def test_a_fix_that_passes_only_beside_a_suggestion_is_suggested_with_it(heal, repo, setting):
    run = heal([NO_LOG], HALVES, **setting)
    assert ([result.outcome for result in run.results], run.changes) == (["suggested"] * 2, ())
    assert [each.code for each in run.results[0].diagnostics] == ["moves-together"]
    assert [result.outcome for result in heal(apply_suggestions=True, **setting).results] == ["fixed"] * 2


def test_a_suggestion_is_proven_on_top_of_what_is_applied(heal, repo):
    run = heal([NO_LOG], HALVES, verify_command="grep -rq console src")
    assert [result.outcome for result in run.results] == ["fixed", "escalated"]


def test_a_bad_fix_does_not_sink_a_suggestion(heal):
    run = heal([NO_LOG], HALVES, verify_command="grep -q console src/a.ts")
    assert [result.outcome for result in run.results] == ["escalated", "suggested"]


def test_what_stands_after_a_withdrawal_is_tested_again_by_itself(heal):
    crashes_alone = "if grep -q from src/a.ts && grep -q new src/b.ts; then echo Crash; else echo src/b.ts; fi; false"
    run = heal([HINTED], TWO, test_command=crashes_alone)
    assert ([result.outcome for result in run.results], run.changes) == (["escalated"] * 2, ())


def test_a_list_of_files_too_long_for_one_command_line_is_split(heal, repo):
    folder = "src/" + "/".join(["long" * 60] * 12)
    files = {f"{folder}/{number}.txt": "new Buffer(\n" for number in range(50)}
    command = "printf '%s\\n' {files} >> ../listed; ! grep -l new {files}"
    run = heal([forbid("/new Buffer/", auto_fix=HINT)], files, test_command=command)
    assert {result.outcome for result in run.results} == {"fixed"}
    assert sorted(repo.read("../listed").split()) == sorted([*files, *files])
