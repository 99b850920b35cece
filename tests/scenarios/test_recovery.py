"""The faults that are likeliest to double something. `benchmarks` tries every fault at every request."""

import pytest

from tests.scenarios import recovery, stories
from tests.support import faults


@pytest.fixture(scope="module")
def clean():
    run = recovery.clean_run(stories.first_run)
    assert [len(comments) for comments in run.state["comments"]] == [1, 0]
    assert len(run.state["reviews"][0][-1]) == 1
    assert len(run.state["issues"]) == 4
    return run


@pytest.mark.parametrize("fault", [faults.error_after_effect, recovery.killed_after_effect])
def test_a_write_whose_answer_is_lost_is_not_doubled(clean, fault):
    for index in clean.writes:
        recovery.check_recovery(clean, fault, index)


@pytest.mark.parametrize("fault", [faults.server_error, faults.rate_limit, faults.dropped])
def test_a_pull_request_that_could_not_be_opened_is_opened_later(clean, fault):
    [index] = [index for index in clean.writes if clean.requests[index].path.endswith("/pulls")]
    recovery.check_recovery(clean, fault, index)
