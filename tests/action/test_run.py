"""Bad input: exit 2, one message with the remedy, and nothing written."""

import socket

import pytest

from tests.scenarios.usual import SETTINGS, STATE, STORE, open_usual_pull


def assert_refused(github, step, remedy):
    outcome = step.run()
    assert outcome.status == 2, outcome.log
    [message] = outcome.log.splitlines()
    assert remedy in message
    assert github.writes == []


@pytest.mark.parametrize(
    ("project", "inputs", "remedy"),
    [
        ({}, {"report": "missing.txt"}, "matches no file"),
        ({}, {"contracts": "nowhere"}, "Correct the contracts setting"),
        ({}, {"max_iterations": "many"}, "max-iterations is not valid"),
        ({SETTINGS: "matchng: line\n"}, {}, "Did you mean matching?"),
        ({}, {"github_token": "ghs_notthetokenatall"}, "github-token"),
    ],
)
def test_a_bad_setting(github, project, inputs, remedy):
    assert_refused(github, github.step(open_usual_pull(github, project), **inputs), remedy)


def test_a_missing_artifact(github):
    pull = open_usual_pull(github)
    step = github.step(pull, artifact="report")
    step.env["GITHUB_RUN_ID"] = str(github.add_run(pull, {"site": {"a.txt": ""}}).id)
    assert_refused(github, step, "no artifact named report (it has: site)")


def test_an_unreachable_api(github):
    step = github.step(open_usual_pull(github))
    with socket.socket() as unanswering:
        unanswering.bind(("127.0.0.1", 0))
        step.env["GITHUB_API_URL"] = f"http://127.0.0.1:{unanswering.getsockname()[1]}"
        assert_refused(github, step, "Check GITHUB_API_URL")


def test_no_address_is_ever_assumed(github):
    step = github.step(open_usual_pull(github))
    del step.env["GITHUB_SERVER_URL"]
    assert_refused(github, step, "GITHUB_SERVER_URL is not set")


def test_a_damaged_store_is_kept_and_healing_goes_on(github):
    pull = open_usual_pull(github)
    github.heal(pull)
    github.commit({STORE: "{<<<<<<<"}, STATE)
    github.commit({"README.md": "Next\n"}, pull)

    outcome = github.heal(pull)

    assert (outcome.outputs["fixed"], github.read(STATE, STORE)) == ("1", "{<<<<<<<")
    assert STORE in outcome.summary
