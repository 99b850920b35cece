"""The linters that a repository already uses, and the workflow steps that install them."""

import re
import subprocess
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePosixPath
from typing import Any

import yaml
from msgspec.structs import asdict

from healbot.commands.init_survey import SAMPLES, Workflow
from healbot.detectors.linters.findings import LinterError
from healbot.detectors.linters.linter import ConfiguredLinter
from healbot.masking import mask
from healbot.repo.tree import Tree
from healbot.settings import Linter, Settings

Step = dict[str, Any]

# For each preset: the name of a file that sets it up, and what that file must hold.
_SETTINGS = {
    "ruff": [(r"\.?ruff\.toml", ""), (r"pyproject\.toml", r"(?m)^\s*\[+tool\.ruff\b")],
    "eslint": [(r"eslint\.config\.[cm]?[jt]s|\.eslintrc(\.\w+)?", ""), (r"package\.json", '"eslintConfig"')],
    "oxlint": [(r"\.oxlintrc\.jsonc?|oxlint\.config\.m?ts", ""), (r"package\.json", r'"oxlint"\s*:')],
    "biome": [(r"\.?biome\.jsonc?", "")],
    "golangci-lint": [(r"\.golangci\.(ya?ml|toml|json)", "")],
    "clippy": [(r"\.?clippy\.toml", ""), (r"Cargo\.toml", r"\blints\.clippy\b")],
    "shellcheck": [(r"\.?shellcheckrc", "")],
}
# These work with no settings, so a project may show only in its CI that it uses them.
_CALLS = {
    "ruff": r"\bruff check\b|astral-sh/ruff-(?:action|pre-commit)",
    "golangci-lint": r"\bgolangci-lint\b",
    "clippy": r"\bcargo (?:\+\S+ )?clippy\b",
    "shellcheck": r"\bshellcheck\b",
}
_MANIFESTS = {"golangci-lint": "go.mod", "clippy": "Cargo.toml"}
_NODE_INSTALLS = {
    "package-lock.json": "npm ci",
    "npm-shrinkwrap.json": "npm ci",
    "pnpm-lock.yaml": "npx --yes corepack pnpm install --frozen-lockfile",
    "yarn.lock": "npx --yes corepack yarn install --frozen-lockfile",
    "bun.lock": "npx --yes bun install --frozen-lockfile",
}


def find_linters(tree: Tree, workflows: Sequence[Workflow]) -> tuple[Linter, ...]:
    paths = [PurePosixPath(path) for path in tree.paths if not SAMPLES.search(path)]
    calls = "\n".join([tree.text(".pre-commit-config.yaml"), *(f"{each.commands}\n{each.uses}" for each in workflows)])
    found: list[Linter] = []
    for name, signs in _SETTINGS.items():
        folders = {
            path.parent
            for file, content in signs
            for path in paths
            if re.fullmatch(file, path.name) and re.search(content, tree.text(str(path)))
        }
        if not folders and name in _CALLS and re.search(_CALLS[name], calls):
            folders = {PurePosixPath()}
        if manifest := _MANIFESTS.get(name):  # it runs in a module or workspace, wherever its settings lie
            homes = (path.parent for path in paths if path.name == manifest)
            folders = {home for home in homes if any(_is_nested(home, folder) for folder in folders)}
        # A Go module inside another is no part of it. The other linters find the settings of subfolders themselves.
        kept = folders if name == "golangci-lint" else {each for each in folders if folders.isdisjoint(each.parents)}
        found += (Linter(name, directory=str(folder)) for folder in sorted(kept))
    return tuple(found)


def try_linters(tree: Tree, settings: Settings, entries: Sequence[Linter]) -> tuple[tuple[Linter, ...], list[str]]:
    """Those that work here, and the lines that say why the others do not. One file each is enough to tell."""
    working, failures = [], []
    for entry in entries:
        linter = ConfiguredLinter(entry, tree, settings.test_timeout)
        try:
            linter.report(tree.root, list(islice(filter(linter.covers, tree.paths), 1)), is_whole=False)
            working.append(entry)
        except LinterError as error:
            failures += mask(str(error)).splitlines()
    return tuple(working), failures


def written_entry(linter: Linter) -> str:
    """As the settings file spells it."""
    written = {key: value for key, value in asdict(linter).items() if value != getattr(Linter(""), key)}
    return (
        linter.name
        if len(written) == 1
        else yaml.safe_dump(written, default_flow_style=True, sort_keys=False, width=10_000).strip()
    )


def install_steps(tree: Tree, entries: Iterable[Linter]) -> list[Step]:
    """What a job on ubuntu-latest must run before healbot can run these presets."""
    steps: list[Step] = []
    for entry in entries:
        steps += [step for step in _steps(tree, ConfiguredLinter(entry, tree, 0)) if step not in steps]
    return steps


def _is_nested(one: PurePosixPath, other: PurePosixPath) -> bool:
    return one.is_relative_to(other) or other.is_relative_to(one)


def _steps(tree: Tree, linter: ConfiguredLinter) -> Iterator[Step]:
    """ShellCheck needs none, since the runner has it."""
    folder = PurePosixPath(linter.directory)
    match linter.preset and linter.preset.program:
        case "ruff":
            yield {"run": f"pipx install ruff{_version(linter, '==')}"}
        case "eslint" | "oxlint" | "biome":
            yield {"uses": "actions/setup-node@v6", "with": {"node-version": "lts/*"}}
            homes = (folder, *folder.parents)
            locked = (
                _run(line, home)
                for home in homes
                for lock, line in _NODE_INSTALLS.items()
                if str(home / lock) in tree.paths
            )
            home = next((each for each in homes if str(each / "package.json") in tree.paths), folder)
            yield next(locked, _run("npm install --no-package-lock", home))
        case "golangci-lint":
            yield {"uses": "actions/setup-go@v6", "with": {"go-version": "stable"}}
            yield _run("go mod download", folder)
            version = _version(linter, "@v") or "@latest"
            yield {"run": f"go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint{version}"}
        case "cargo":
            yield _run("rustup component add clippy && cargo fetch", folder)


def _run(command: str, folder: PurePosixPath) -> Step:
    return {"run": command} | ({"working-directory": str(folder)} if folder.parts else {})


def _version(linter: ConfiguredLinter, prefix: str) -> str:
    """The version in use here, so that the workflow gets the same findings. Empty if it is not installed."""
    program = linter.program
    output = (
        subprocess.run([program, "--version"], capture_output=True, text=True, check=False).stdout if program else ""
    )
    found = re.match(r"[a-z -]+(\d+\.\d+\.\d+)\b", output)
    return prefix + found[1] if found else ""
