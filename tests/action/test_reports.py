import pytest

from healbot.demo.double import events
from tests.scenarios.usual import open_usual_pull, report_of

STAMP = "2026-01-05T16:50:49.0811431Z "
BUILD_ERROR = "src/orders.ts(7,5): error TS2304: Cannot find name 'charge'.\n"


def test_an_artifact_of_this_run_is_read_and_its_link_gets_no_token(github):
    pull = open_usual_pull(github)
    run = github.add_run(pull, {"contract-report": {"out.txt": report_of("LOG-001")}, "site": {"a.txt": "AUTH-001"}})
    step = github.step(pull, artifact="contract-*")
    step.env["GITHUB_RUN_ID"] = str(run.id)

    outcome = step.run()

    assert (outcome.outputs["outcome"], outcome.outputs["fixed"]) == ("fixed", "1")
    assert [r.headers.get("Authorization") for r in github.server.requests if r.kind == "storage"] == [None]


def test_job_logs_are_read_when_no_artifact_names_a_rule(github):
    pull = open_usual_pull(github)
    log = f"{STAMP}FAIL tests/contracts.test.ts\n{STAMP}  ● LOG-001 holds\n{STAMP}    found in src/orders.ts\n"
    run = github.add_run(pull, {"build": {"app.bin": b"\0\1"}, "old": {"a.txt": "gone"}}, {"test": log})
    run.artifacts[1].expired = True

    assert github.heal(events.workflow_run(github, run)).outputs["fixed"] == "1"
    assert len(github.fix_pulls) == 1


@pytest.mark.parametrize(("source", "comments"), [("logs", 0), ("artifacts", 1)])
def test_a_build_error_alone_earns_a_comment_only_from_an_artifact(github, source, comments):
    pull = open_usual_pull(github)
    given = {"test": STAMP + BUILD_ERROR} if source == "logs" else {"report": {"out.txt": BUILD_ERROR}}

    github.heal(events.workflow_run(github, github.add_run(pull, **{source: given})))

    assert len(pull.comments) == comments


def test_a_cancelled_run_is_ignored(github):
    run = github.add_run(open_usual_pull(github), {"report": {"out.txt": report_of("LOG-001")}})
    run.conclusion = "cancelled"

    github.heal(events.workflow_run(github, run))

    assert github.server.requests == []


def test_a_failed_run_of_a_branch_heals_that_branch(github):
    open_usual_pull(github)
    github.commit({"src/a.ts": "console.error(1);\n"})

    github.heal(events.workflow_run(github, github.add_run("main", {"report": {"out.txt": report_of("LOG-001")}})))

    assert [fix.base for fix in github.fix_pulls] == ["main"]
