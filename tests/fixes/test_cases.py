from pathlib import Path

import pytest

from tests.fixes.harness import check, read_cases

CASES = [case for table in sorted((Path(__file__).parent / "cases").glob("*.yml")) for case in read_cases(table)]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_case(case):
    check(case)
