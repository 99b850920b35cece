"""Everything that healbot remembers, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec

from healbot.model import Unit
from healbot.monitor.conditions import place_of, unit_of
from healbot.monitor.issues import Monitor
from healbot.monitor.outlook import Setup
from healbot.monitor.overview import Overview, Part, overview_of
from healbot.patterns.store import Store
from healbot.state.ledger import Ledger


@dataclass(frozen=True)
class State:
    store: Store
    monitor: Monitor  # holds the ledger's tasks while in memory
    ledger: Ledger
    warnings: tuple[str, ...] = ()
    unreadable: frozenset[Part] = frozenset()  # each is empty here, though its file is not

    def open_units(self, place: str) -> frozenset[Unit]:
        """With the parked ones, which a check must test too."""
        return frozenset(unit_of(issue["condition"]) for issue in self.monitor.tracked(place))

    def units_left_to_people(self, place: str) -> tuple[Unit, ...]:
        """Those with no fix waiting."""
        issues = self.monitor.issues_of(place)
        return tuple(unit_of(issue["condition"]) for issue in issues if issue.get("severity") != "low")

    def open_places(self) -> frozenset[str]:
        lost = (task.condition for task in self.monitor.lost_tasks.values())
        return frozenset(filter(None, map(place_of, (*(issue["condition"] for issue in self.monitor.issues), *lost))))

    def memo(self, key: str) -> Any:
        return self.ledger.memos.get(key)

    def memos(self, prefix: str) -> Mapping[str, Any]:
        return {key: value for key, value in self.ledger.memos.items() if key.startswith(prefix)}

    def applied(self, operation_id: str) -> bool:
        return operation_id in self.ledger.applied

    @property
    def unknown(self) -> frozenset[Part]:
        """The parts of which no figure can be given."""
        # The ledger knows of open issues even where their file was deleted or emptied.
        has_list = isinstance(self.monitor.document.get("issues"), list)
        is_lost = not has_list and bool(self.monitor.lost_tasks)
        lacking: dict[Part, bool] = {"issues": is_lost, "patterns": not self.store.writable}
        return self.unreadable.union(part for part, is_lacking in lacking.items() if is_lacking)

    def overview(self, now: datetime, setup: Setup | None = None) -> Overview:
        return overview_of(self.monitor, self.store, self.ledger.fix_prs, now, setup or Setup(), self.unknown)

    def with_ledger(self, **values: Any) -> "State":
        return replace(self, ledger=msgspec.structs.replace(self.ledger, **values))

    def with_warnings(self, *warnings: str) -> "State":
        return replace(self, warnings=tuple(dict.fromkeys(self.warnings + warnings)))
