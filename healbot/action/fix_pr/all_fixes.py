"""All of a place's fix branches at one look: its single fix, or the slices of a clean-up."""

from dataclasses import replace

from healbot.action.context import Context
from healbot.action.fix_pr.pulls import FixPulls
from healbot.action.memory import memos
from healbot.action.places import Place, fixed_place, slice_number
from healbot.model import Unit
from healbot.settings import Settings
from healbot.state.snapshot import State


def is_sliced(settings: Settings, place: Place) -> bool:
    return place.base is None and any((settings.group_by, settings.max_files, settings.max_pull_requests))


def offered_slices(state: State, place_name: str) -> list[int]:
    """The numbers of the fix branches that had no verdict at the last save."""
    prefix = f"{place_name}:{memos.OFFER}"
    suffixes = (key.removeprefix(prefix).removeprefix(":") or "0" for key in state.memos(prefix))
    return [int(suffix) for suffix in suffixes if suffix.isdecimal()]


class AllFixes:
    def __init__(self, context: Context, place: Place) -> None:
        """Looking also records the verdicts since the last look."""
        self._context, self._place = context, place
        journal = context.journal
        self.is_sliced = is_sliced(context.settings, place)
        branches = (name for name in context.github.remote.branches() if fixed_place(name) == place.name)
        numbers = {*map(slice_number, branches), *offered_slices(journal.state, place.name)}
        if not self.is_sliced:
            numbers.add(0)
        # By the number of the slice. The single fix has 0.
        self.by_number = {number: FixPulls(context, replace(place, slice=number)) for number in sorted(numbers)}
        self.newest_slice = max([journal.recall(place.memo(memos.SLICES), int) or 0, *numbers])

    def at(self, number: int) -> FixPulls:
        """Also for a slice that is about to be opened."""
        return self.by_number.get(number) or FixPulls(self._context, replace(self._place, slice=number), is_new=True)

    @property
    def pending(self) -> dict[int, FixPulls]:
        return {number: fix for number, fix in self.by_number.items() if fix.is_pending}

    @property
    def open_numbers(self) -> list[int]:
        return [fix.open.number for fix in self.by_number.values() if fix.open]

    @property
    def units(self) -> frozenset[Unit]:
        return frozenset(unit for fix in self.by_number.values() for unit in fix.branch.content.units)

    @property
    def layout(self) -> object:
        """What a plan of slices rests on. Once it differs, the plan is out of date."""
        return (self.newest_slice, [(n, fix.branch.tip) for n, fix in self.pending.items()]) if self.is_sliced else ()

    @property
    def scope(self) -> str:
        """What a pattern is scored once in, apart from its part in a slice."""
        return f"{self._place.name}:after-slice-{self.newest_slice}" if self.is_sliced else self.by_number[0].scope

    def not_healed(self, head: str, cleared: frozenset[Unit]) -> frozenset[Unit]:
        """What has cleared while healbot's fix was still waiting is a person's work."""
        waiting = [fix for fix in self.by_number.values() if fix.is_waiting(head)]
        if any(not fix.place.slice for fix in waiting):
            return cleared
        return cleared & {unit for fix in waiting for unit in fix.units}
