"""The formatters that a repository already uses, as commands that never download anything."""

import posixpath
import re
import shutil
from collections.abc import Sequence
from typing import NamedTuple

from healbot.commands.init_linters import Step, install_steps
from healbot.heal.gates.formatter import TOOL_FOLDERS
from healbot.repo.tree import Tree
from healbot.settings import Linter

_RUFF_CONFIGS = ("ruff.toml", ".ruff.toml")
# Where a project says which commands it runs.
_TASKS = re.compile(
    r"Makefile|[Jj]ustfile|tox\.ini|noxfile\.py|pyproject\.toml|\.pre-commit-config\.ya?ml|\.github/workflows/.*"
)


class FoundFormatter(NamedTuple):
    command: str

    @property
    def program(self) -> str:
        return next(word for word in self.command.split() if "=" not in word)

    def is_installed(self, tree: Tree) -> bool:
        return bool(shutil.which(self.program)) or any(
            (tree.root / each / self.program).exists() for each in TOOL_FOLDERS
        )


def find_formatters(tree: Tree) -> list[FoundFormatter]:
    """At most one for each language, by the files at the repository's root."""
    commands = (find(tree) for find in (_for_scripts, _for_python, _for_go, _for_rust))
    return [FoundFormatter(f"{command} {{files}}") for command in commands if command]


def formatter_steps(tree: Tree, formatters: Sequence[FoundFormatter]) -> list[Step]:
    """What a job on ubuntu-latest must run first. It has gofmt and rustfmt already."""
    like = {"ruff": "ruff", "prettier": "eslint", "biome": "biome", "yarn": "eslint"}  # the linter that installs alike
    programs = [each.program for each in formatters]
    steps = install_steps(tree, [Linter(like[program]) for program in programs if program in like])
    return steps + [{"run": "pipx install black"}] * ("black" in programs)


def _for_scripts(tree: Tree) -> str | None:
    manifest, biome = tree.text("package.json"), tree.text("biome.json") + tree.text("biome.jsonc")
    # Yarn 2 and later makes no `node_modules`, unless it is told to.
    is_pnp = "__metadata:" in tree.text("yarn.lock") and not re.search(
        r"nodeLinker:\W+(node|pnpm)", tree.text(".yarnrc.yml")
    )
    runner = "yarn run " * is_pnp
    has_config = any(re.fullmatch(r"\.prettierrc(\.\w+)?|prettier\.config\.\w+", path) for path in tree.paths)
    uses_biome = (biome or '"@biomejs/biome"' in manifest) and not re.search(
        r'"formatter"\s*:\s*\{[^{}]*"enabled"\s*:\s*false', biome
    )
    if uses_biome and not has_config:
        return f"{runner}biome format --write --no-errors-on-unmatched --files-ignore-unknown=true"
    return (
        f"{runner}prettier --write --ignore-unknown" if has_config or re.search(r'"prettier"\s*:', manifest) else None
    )


def _for_python(tree: Tree) -> str | None:
    """A project may lint with ruff and format with Black, so ruff's settings alone count last."""
    ruff = "\n".join(map(tree.text, _RUFF_CONFIGS))
    signs = "\n".join([ruff, *(tree.text(path) for path in tree.paths if _TASKS.fullmatch(path))])
    formats_with_ruff = re.search(r"(?m)\bruff[ -]format\b|^\[(tool\.ruff\.)?format\]", signs)
    if not formats_with_ruff and re.search(r"(?m)^\[tool\.black\]|psf/black|\bid: black\b|\bblack (--check|\.)", signs):
        return "black --quiet"
    has_ruff = formats_with_ruff or "[tool.ruff" in signs or any(name in tree.paths for name in _RUFF_CONFIGS)
    return "ruff format --force-exclude" if has_ruff else None


def _for_go(tree: Tree) -> str | None:
    return "gofmt -w" if "go.mod" in tree.paths else None


def _for_rust(tree: Tree) -> str | None:
    if "Cargo.toml" not in tree.paths:
        return None
    # Unlike `cargo fmt`, rustfmt does not read the edition from the manifest.
    manifests = sorted((path for path in tree.paths if posixpath.basename(path) == "Cargo.toml"), key=len)
    editions = (re.search(r"""(?m)^edition\s*=\s*["'](\d{4})""", tree.text(path)) for path in manifests)
    return f"RUSTUP_AUTO_INSTALL=0 rustfmt --edition {next((found[1] for found in editions if found), '2015')}"
