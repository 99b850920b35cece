"""Everything that healbot remembers, as one immutable value."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any

import msgspec

from healbot.model import Unit
from healbot.monitor.conditions import place_of, unit_of
from healbot.monitor.issues import Monitor
from healbot.monitor.overview import Overview, overview_of
from healbot.patterns.store import Store
from healbot.state.ledger import Ledger


@dataclass(frozen=True)
class State:
    store: Store
    monitor: Monitor  # holds the ledger's tasks while in memory
    ledger: Ledger
    warnings: tuple[str, ...] = ()

    def open_units(self, place: str) -> frozenset[Unit]:
        return frozenset(unit_of(issue["condition"]) for issue in self.monitor.issues_of(place))

    def units_left_to_people(self, place: str) -> tuple[Unit, ...]:
        """Those with no fix waiting."""
        issues = self.monitor.issues_of(place)
        return tuple(unit_of(issue["condition"]) for issue in issues if issue.get("severity") != "low")

    def open_places(self) -> frozenset[str]:
        return frozenset(filter(None, (place_of(issue["condition"]) for issue in self.monitor.issues)))

    def memo(self, key: str) -> Any:
        return self.ledger.memos.get(key)

    def memos(self, prefix: str) -> Mapping[str, Any]:
        return {key: value for key, value in self.ledger.memos.items() if key.startswith(prefix)}

    def applied(self, operation_id: str) -> bool:
        return operation_id in self.ledger.applied

    def overview(self, now: datetime) -> Overview:
        return overview_of(self.monitor, self.store, self.ledger.fix_prs, now)

    def with_ledger(self, **values: Any) -> "State":
        return replace(self, ledger=msgspec.structs.replace(self.ledger, **values))

    def with_warnings(self, *warnings: str) -> "State":
        return replace(self, warnings=tuple(dict.fromkeys(self.warnings + warnings)))
