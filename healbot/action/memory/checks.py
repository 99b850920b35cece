"""What a look at a place's code means for its open issues."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace

from healbot.action.context import Context
from healbot.action.memory import memos
from healbot.action.memory.answers import withdraw_credit
from healbot.action.places import Place
from healbot.heal.job import Job
from healbot.model import HealRun, Unit
from healbot.monitor.checks import check_of
from healbot.monitor.places import RestoreTask
from healbot.monitor.tracking.follow import follow
from healbot.render.github.run_view import RuleProgress, RunView, SliceView


def record_check(
    context: Context, place: Place, job: Job, head: str, run: HealRun, delivered: bool, not_healed: frozenset[Unit]
) -> None:
    """`not_healed` holds the units that have cleared without healbot's fix."""
    if not_healed:
        withdraw_credit(context, place, not_healed)
    check = replace(check_of(run, place.name, delivered, job.contracts.rules), repository=context.github.runner.web_url)
    context.journal.add(follow(check, run, context.journal.state.monitor, job.tree, head))


def credit_slices(context: Context, place: Place, numbers: Iterable[int]) -> None:
    """Only the issues in an open slice get the heal's id, so those that still wait cannot be credited to healbot."""
    for number in sorted(numbers):
        if offer := context.journal.recall(replace(place, slice=number).fix_memo(memos.OFFER), memos.Offer):
            context.journal.add(RestoreTask(place.name, frozenset(offer.units), offer.task_id))


def remember_check(context: Context, place: Place, head: str, base: str | None) -> None:
    state = context.journal.state
    seen = memos.Seen(head, base, state.units_left_to_people(place.name)) if state.open_units(place.name) else None
    context.journal.remember(place.memo(memos.SEEN), seen)


def is_inconclusive(run: HealRun, known: frozenset[Unit]) -> bool:
    """A green report while a known violation still fires, or cannot be tested. It proves nothing about that one."""
    untested = not run.complete and any(unit.rule_id not in run.checked_rules for unit in known)
    return all(result.reason == "preexisting" for result in run.results) and (untested or bool(known & run.firing))


def progress_of(context: Context, place: Place, view: RunView, slices: Sequence[SliceView]) -> tuple[RuleProgress, ...]:
    """Each rule's violations by their state. Remembers how many there were, to tell how many are gone."""
    in_review = {unit for each in slices for unit in each.units}
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for result in view.results:
        state = "by_hand" if result.outcome != "fixed" else "in_review" if result.unit in in_review else "waiting"
        if result.rule_id:
            counts[result.rule_id][state] += len(result.violations)
    key = place.memo(memos.PROGRESS)
    most = context.journal.recall(key, dict[str, int]) or {}
    most |= {rule: max(most.get(rule, 0), left.total()) for rule, left in counts.items()}
    context.journal.remember(key, most if view.results else None)
    return tuple(RuleProgress(rule, most[rule] - counts[rule].total(), **counts[rule]) for rule in sorted(most))
