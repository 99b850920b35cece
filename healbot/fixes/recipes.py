"""Well-known moves from one API to another whose calls differ."""

import re
from dataclasses import dataclass
from functools import cache
from importlib import resources

import yaml


@dataclass(frozen=True)
class Recipe:
    find: str
    replace: str
    owners: tuple[str, ...]  # objects through which the old name is also reached
    moves: tuple[tuple[str, str], ...]  # match and rewrite
    caveat: str  # why other uses cannot move


def recipe_for(find: str, replace: str) -> Recipe | None:
    """The recipe for a hint, whether its `find` is plain or a regex, with or without a final dot."""
    return _recipes().get((re.sub(r"\\b|\\", "", find).rstrip("."), replace.rstrip(".")))


@cache
def _recipes() -> dict[tuple[str, str], Recipe]:
    entries = yaml.safe_load(resources.files("healbot").joinpath("data/recipes.yml").read_bytes())
    return {
        (entry["find"], entry["replace"]): Recipe(
            entry["find"],
            entry["replace"],
            tuple(entry["owners"]),
            tuple((move["match"], move["rewrite"]) for move in entry["moves"]),
            entry["caveat"],
        )
        for entry in entries
    }
