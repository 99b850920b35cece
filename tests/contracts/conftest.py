import json
import subprocess
from pathlib import Path

import pytest


@pytest.fixture
def node():
    """Calls a JavaScript function in Node, with JSON in and out."""

    def call(function, argument):
        script = f"console.log(JSON.stringify(({function})(JSON.parse(require('fs').readFileSync(0, 'utf8')))))"
        folder = Path(__file__).parents[1] / "node"
        done = subprocess.run(
            ["node", "-e", script], cwd=folder, input=json.dumps(argument).encode(), stdout=subprocess.PIPE, check=True
        )
        return json.loads(done.stdout)

    return call
