"""Each language's own parser, asked about many texts in one call. healbot's grammars have no part in this."""

import json
import re
import shutil
import subprocess
import tempfile
import warnings
from pathlib import Path

import pytest
import yaml

_BABEL = """
const { parse } = require('@babel/parser')
const files = JSON.parse(require('fs').readFileSync(0, 'utf8'))
const lenient = { sourceType: 'unambiguous', allowReturnOutsideFunction: true, allowAwaitOutsideFunction: true }
const broken = files.flatMap(([path, text], index) => {
  const plugins = ['decorators-legacy', /tsx?$/.test(path) && 'typescript', !/ts$/.test(path) && 'jsx'].filter(Boolean)
  try {
    parse(text, { ...lenient, plugins })
    return []
  } catch {
    return [index]
  }
})
console.log(JSON.stringify(broken))
"""


def _in_python(parse):
    def is_broken(text):
        try:
            with warnings.catch_warnings(action="ignore"):
                parse(text.removeprefix("\ufeff"))
        except (SyntaxError, ValueError, yaml.YAMLError):
            return True
        return False

    return lambda files: {index for index, (_, text) in enumerate(files) if is_broken(text)}


def _babel(files):
    folder, given = Path(__file__).parents[1] / "node", json.dumps(files).encode()
    return set(json.loads(subprocess.check_output(["node", "-e", _BABEL], cwd=folder, input=given)))


def _by_tool(*command):
    """A tool that reads files and names the broken ones in its errors."""

    def broken(files):
        if not shutil.which(command[0]):
            pytest.skip(f"{command[0]} is not installed")
        with tempfile.TemporaryDirectory() as folder:
            names = [f"F{index}{Path(path).suffix}" for index, (path, _) in enumerate(files)]
            for name, (_, text) in zip(names, files, strict=True):
                Path(folder, name).write_bytes(text.encode())
            done = subprocess.run([*command, *names], cwd=folder, capture_output=True, text=True, check=False)
        return {int(index) for index in re.findall(r"\bF(\d+)\.\w+:\d", done.stderr)}

    return broken


# By the extensions that it reads, a function from a list of (path, text) to the indexes of those that do not parse.
PARSERS = {
    ".js .jsx .mjs .cjs .ts .tsx": _babel,
    ".py": _in_python(lambda text: compile(text, "", "exec", dont_inherit=True)),
    ".go": _by_tool("gofmt", "-l", "-e"),
    ".rs": _by_tool("rustfmt", "--edition=2021", "--emit=stdout", "--color=never"),
    ".java": _by_tool(
        "javac",
        "-J-XX:TieredStopAtLevel=1",
        "-Xmaxerrs",
        "9999",
        "-XDshould-stop.ifNoError=PARSE",
        "-XDshould-stop.ifError=PARSE",
    ),
    ".json": _in_python(json.loads),
    ".yml .yaml": _in_python(lambda text: list(yaml.compose_all(text))),
}
