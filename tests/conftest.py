import json
import os
import subprocess
from pathlib import Path

import pytest
from hypothesis import settings

from tests.support.model import scripted_model
from tests.support.repos import Repo

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


def pytest_configure():
    """Cut every test off from the developer's git settings, the runner's variables and any real service."""
    for name in list(os.environ):
        if name.startswith(("GIT_", "GITHUB_", "GH_", "INPUT_", "RUNNER_", "HEAL_LOOP_", "MONITOR_", "HEALBOT_MODEL")):
            del os.environ[name]
    os.environ.update(GIT_CONFIG_GLOBAL=os.devnull, GIT_CONFIG_NOSYSTEM="1")
    for role in ("AUTHOR", "COMMITTER"):
        os.environ.update({f"GIT_{role}_NAME": "Developer", f"GIT_{role}_EMAIL": "developer@example.test"})


@pytest.fixture
def repo(tmp_path):
    return Repo(tmp_path / "repo")


@pytest.fixture
def model():
    with scripted_model() as scripted:
        yield scripted


@pytest.fixture
def node():
    """Calls a JavaScript function in Node, with JSON in and out."""

    def call(function, argument):
        script = f"console.log(JSON.stringify(({function})(JSON.parse(require('fs').readFileSync(0, 'utf8')))))"
        folder = Path(__file__).parent / "node"
        done = subprocess.run(
            ["node", "-e", script], cwd=folder, input=json.dumps(argument).encode(), stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout)

    return call
