"""Scans the working tree and writes nothing."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from healbot.contracts.load import load_contracts
from healbot.detectors.scan import Scanner
from healbot.errors import HealbotError
from healbot.render.check.report import CheckReport, check_report
from healbot.repo.tree import Tree
from healbot.settings import Settings


def check_tree(
    tree: Tree, settings: Settings, places: Sequence[Path] = (), progress: Callable[[int, int], None] | None = None
) -> CheckReport:
    """`places` are the absolute files or folders to check. With none, the whole tree is."""
    contracts = load_contracts(tree, settings)
    scanner = Scanner(contracts, settings)
    scan = scanner.scan(tree, _paths_under(tree, places) if places else None, progress)
    return check_report(
        contracts, scan, disabled={rule.id for rule in contracts.rules if scanner.exempt(rule.id, None)}
    )


def _paths_under(tree: Tree, places: Sequence[Path]) -> list[str] | None:
    named = {_from_root(tree.root, place) for place in places}
    if "." in named:
        return None
    folders = tuple(f"{name}/" for name in named if (tree.root / name).is_dir())
    return [path for path in tree.paths if path in named or path.startswith(folders)]


def _from_root(root: Path, place: Path) -> str:
    if not os.path.lexists(place):
        raise HealbotError(f"{place} does not exist. Name files or folders of this repository.")
    # A link to a file stays itself, and is skipped as links are.
    full = place.resolve() if place.is_dir() else place.parent.resolve() / place.name
    if not full.is_relative_to(root.resolve()):
        raise HealbotError(f"{place} is outside the repository {root}. Run healbot in the repository that holds it.")
    return full.relative_to(root.resolve()).as_posix()
