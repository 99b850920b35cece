import pytest
import yaml

from healbot.commands.init import WORKFLOW_FILE, init_project
from healbot.commands.init_formatters import find_formatters
from healbot.repo.tree import working_tree
from healbot.settings import SETTINGS_FILE, Settings, load_settings
from tests.support.rules import BROKEN, BUFFER


@pytest.mark.parametrize(
    ("files", "starts"),
    [
        ({"package.json": "{}", "pyproject.toml": "[project]\n"}, []),
        ({".prettierrc": "{}"}, ["prettier --write"]),
        (
            {"package.json": '{"devDependencies": {"prettier": "3"}}', "yarn.lock": "__metadata:\n"},
            ["yarn run prettier"],
        ),
        ({"biome.json": "{}"}, ["biome format --write"]),
        ({"biome.json": '{"formatter": {"enabled": false}}'}, []),
        ({"ruff.toml": ""}, ["ruff format"]),
        ({"pyproject.toml": "[tool.ruff]\n[tool.black]\n"}, ["black"]),
        ({"pyproject.toml": "[tool.black]\n", ".pre-commit-config.yaml": "- id: ruff-format\n"}, ["ruff format"]),
        (
            {"go.mod": "", "Cargo.toml": '[package]\nedition = "2021"\n'},
            ["gofmt -w", "RUSTUP_AUTO_INSTALL=0 rustfmt --edition 2021"],
        ),
    ],
)
def test_a_formatter_is_found_by_its_settings(repo, files, starts):
    repo.write(files)
    commands = [each.command for each in find_formatters(working_tree(repo.root))]

    assert len(commands) == len(starts)
    assert all(map(str.startswith, commands, starts))


def test_init_saves_the_commands_and_the_workflow_installs_them(repo):
    repo.rules(BUFFER)
    repo.write({"src/a.js": BROKEN, ".prettierrc": "{}", "package-lock.json": "{}", "pyproject.toml": "[tool.black]\n"})
    init_project(repo.root, Settings(), ())

    saved = load_settings({}, {}, repo.read(SETTINGS_FILE).encode())
    assert saved.format_command == "prettier --write --ignore-unknown {files}\nblack --quiet {files}"
    steps = yaml.safe_load(repo.read(WORKFLOW_FILE))["jobs"]["heal"]["steps"]
    assert [step["run"] for step in steps if "run" in step] == ["npm ci", "pipx install black"]
    assert "/host@" in steps[-1]["uses"]
