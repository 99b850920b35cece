import pytest

from tests.support.github import serving
from tests.support.openapi import faults


@pytest.fixture
def github(tmp_path):
    """Each test's traffic is also held to GitHub's OpenAPI description."""
    with serving(tmp_path / "github") as hub:
        yield hub
    assert faults(hub) == []
