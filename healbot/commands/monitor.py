"""The monitor's answers, for `healbot monitor` and `healbot serve`."""

from dataclasses import replace
from datetime import datetime
from functools import partial
from pathlib import Path

import msgspec

from healbot.contracts.load import join_contracts, read_contract_files
from healbot.errors import HealbotError
from healbot.monitor.documents import Document
from healbot.monitor.effectiveness import effectiveness
from healbot.monitor.issues import NO_ISSUES
from healbot.monitor.log import parse_log
from healbot.monitor.outlook import Setup
from healbot.monitor.overview import Overview, unknown_parts
from healbot.patterns.shared import read_shared
from healbot.render.dashboard.links import Repository, repository_at
from healbot.repo.origin import is_pushed, origin_of
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from healbot.state.snapshot import State


def issues_answer(state: State) -> Document:
    document = state.monitor.document
    return NO_ISSUES | (document if isinstance(document.get("issues"), list) else {})


def effectiveness_answer(state: State, now: datetime) -> Document:
    resolutions, damaged_lines = parse_log(state.monitor.log)
    figures = effectiveness(state.monitor, resolutions, state.ledger.fix_prs, now)
    unknown = unknown_parts(state.monitor, resolutions, damaged_lines, state.unknown) - {"patterns"}
    return dict(msgspec.to_builtins(figures)) | ({"unknown": sorted(unknown)} if unknown else {})


def monitor_answer(state: State, now: datetime) -> Document:
    """Both answers in one document."""
    issues = issues_answer(state)
    return {
        "issues": issues["issues"],
        "last_check": issues["last_check"],
        "effectiveness": effectiveness_answer(state, now),
        "warnings": state.warnings,
    }


def checkout_overview(root: Path, settings: Settings, state: State, now: datetime) -> tuple[Overview, list[str]]:
    """The state in the light of the checkout's settings, contracts and shared patterns. Also gives the warnings."""
    shared = read_shared(root, settings, state.store)
    warnings = [*state.warnings, *shared.warnings]
    try:
        files = read_contract_files(working_tree(root), settings)
    except HealbotError as error:
        files = []
        warnings.append(f"Rules are shown without their contracts. {error}")
    # With no contract here, the Action's workflow may still name some.
    setup = Setup(settings, join_contracts(files) if files else None)
    return replace(state, store=shared.store).overview(now, setup), warnings


def checkout_repository(root: Path, state: State) -> Repository:
    """The address that the Action stored is right on any GitHub host, so it comes before the remote's."""
    repository = repository_at(state.monitor.document.get("repository")) or Repository(*origin_of(root))
    return replace(repository, has_commit=partial(is_pushed, root))
