from tests.scenarios.crowd import check_crowd


def test_runs_at_once_lose_and_double_nothing(github):
    check_crowd(github, 5)
