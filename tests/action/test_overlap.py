"""Jobs that each see a part of the tests, and things that happen while one of them runs."""

import pytest

from tests.scenarios.usual import FIX, files, healed_pull, open_issues, open_usual_pull, report_of

GREEN = "Tests: 3 passed, 3 total\n"
BUILD_ERROR = "src/orders.ts(3,5): error TS2304: Cannot find name 'y'.\n"


def job(github, pull, report):
    step = github.step(pull, report="out.txt")
    (step.workspace / "out.txt").write_text(report)
    return step


def after_the_tests(request):
    return request.method == "GET" and request.path.endswith("/pulls/1")


def at_the_push(request):
    return request.query.get("service") == "git-receive-pack"


def interrupt(github, when, action):
    pending = [action]

    def intercept(request, respond):
        if pending and when(request):
            pending.pop()()
        return respond(request)

    github.server.intercept = intercept


@pytest.mark.parametrize(
    ("report", "when"),
    [(GREEN, after_the_tests), (report_of("PRICE-001"), after_the_tests), (report_of("AUTH-001"), at_the_push)],
    ids=["green", "escalation", "fix"],
)
def test_a_job_that_ends_second_keeps_the_firsts_fix(github, report, when):
    pull = open_usual_pull(github)
    first = job(github, pull, report_of("LOG-001") + ("" if "AUTH" in report else report_of("AUTH-001")))
    interrupt(github, when, first.run)

    outcome = job(github, pull, report).run()

    assert outcome.status == 0, outcome.log
    assert [fix.state for fix in github.fix_pulls] == ["open"]
    assert len(github.subjects(f"feature..{FIX}")) == 2
    assert "2 fixes ready" in pull.comments[0].body
    assert sum(open_issues(github).values()) == 2


def test_a_report_that_leaves_a_rule_out_keeps_its_fix_and_says_nothing_of_what_was_mended(github):
    pull = healed_pull(github)
    github.commit(files("fix-by-hand"), pull)

    assert job(github, pull, BUILD_ERROR).run().status == 0

    assert [fix.state for fix in github.fix_pulls] == ["open"]
    assert github.bare.resolve(f"{FIX}~2") == pull.head_sha
    assert "The build fails" in pull.comments[0].body
    assert "PRICE-001" not in pull.comments[0].body


def test_a_fix_that_is_refused_while_the_tests_run_is_not_pushed_again(github):
    pull = healed_pull(github)
    pushed = github.branches()[FIX]
    github.commit({"README.md": "Next\n"}, pull)
    interrupt(github, after_the_tests, lambda: github.close(github.fix_pulls[0]))

    github.heal(pull)

    assert (github.branches()[FIX], len(github.fix_pulls)) == (pushed, 1)
    assert "Review and merge" not in pull.comments[0].body


def test_a_fix_that_another_job_opens_and_a_person_refuses_while_the_tests_run_is_not_opened_again(github):
    pull = open_usual_pull(github)

    def offer_and_refuse():
        github.heal(pull)
        github.close(github.fix_pulls[0])

    interrupt(github, after_the_tests, offer_and_refuse)

    github.heal(pull)

    assert [fix.state for fix in github.fix_pulls] == ["closed"]


def test_a_force_push_just_before_healbots_own_push_opens_no_stale_fix(github):
    github.grant_as_init()
    pull = open_usual_pull(github)

    def force_push():
        github.bare.git("update-ref", pull.head_ref, "main")
        github.commit({"README.md": "Rewritten\n"}, pull)

    interrupt(github, at_the_push, force_push)

    outcome = github.heal(pull)

    assert (github.fix_pulls, FIX in github.branches(), pull.comments) == ([], False, [])
    assert "no longer the head" in outcome.summary
