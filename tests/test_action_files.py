"""action.yml, host/action.yml, the settings model and the settings page describe one and the same Action."""

import re
import runpy
import subprocess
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


def test_the_host_action_names_other_actions_by_commit():
    used = [step["uses"] for step in HOST["runs"]["steps"] if "uses" in step]
    assert used
    assert [name for name in used if not re.fullmatch("actions/.+@[0-9a-f]{40}", name)] == []


def test_the_host_install_follows_pips_mirror():
    uv_variables = runpy.run_path(str(ROOT / "host/install.py"))["uv_variables"]
    listed = ":env:.index-url='https://b.test/'\nglobal.index-url='https://a.test/'\ninstall.trusted-host='\\na\\nb'\n"
    assert uv_variables(listed) == {"UV_DEFAULT_INDEX": "https://b.test/", "UV_INSECURE_HOST": "a b"}


def test_a_release_tag_names_the_image_by_digest_and_never_moves(repo, tmp_path):
    repo.commit({"action.yml": (ROOT / "action.yml").read_text()})
    origin = tmp_path / "origin"
    repo.git("clone", "--bare", ".", str(origin))
    repo.git("remote", "add", "origin", str(origin))

    def release(version, digit):
        repo.git("switch", "main")
        command = [ROOT / ".ci/tag-release", version, f"ghcr.io/acme/healbot@sha256:{digit * 64}"]
        return subprocess.run(command, cwd=repo.root, capture_output=True, check=False).returncode

    def image(revision):
        return yaml.safe_load(repo.git(f"--git-dir={origin}", "show", f"{revision}:action.yml"))["runs"]["image"]

    assert [release("1.1.0", "a"), release("1.2.0", "b"), release("1.2.0", "c"), release("1.3.0", "")] == [0, 0, 1, 2]
    first, second = (f"docker://ghcr.io/acme/healbot@sha256:{digit * 64}" for digit in "ab")
    assert list(map(image, ("v1.1.0", "v1.2.0", "v1", "main"))) == [first, second, second, "Dockerfile"]
