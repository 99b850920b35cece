import pytest

from healbot.errors import HealbotError
from tests.support.rules import AUTH, BROKEN, GUARDED_ROUTE, HINTED, NO_LOG, OPEN_ROUTE, outcomes


def branch_from(repo, rule, files):
    repo.rules(rule)
    repo.commit(files)
    repo.git("switch", "-qc", "topic")


def test_only_the_new_line_of_a_file_is_fixed(heal, repo):
    branch_from(repo, NO_LOG, {"src/a.ts": "console.log(1)\n", "src/b.ts": "console.log(1)\n"})
    run = heal(files={"src/a.ts": "console.log(2)\n  console.log(1)\n"}, fix="new")
    assert outcomes(run) == [("src/a.ts", "fixed", None), ("src/b.ts", "skipped", "preexisting")]
    assert repo.read("src/a.ts") == "  console.log(1)\n"


def test_of_two_copies_of_a_line_the_added_one_is_fixed(heal, repo):
    old = "two()\nconsole.log(1)\nthree()\n"
    branch_from(repo, NO_LOG, {"src/a.ts": old})
    heal(files={"src/a.ts": "console.log(1)\none()\n" + old}, fix="new")
    assert repo.read("src/a.ts") == "one()\n" + old


def test_a_renamed_file_keeps_its_old_violations(heal, repo):
    branch_from(repo, HINTED, {"src/a.ts": BROKEN})
    repo.commit({"src/a.ts": None, "src/b.ts": BROKEN})
    assert outcomes(heal(fix="new")) == [("src/b.ts", "skipped", "preexisting")]


@pytest.mark.parametrize(("deleted", "reason"), [(GUARDED_ROUTE, "no_guidance"), (OPEN_ROUTE, "preexisting")])
def test_deleting_the_only_file_with_a_required_pattern_is_new(heal, repo, deleted, reason):
    branch_from(repo, AUTH, {"src/routes/a.ts": deleted, "src/routes/b.ts": "b()\n", "src/routes/c.ts": "c()\n"})
    repo.commit({"src/routes/a.ts": None})
    assert heal(fix="new").results[0].reason == reason


def test_under_every_a_new_file_must_have_the_pattern_and_an_old_one_is_skipped(heal, repo):
    branch_from(repo, AUTH, {"src/routes/a.ts": OPEN_ROUTE})
    run = heal(files={"src/routes/b.ts": OPEN_ROUTE}, fix="new", required="every")
    assert outcomes(run) == [("src/routes/b.ts", "fixed", None), ("src/routes/a.ts", "skipped", "preexisting")]


def test_the_test_may_go_on_naming_a_file_for_its_old_violations(heal, repo):
    branch_from(repo, NO_LOG, {"src/a.ts": "console.log(1)\n"})
    run = heal(
        files={"src/a.ts": "console.log(1)\nconsole.log(2)\n"}, fix="new", test_command="! grep -rl console.log src"
    )
    assert outcomes(run) == [("src/a.ts", "fixed", None)]


def test_no_merge_base_is_an_error_with_a_remedy(heal):
    with pytest.raises(HealbotError, match="--fix all"):
        heal([HINTED], {"src/a.ts": BROKEN}, fix="new")
