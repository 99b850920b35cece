import pytest

from tests.support.linters import PATH


@pytest.fixture(autouse=True)
def installed(monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", PATH)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
