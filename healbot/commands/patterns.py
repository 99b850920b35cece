"""Lists and exports the stored patterns, and lists the hints that rules' own examples yield."""

import contextlib
from datetime import datetime
from pathlib import Path

from healbot.contracts.load import load_contracts
from healbot.errors import HealbotError
from healbot.learn.examples import hint_from_examples
from healbot.learn.store.summary import Listing, Offer, Shown
from healbot.patterns.shared import exported, read_shared
from healbot.patterns.store import Store
from healbot.process import Crashed, TimedOut, Worker
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from healbot.state.disk import write_files
from healbot.state.local import load_state


def list_patterns(root: Path, settings: Settings, now: datetime) -> Listing:
    state = load_state(root, settings, now)
    shared = read_shared(root, settings, state.store)
    live = sorted(shared.store.patterns, key=lambda pattern: (pattern.rule_id, -pattern.confidence))
    shown = [Shown(pattern, "disabled" if pattern.id in settings.disabled_patterns else "active") for pattern in live]
    shown += [Shown(pattern, "archived") for pattern in state.store.archived]
    return Listing(tuple(shown), (), (*state.warnings, *shared.warnings))


def export_patterns(root: Path, settings: Settings, now: datetime) -> tuple[Store, tuple[str, ...]]:
    """A store for other repositories' `shared-patterns`, and the warnings."""
    state = load_state(root, settings, now)
    if not state.store.writable:
        raise HealbotError(f"{state.store.name} {state.store.problem}. Mend it, and run again.")
    return exported(state.store, settings.disabled_patterns), state.warnings


def write_export(root: Path, settings: Settings, file: Path, text: str) -> None:
    try:
        file = file.resolve()
        if file == (root / settings.patterns_file).resolve():
            raise HealbotError(f"{settings.patterns_file} is this repository's own store. Export to another file.")
        write_files(file.parent, {file.name: f"{text}\n".encode()})
    except OSError as error:
        raise HealbotError(f"{file} cannot be written: {error.strerror or error}.") from None


def list_hints(root: Path, settings: Settings, now: datetime) -> Listing:
    """A pattern that came from a hint is left out, since its contract has that hint."""
    contracts = load_contracts(working_tree(root), settings)
    listing = list_patterns(root, settings, now)
    rules = {rule.id: rule for rule in reversed(contracts.rules)}
    offers = [
        Offer(shown.pattern.rule_id, rules.get(shown.pattern.rule_id), hint, shown.pattern)
        for shown in listing.patterns
        if shown.status == "active"
        and shown.origin != "hint"
        and (hint := shown.hint(rules.get(shown.pattern.rule_id)))
    ]
    with Worker(hint_from_examples) as worker:
        for rule in contracts.rules:
            with contextlib.suppress(TimedOut, Crashed):
                if rule.auto_fix is None and (hint := worker.call(rule, settings.discovery_timeout)):
                    offers.append(Offer(rule.id, rule, hint, None))
    return Listing((), tuple(sorted(offers, key=lambda offer: offer.rule_id)), (*contracts.warnings, *listing.warnings))
