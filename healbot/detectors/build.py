"""The one place that builds the detectors from the contracts and the settings."""

from typing import TYPE_CHECKING, NamedTuple

from healbot.detectors.scan import Scanner
from healbot.model import Contracts
from healbot.repo.tree import Tree
from healbot.settings import Settings

if TYPE_CHECKING:
    from healbot.detectors.linters.run import Linters


class Detectors(NamedTuple):
    scanner: Scanner  # the contracts' regexes and structural patterns, which are cheap and work on text in memory
    linters: "Linters | None"  # programs that work on files on disk; None if the settings name none


def build_detectors(tree: Tree, contracts: Contracts, settings: Settings) -> Detectors:
    scanner = Scanner(contracts, settings)
    if not settings.linters:
        return Detectors(scanner, None)
    from healbot.detectors.linters.run import Linters  # here, so that a scan with no linters starts sooner

    return Detectors(scanner, Linters(tree, settings, scanner.exempt))
