"""Finds the violations of contracts and linters in the working tree, and writes nothing."""

import dataclasses
import os
from collections.abc import Callable, Collection, Sequence
from pathlib import Path

import msgspec

from healbot.contracts.load import load_contracts
from healbot.detectors.build import build_detectors
from healbot.detectors.linters.rules import with_linter_rules
from healbot.errors import HealbotError
from healbot.model import Contracts
from healbot.render.check.report import CheckReport, check_report
from healbot.repo.tree import Tree
from healbot.settings import Settings


def check_tree(
    tree: Tree,
    settings: Settings,
    places: Sequence[Path] = (),
    progress: Callable[[int, int], None] | None = None,
    rule_ids: Collection[str] = (),
) -> CheckReport:
    """`places` are the absolute files or folders to check, and `rule_ids` the rules. With none, all are."""
    contracts = load_contracts(tree, settings)
    if rule_ids:
        require_rules(rule_ids, contracts, settings)
        contracts = dataclasses.replace(contracts, rules=tuple(rule for rule in contracts.rules if rule.id in rule_ids))
        names = {rule_id.partition("/")[0] for rule_id in rule_ids}
        settings = msgspec.structs.replace(settings, linters=tuple(e for e in settings.linters if e.name in names))
    scanner, linters = build_detectors(tree, contracts, settings)
    paths = paths_under(tree, places) if places else None
    scan = scanner.scan(tree, paths, progress)
    disabled = {rule.id for rule in contracts.rules if scanner.exempt(rule.id, None)}
    if linters is None:
        return check_report(contracts, scan, disabled)
    run = linters.run(tree.root, paths)
    contracts, findings = with_linter_rules(
        contracts, (v for v in run.violations if not rule_ids or v.rule_id in rule_ids)
    )
    stale = dict.fromkeys(
        f"{v.file} has changed since a saved report was written on it." for v in findings if v.is_stale
    )
    scan = scan._replace(violations=(*scan.violations, *findings), warnings=(*scan.warnings, *run.warnings, *stale))
    return check_report(contracts, scan, disabled, run.ran, [each[0] for each in run.build_errors.values()])


def require_rules(rule_ids: Collection[str], contracts: Contracts, settings: Settings) -> None:
    """Raises for an id that is neither a contract's nor NAME/RULE with the name of a configured linter."""
    known, prefixes = {rule.id for rule in contracts.rules}, tuple(f"{each.name}/" for each in settings.linters)
    for rule_id in (each for each in rule_ids if each not in known and not each.startswith(prefixes)):
        from difflib import get_close_matches  # here, since every check pays for this module's imports

        close = get_close_matches(rule_id, known, n=1)
        remedy = (
            f"Did you mean {close[0]}?" if close else "Give a contract rule's id, or NAME/RULE for a linter's rule."
        )
        raise HealbotError(f"There is no rule {rule_id}. {remedy}")


def paths_under(tree: Tree, places: Sequence[Path]) -> list[str] | None:
    """The tree's files at or under these absolute paths. None if they take in the whole tree."""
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
