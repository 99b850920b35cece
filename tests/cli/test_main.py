import subprocess
import sys

import pytest
from click.testing import CliRunner

from healbot.cli.main import COMMANDS, healbot

HEAVY = {"github", "git", "jinja2", "rich", "tree_sitter", "ast_grep_py", "fastapi", "requests"}


@pytest.mark.parametrize("name", COMMANDS)
def test_every_commands_help_has_an_example(name):
    _, heading, examples = CliRunner().invoke(healbot, [name, "--help"]).output.partition("Example")
    assert heading
    assert f"healbot {name}" in examples


def test_help_imports_no_heavy_library():
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "healbot", "--help"], capture_output=True, text=True, check=True
    )
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert not HEAVY & imported


def test_outside_a_checkout_the_remedy_is_named(tmp_path):
    done = subprocess.run(
        [sys.executable, "-m", "healbot", "heal"], cwd=tmp_path, capture_output=True, text=True, check=False
    )
    assert done.returncode == 2
    assert "git init" in done.stderr
