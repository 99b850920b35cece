"""How to run each well-known linter: with the project's settings, offline, writing nothing, and uncapped."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

_SCRIPTS = (".js", ".jsx", ".mjs", ".cjs", ".ts", ".tsx", ".mts", ".cts", ".vue", ".svelte", ".astro")
_GO_OUTPUTS = ("text", "tab", "html", "checkstyle", "code-climate", "junit-xml", "teamcity", "sarif")


class Preset(NamedTuple):
    program: str
    arguments: str  # `{cache}` is a folder outside the repository
    suffixes: tuple[str, ...]  # of the files that it lints
    install: str  # how to get it
    everything: str | None = "."  # the argument for the whole project; None if the linter must be given each file
    by_package: bool = False  # it compiles whole packages, so it cannot be given single files
    is_file_local: bool = False  # what it finds in a file depends on no other source file
    statuses: tuple[int, ...] = (0, 1)  # with which it exits after a full run
    environment: Mapping[str, str] = MappingProxyType({})
    shebang: str | None = None  # a regex for the first line of a file that it lints whatever its name
    lock_file: str | None = None  # which it would create or update, unless given --locked
    is_silent_when_idle: bool = False  # it prints no report if its settings exclude every file


PRESETS = {
    "ruff": Preset(
        "ruff",
        "check --output-format json --output-file /dev/stdout --no-fix --no-fix-only --no-cache --force-exclude",
        (".py", ".pyi", ".ipynb"),
        "pip install ruff",
        is_file_local=True,
    ),
    "eslint": Preset(
        "eslint",
        # Without --cache, ESLint deletes the cache file, so it is pointed away from the project's own.
        "--format json --no-error-on-unmatched-pattern --cache-location {cache}/eslint",
        _SCRIPTS,
        "npm ci",
    ),
    "oxlint": Preset(
        "oxlint", "--format sarif --no-error-on-unmatched-pattern", _SCRIPTS, "npm ci", is_silent_when_idle=True
    ),
    "biome": Preset(
        "biome",
        "lint --reporter=rdjson --max-diagnostics=none --no-errors-on-unmatched --colors=off",
        (*_SCRIPTS, ".json", ".jsonc", ".css", ".graphql", ".gql"),
        "npm ci",
    ),
    "golangci-lint": Preset(
        "golangci-lint",
        "run --fix=false --output.json.path=stdout --show-stats=false --path-mode=abs --allow-parallel-runners"
        " --max-issues-per-linter=0 --max-same-issues=0 --uniq-by-line=false --issues-exit-code=1 "
        + " ".join(f"--output.{name}.path=" for name in _GO_OUTPUTS),
        (".go",),
        "see https://golangci-lint.run, version 2 or later, then run `go mod download`",
        everything="./...",
        by_package=True,
        environment={"GOTOOLCHAIN": "local", "GOPROXY": "off"},
    ),
    "clippy": Preset(
        "cargo",
        "clippy --offline --quiet --all-targets --keep-going --message-format json --target-dir {cache}/target",
        (".rs",),
        "rustup component add clippy, then run `cargo fetch`",
        # A denied lint would stop the crates that depend on its crate from being linted at all.
        everything="--workspace -- --cap-lints warn",
        by_package=True,
        statuses=(0, 101),
        environment={"RUSTUP_AUTO_INSTALL": "0"},
        lock_file="Cargo.lock",
    ),
    "shellcheck": Preset(
        "shellcheck",
        "--format json1",
        (".sh", ".bash", ".ksh", ".bats"),
        "see https://www.shellcheck.net",
        everything=None,
        is_file_local=True,
        shebang=r"#!.*[/ ](?:ba|da|k)?sh\b",
    ),
}
ALIASES = {"golangci": "golangci-lint"}


def preset_named(name: str) -> Preset | None:
    return PRESETS.get(ALIASES.get(name, name))
