"""What a look at a place's code means for its open issues."""

from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.model import HealRun, Unit
from healbot.monitor.checks import check_of
from healbot.monitor.places import WithdrawTask


def record_check(context: Context, place: Place, run: HealRun, delivered: bool, fix_was_waiting: bool) -> None:
    journal = context.journal
    # What cleared while healbot's fix was still waiting is a person's work.
    if fix_was_waiting and (cleared := journal.state.open_units(place.name) - run.firing):
        journal.add(WithdrawTask(place.name, cleared))
    journal.add(check_of(run, place.name, delivered))


def remember_check(context: Context, place: Place, head: str, base: str | None) -> None:
    state = context.journal.state
    seen = memos.Seen(head, base, state.units_left_to_people(place.name)) if state.open_units(place.name) else None
    context.journal.remember(place.memo(memos.SEEN), seen)


def is_inconclusive(run: HealRun, known: frozenset[Unit]) -> bool:
    """A green report while a known violation still fires, or cannot be tested. It proves nothing about that one."""
    untested = not run.complete and any(unit.rule_id not in run.checked_rules for unit in known)
    return all(result.reason == "preexisting" for result in run.results) and (untested or bool(known & run.firing))
