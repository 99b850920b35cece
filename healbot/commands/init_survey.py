"""What a repository already has: contracts outside the usual folders, and workflows that check them."""

import re
from pathlib import PurePosixPath
from typing import Any, NamedTuple

import msgspec
import yaml

from healbot.contracts.dialects import is_scanned, read_contract
from healbot.repo.tree import Tree

WORKFLOWS = ".github/workflows"
_YAML = (".yml", ".yaml")
SAMPLES = re.compile(r"(?i)(?:^|/)[^/]*(?:example|sample|template|fixture|demo|testdata|vendor|node_modules)[^/]*/")
_SPECFLOW_CLI = re.compile(r"\bspecflow(?:-cli)?(?:@\S+)?[ \t]+enforce\b")
_CONTRACT_TESTS = re.compile(
    r"(?im)^(?![ \t]*(?:echo|#)).*\b(?:npm|npx|pnpm|yarn|bun|jest|vitest|mocha|node|pytest|python3?|cargo|go|make)\b"
    r".*(?:\b|_)contracts?(?:\b|_)"
)
_HEALS = re.compile(r"/healbot(?:/host)?[@:]|\bhealbot action\b")


class Workflow(NamedTuple):
    path: str
    name: str
    on_pull_request: bool
    commands: str  # of every step, with the package scripts that they call
    uses: str

    def runs_healbot(self, repository: str) -> bool:
        """A copy of healbot may be in a `repository` of another name."""
        is_copy = re.search(rf"(?im)^{re.escape(repository)}(?:/host)?@", self.uses)
        return bool(is_copy or _HEALS.search(f"{self.uses}\n{self.commands}"))

    @property
    def runs_specflow_cli(self) -> bool:
        return _SPECFLOW_CLI.search(self.commands) is not None

    @property
    def checks_contracts(self) -> bool:
        return self.runs_specflow_cli or "healbot check" in self.commands or bool(_CONTRACT_TESTS.search(self.commands))


class _Package(msgspec.Struct):
    scripts: dict[str, str] = {}


def contract_folders(tree: Tree) -> tuple[str, ...]:
    """The outermost folders with "contract" in their path that hold a rule, apart from samples."""
    folders = {
        str(PurePosixPath(path).parent)
        for path in tree.paths
        if path.lower().endswith(_YAML) and "contract" in path.rpartition("/")[0].lower() and not SAMPLES.search(path)
        if any(map(is_scanned, read_contract(path, tree.read(path) or b"").rules))
    }
    return tuple(sorted(each for each in folders if not any(each.startswith(f"{other}/") for other in folders)))


def read_workflows(tree: Tree) -> tuple[list[Workflow], list[str]]:
    """The workflows, and the paths of those that are not valid YAML."""
    scripts = _scripts(tree)
    workflows, unreadable = [], []
    for path in tree.paths:
        if path.rpartition("/")[0] == WORKFLOWS and path.lower().endswith(_YAML):
            try:
                # BaseLoader keeps every scalar as text, so the key `on` does not become true.
                workflows.append(_workflow(path, yaml.load(tree.read(path) or b"", yaml.BaseLoader), scripts))
            except (yaml.YAMLError, RecursionError):
                unreadable.append(path)
    return workflows, unreadable


def _workflow(path: str, document: Any, scripts: dict[str, str]) -> Workflow:
    steps = [step for job in _entries(_get(document, "jobs")) for step in _entries(_get(job, "steps"))]
    commands = "\n".join(_text(step, "run") for step in steps)
    called = re.findall(r"\b(?:npm|pnpm|yarn|bun)[ \t]+(?:run(?:-script)?[ \t]+)?([\w:.-]+)", commands)
    events = _get(document, "on") or ""
    return Workflow(
        path=path,
        name=_text(document, "name") or path,  # as GitHub names it
        on_pull_request="pull_request" in ([events] if isinstance(events, str) else events),
        commands="\n".join([commands, *(scripts[name] for name in called if name in scripts)]),
        uses="\n".join(_text(step, "uses") for step in steps),
    )


def _scripts(tree: Tree) -> dict[str, str]:
    text = tree.text("package.json") or "{}"
    try:
        return msgspec.json.decode(text, type=_Package).scripts
    except (msgspec.DecodeError, RecursionError):
        return {}  # npm could not run a script of it either


def _get(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _text(value: Any, key: str) -> str:
    found = _get(value, key)
    return found if isinstance(found, str) else ""


def _entries(value: Any) -> list[Any]:
    return list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
