"""What follows when a pull request closes or a branch goes, whether healbot was told at the time or not."""

import dataclasses

from healbot.action import memos, places
from healbot.action.checks import record_check
from healbot.action.code import Code
from healbot.action.context import Context, GitHub
from healbot.action.fix_pulls import FixPulls
from healbot.action.notices import close_issue
from healbot.action.places import Place
from healbot.action.teaching import learn_from_people
from healbot.errors import HealbotError
from healbot.forge.pulls import get_pull, open_pulls
from healbot.heal.run import heal
from healbot.monitor.places import DropPlace, MovePlace
from healbot.repo.scratch import RefusedError, UnreachableError


def place_named(github: GitHub, name: str) -> Place:
    if number := places.pull_number(name):
        return places.pull_place(get_pull(github.api, number), github.runner.repository)
    return places.branch_place(places.branch_name(name) or "")


def has_ended(github: GitHub, place: Place) -> bool:
    return not place.pull.is_open if place.pull else place.branch not in github.remote.branches()


def tidy(context: Context, place: Place) -> None:
    """Record the verdicts on a place's fixes and, if the place itself has ended, clear it away."""
    journal, fix_pulls = context.journal, FixPulls(context, place)
    fix_pulls.settle()
    if not has_ended(context.github, place):
        return
    if place.pull and place.pull.is_merged:
        _last_check(context, place, place.pull.head.sha, fix_pulls)
        _pass_on(context, place, places.branch_place(place.pull.base.ref))
    else:
        journal.add(DropPlace(place.name))
    ended = f"#{place.pull.number} is closed" if place.pull else "its branch is gone"
    fix_pulls.withdraw(f"healbot closed this, because {ended}.")
    close_issue(context, place, "The branch is gone, so nothing is left to do.")
    for key in journal.state.memos(place.memo("")):
        # A pull request may be reopened, and its refusals still hold then.
        if not (place.pull and key.startswith(place.memo(memos.REFUSED))):
            journal.remember(key, None)


def catch_up(context: Context, but: str = "") -> None:
    """Tidy each place whose closing healbot missed, as when a fork's read-only run could not save it."""
    github, state = context.github, context.journal.state
    fixed = filter(None, map(places.fixed_place, github.remote.branches()))
    names = sorted({*state.open_places(), *fixed} - {but})
    try:
        still_open = {pull.number for pull in open_pulls(github.api)} if any(map(places.pull_number, names)) else set()
    except RefusedError as error:
        github.warnings.append(str(error))
        return
    for name in names:
        number, branch = places.pull_number(name), places.branch_name(name)
        offers = {key.rpartition(":")[2] for key in state.memos(f"{name}:{memos.OFFER}")}
        missed = number not in still_open or offers - set(map(str, still_open)) if number else None
        try:
            if missed or (branch and branch not in github.remote.branches()):
                tidy(context, place_named(github, name))
        except RefusedError as error:
            github.warnings.append(f"{name} was not tidied. {error}")


def _last_check(context: Context, place: Place, head: str, fix_pulls: FixPulls) -> None:
    github, journal = context.github, context.journal
    if not (open_units := journal.state.open_units(place.name)):
        return
    # The merge has moved the merge base, so the one from before it is used.
    seen = journal.recall(place.memo(memos.SEEN), memos.Seen)
    base = seen.base if seen else None
    known = base and github.remote.obtain(base)
    try:
        code = Code(github, place, head)
        job = code.job(context.settings, journal.state.store, base if known else None)
    except UnreachableError:
        raise
    except HealbotError as error:
        github.warnings.append(f"{place.name} could not be checked a last time, so its issues stay open. {error}")
        return
    learn_from_people(context, place, code, job.contracts, fix_pulls.scope)
    run = heal(dataclasses.replace(job, reports=[], recheck=open_units))
    record_check(context, place, run, delivered=False, fix_was_waiting=fix_pulls.is_waiting(head))


def _pass_on(context: Context, place: Place, target: Place) -> None:
    """What still fires is now the base branch's, and a fix that was refused here stays refused there."""
    journal = context.journal
    journal.add(MovePlace(place.name, target.name))
    for key, offer in journal.state.memos(place.memo(memos.REFUSED)).items():
        journal.remember(target.memo(key.removeprefix(place.memo(""))), offer)
        journal.remember(key, None)
