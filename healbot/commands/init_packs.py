"""The starter packs, fitted to the files that a repository has."""

import textwrap
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from healbot.contracts.dialects import read_contract
from healbot.contracts.scope import Selector
from healbot.errors import HealbotError

_FOLDER = Path(__file__).parent.parent / "data" / "packs"
_WHY_IDLE = "\n# What is commented out matched no file when this pack was added. Take off its `# ` to use it.\n"


class Pack(NamedTuple):
    whole: str  # as it ships
    fitted: str  # with the idle rules and patterns commented out
    idle: tuple[str, ...]  # the ids of rules whose scope holds no file
    has_work: bool  # some rule is not idle


def pack_names() -> list[str]:
    return sorted(file.stem for file in _FOLDER.glob("*.yml"))


def load_packs(names: Sequence[str], paths: Sequence[str]) -> dict[str, Pack]:
    names = [name.strip().lower() for name in names]
    if unknown := [name for name in names if name not in pack_names()]:
        raise HealbotError(f"There is no pack named {unknown[0]}. The packs are: {', '.join(pack_names())}.")
    selector = Selector(paths)
    return {name: _fit((_FOLDER / f"{name}.yml").read_text("utf-8"), selector) for name in names}


def _fit(text: str, selector: Selector) -> Pack:
    """A pack ends with its rules, and no rule uses an anchor of another, so each can be left out alone."""
    rules = read_contract("pack.yml", text.encode()).rules
    lines = text.splitlines(keepends=True)
    ends = [*(rule.line - 1 for rule in rules[1:]), len(lines)]
    idle = []
    for rule, end in zip(rules, ends, strict=True):
        if not selector.select(rule.scope):
            idle.append(rule.id)
            _comment_out(lines, rule.line - 1, end)
            continue
        for pattern in (each for each in rule.forbidden if each.scope and not selector.select(each.scope)):
            _comment_out(lines, *_entry_around(lines, pattern.line - 1))
    fitted = "".join(lines)
    return Pack(text, fitted + (_WHY_IDLE if fitted != text else ""), tuple(idle), len(idle) < len(rules))


def _entry_around(lines: list[str], index: int) -> tuple[int, int]:
    """The lines of one pattern. In a pack, each opens with its message."""
    start = next(each for each in range(index, -1, -1) if lines[each].lstrip().startswith("- message:"))
    inner = " " * (lines[start].index("-") + 1)
    return start, next(each for each in range(start + 1, len(lines)) if not lines[each].startswith(inner))


def _comment_out(lines: list[str], start: int, end: int) -> None:
    lines[start:end] = [textwrap.indent(line, "# ") for line in lines[start:end]]
