"""Lists the stored patterns, and the hints that rules' own examples yield."""

import contextlib
from datetime import datetime
from pathlib import Path

from healbot.contracts.load import load_contracts
from healbot.learn.examples import hint_from_examples
from healbot.learn.store.summary import Listing, Offer, Shown
from healbot.process import Crashed, TimedOut, Worker
from healbot.repo.tree import working_tree
from healbot.settings import Settings
from healbot.state.local import load_state


def list_patterns(root: Path, settings: Settings, now: datetime) -> Listing:
    state = load_state(root, settings, now)
    live = sorted(state.store.patterns, key=lambda pattern: (pattern.rule_id, -pattern.confidence))
    shown = [Shown(pattern, "disabled" if pattern.id in settings.disabled_patterns else "active") for pattern in live]
    shown += [Shown(pattern, "archived") for pattern in state.store.archived]
    return Listing(tuple(shown), (), state.warnings)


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
