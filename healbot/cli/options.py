"""Flags that commands share, and the project that they describe."""

import functools
import os
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, get_origin

import click

from healbot.cli.environment import environment, healbot_pids
from healbot.cli.output import warn
from healbot.repo.tree import find_root, read_even_if_sparse
from healbot.repo.working.lock import settle
from healbot.settings import FIELDS, Settings, base_type, choices, description, find_settings_file, load_settings

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

# People type these relative to where they stand; everything below the command line takes them from the root.
_TYPED_PATHS = ("contracts", "report", "patterns-file", "monitor-dir")


@dataclass(frozen=True)
class Project:
    root: Path
    cwd: Path
    settings: Settings


def format_option(*formats: str) -> Decorator:
    """Adds `--format`, passed as `output_format`. The first one is the default."""
    kind = click.Choice(formats, case_sensitive=False)
    return click.option("--format", "output_format", type=kind, default=formats[0], help="How to print the result.")


def setting_options(*names: str) -> Decorator:
    """Adds a flag for each named setting, and passes the command a `project` in their place."""

    def decorate(function: Callable[..., Any]) -> Callable[..., Any]:
        @functools.wraps(function)
        def run(**arguments: Any) -> Any:
            flags = {name: arguments.pop(FIELDS[name][0]) for name in names}
            return function(project=_open_project(flags), **arguments)

        command: Callable[..., Any] = run
        for name in reversed(names):
            command = _flag(name)(command)
        return command

    return decorate


def _flag(name: str) -> Decorator:
    kind, text = base_type(name), description(name)
    if kind is bool:
        return click.option(f"--{name}/--no-{name}", default=None, help=text)
    if words := choices(kind):
        return click.option(f"--{name}", type=click.Choice(words, case_sensitive=False), help=text)
    metavar = "PATH" if name in _TYPED_PATHS else {int: "N", float: "SECONDS"}.get(kind, "TEXT")
    if get_origin(kind) is tuple:
        return click.option(f"--{name}", multiple=True, metavar=metavar, help=f"{text} Repeatable.")
    return click.option(f"--{name}", metavar=metavar, help=text)


def _open_project(flags: dict[str, Any]) -> Project:
    cwd = Path.cwd().resolve()
    root = find_root(cwd)
    # A command that takes no contracts reads no source file, so it need not wait for a heal.
    settle(root, healbot_pids(), warn, wait="contracts" in flags)
    given = {}
    for name, value in flags.items():
        values = [item for item in (value if isinstance(value, tuple) else [value]) if item not in (None, "")]
        if name in _TYPED_PATHS:
            values = [_from_root(path, cwd, root) for path in values]
        given[name] = "\n".join(map(str, values))
    file = find_settings_file(functools.partial(read_even_if_sparse, root))
    return Project(root, cwd, load_settings(given, environment(), *file))


def _from_root(path: str, cwd: Path, root: Path) -> str:
    if path == "-":
        return path
    full = Path(os.path.normpath(cwd / path))
    return str(full.relative_to(root) if full.is_relative_to(root) else full)
