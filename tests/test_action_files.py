"""action.yml, host/action.yml, the settings model and the settings page describe one and the same Action."""

import re
from pathlib import Path

import pytest
import yaml

from healbot.settings import CREDENTIALS, FIELDS, FILE_ONLY, action_inputs, description

ROOT = Path(__file__).parents[1]
CONTAINER = yaml.safe_load((ROOT / "action.yml").read_text())
HOST = yaml.safe_load((ROOT / "host/action.yml").read_text())


@pytest.mark.parametrize("action", [CONTAINER, HOST], ids=["container", "host"])
def test_the_inputs_are_the_settings_and_only_the_token_has_a_default(action):
    inputs = dict(action["inputs"])
    assert inputs.pop("github-token")["default"] == "${{ github.token }}"
    assert inputs.pop("model-key").keys() == {"description"}
    assert inputs == {name: {"description": description(name)} for name in FIELDS if name not in FILE_ONLY}


def test_the_host_action_hands_every_input_to_healbot():
    assert HOST["inputs"] == CONTAINER["inputs"]
    step = HOST["runs"]["steps"][-1]
    assert action_inputs(step["env"]) == {name: f"${{{{ inputs.{name} }}}}" for name in HOST["inputs"]}


def test_the_host_action_hands_every_output_back():
    step = HOST["runs"]["steps"][-1]["id"]
    assert HOST["outputs"] == {
        name: output | {"value": f"${{{{ steps.{step}.outputs.{name} }}}}"}
        for name, output in CONTAINER["outputs"].items()
    }


def test_the_settings_page_lists_every_setting_and_nothing_unknown():
    listed = set(re.findall(r"^\| `([a-z-]+)` \|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE))
    assert listed - CONTAINER["outputs"].keys() == {*FIELDS, *CREDENTIALS}
