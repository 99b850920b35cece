"""Finds a repository's contract files and joins their rules."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import msgspec

from healbot.contracts.dialects import ContractFile, FilesIn, Problem, is_scanned, read_contract
from healbot.contracts.document import MAX_BYTES
from healbot.contracts.scope import Selector
from healbot.errors import HealbotError
from healbot.model import Contracts, Rule
from healbot.repo.tree import Tree
from healbot.settings import Settings

SPECFLOW_CONFIG = ".specflow/config.json"
DEFAULT_FOLDERS = ("docs/contracts", ".specflow/contracts")


class _SpecflowConfig(msgspec.Struct, rename="camel"):
    contracts_dir: str | None = None


def load_contracts(tree: Tree, settings: Settings) -> Contracts:
    """Every usable rule, with a warning for each part that is not. Having no rule at all is an error."""
    contracts = join_contracts(read_contract_files(tree, settings))
    # A rule with no pattern is of use only to a report, which may name it.
    known = (rule.id not in contracts.broken_rules for rule in contracts.rules if settings.report or settings.artifact)
    if not any(map(_can_run, contracts.rules)) and not any(known) and not settings.linters:
        places = " or ".join(contract_places(tree, settings) or DEFAULT_FOLDERS)
        remedy = (
            "Add a contract there, or name its folder with the contracts setting. "
            "With no contracts, run `healbot init` to use the project's linters, or `healbot init --pack NAME`."
        )
        if contracts.rules:
            remedy = "No rule there has a scope and a pattern or domain list to check. Give one of them both."
        if contracts.warnings:
            remedy = "\n  ".join(("Correct these and run again:", *contracts.warnings))
        raise HealbotError(f"Found no usable rule in {places}. {remedy}")
    return contracts


def read_contract_files(tree: Tree, settings: Settings) -> list[ContractFile]:
    """Each contract file with its rules and problems. There may be none."""
    files: dict[Path, ContractFile] = {}
    selector = cache(lambda: Selector(tree.paths))
    for place in contract_places(tree, settings):
        # A link must not lead out of the checkout, unless the settings themselves point outside it.
        full = Path(os.path.normpath(tree.root / place))
        bounds = tree.root if full.is_relative_to(tree.root) or not settings.contracts else full
        if not full.exists():
            source = "the contracts setting" if settings.contracts else f"contractsDir in {SPECFLOW_CONFIG}"
            raise HealbotError(f"There are no contracts at {place}: it does not exist. Correct {source}.")
        for path in _yaml_files(full):
            if (real := Path(os.path.realpath(path))) not in files:
                name = path.relative_to(tree.root) if path.is_relative_to(tree.root) else path
                files[real] = _read(name.as_posix(), real, bounds.resolve(), lambda scope: selector().select(scope))
    return list(files.values())


def contract_places(tree: Tree, settings: Settings) -> tuple[str, ...]:
    """The folders or files that hold the contracts. Nothing if none is configured and the usual ones have none."""
    usual = (folder for folder in DEFAULT_FOLDERS if _yaml_files(tree.root / folder))
    return settings.contracts or _configured(tree) or tuple(usual)[:1]


def join_contracts(files: Sequence[ContractFile]) -> Contracts:
    problems = [problem for file in files for problem in file.problems]
    return Contracts(
        rules=tuple(rule for file in files for rule in file.rules),
        files=tuple(file.name for file in files),
        tests=tuple(dict.fromkeys(test for file in files for test in file.tests)),
        warnings=tuple(dict.fromkeys(map(str, problems))),
        broken_rules=frozenset(problem.rule_id for problem in problems if problem.rule_id),
    )


def _can_run(rule: Rule) -> bool:
    return is_scanned(rule) and bool(rule.scope or any(each.scope for each in (*rule.forbidden, *rule.required)))


def _configured(tree: Tree) -> tuple[str, ...]:
    text = tree.text(SPECFLOW_CONFIG)
    try:
        folder = msgspec.json.decode(text.strip() or "{}", type=_SpecflowConfig).contracts_dir
    except (msgspec.DecodeError, RecursionError) as error:
        raise HealbotError(
            f"{SPECFLOW_CONFIG} is not valid ({error}). Correct it, or name the folder with the contracts setting."
        ) from None
    return (folder.replace("\\", "/"),) if folder else ()


def _yaml_files(place: Path) -> list[Path]:
    if place.is_file():
        return [place]
    return sorted(
        Path(folder, name)
        for folder, _, names in os.walk(place)
        for name in names
        if name.lower().endswith((".yml", ".yaml")) and not name.startswith(("._", ".#"))  # editors' and macOS's
    )


def _read(name: str, path: Path, bounds: Path, files_in: FilesIn) -> ContractFile:
    try:
        if not path.is_relative_to(bounds):
            cause = "it lies outside the repository. Name it with the contracts setting."
        elif not path.is_file():
            cause = "it is not a file."
        else:
            with path.open("rb") as file:
                return read_contract(name, file.read(MAX_BYTES + 1), files_in)
    except OSError as error:
        cause = f"{error.strerror}."
    return ContractFile(name, problems=(Problem(name, 1, f"cannot be read, skipped: {cause}"),))
