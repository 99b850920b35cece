"""An episode is one public commit that cleared one rule in many files. The lists hold only hashes, paths and lines."""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

import msgspec

LISTS = Path(__file__).with_name("lists")

_LINTER_CONFIGS = {
    "ruff": ("ruff.toml", 'target-version = "py310"\nexclude = []\nlint.select = ["{rule}"]\n'),
    "eslint": (
        "eslint.config.cjs",
        "module.exports = [{{languageOptions: {{sourceType: 'commonjs'}}, "
        "linterOptions: {{noInlineConfig: true}}, rules: {{'{rule}': 'error'}}}}]\n",
    ),
}


class Episode(msgspec.Struct, frozen=True, omit_defaults=True):
    """Its rule is either the regex `pattern`, or the `rule` of the linter `tool`."""

    name: str
    repo: str  # owner/name on GitHub
    commit: str
    kind: str  # model-labelled. For `judgment`, the right fix is not in the code
    scope: tuple[str, ...]
    train: tuple[str, ...]  # the files whose fixes healbot may see
    test: tuple[str, ...]
    pattern: str = ""
    tool: str = ""
    rule: str = ""
    findings: dict[str, list[tuple[int, int]]] = {}  # by test file, the first and last line of each


class Versions(NamedTuple):
    """An episode's files, by path."""

    before: dict[str, bytes]
    after: dict[str, bytes]


def list_names() -> list[str]:
    return sorted(path.stem for path in LISTS.glob("*.json"))


def read_list(name: str) -> list[Episode]:
    return msgspec.json.decode((LISTS / f"{name}.json").read_bytes(), type=list[Episode])


def read_versions(episode: Episode, clones: Path) -> Versions:
    """`clones` holds each repository as `owner+name`. Only its objects are read. Raises LookupError without them."""
    clone = clones / episode.repo.replace("/", "+")

    def read(revision: str, path: str) -> bytes:
        command = ["git", "-C", str(clone), "cat-file", "blob", f"{revision}:{path}"]
        done = subprocess.run(command, capture_output=True, env=os.environ | {"GIT_NO_LAZY_FETCH": "1"}, check=False)
        if done.returncode:
            raise LookupError(f"{clone} must be a full clone of {episode.repo}: {done.stderr.decode().strip()}")
        return done.stdout

    paths = (*episode.train, *episode.test)
    return Versions(*({path: read(side, path) for path in paths} for side in (f"{episode.commit}^", episode.commit)))


def rule_files(episode: Episode) -> dict[str, bytes]:
    """The contract, or the settings and the linter's configuration, that make the episode's rule the only one."""
    if episode.tool:
        name, config = _LINTER_CONFIGS[episode.tool]
        settings = f"linters: [{episode.tool}]\n"
        return {".specflow/healbot.yml": settings.encode(), name: config.format(rule=episode.rule).encode()}
    forbidden = [{"pattern": episode.pattern, "message": "Forbidden construct"}]
    rule = {"id": "LEARN-001", "scope": episode.scope, "behavior": {"forbidden_patterns": forbidden}}
    return {"docs/contracts/episode.yml": json.dumps({"rules": {"non_negotiable": [rule]}}).encode()}
