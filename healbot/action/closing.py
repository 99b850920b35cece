"""What follows when a pull request closes or a branch goes, whether healbot was told at the time or not."""

import dataclasses

from healbot.action import places
from healbot.action.code import Code
from healbot.action.comments.notices import close_issue
from healbot.action.context import Context, GitHub
from healbot.action.fix_pr.all_fixes import AllFixes, offered_slices
from healbot.action.linters import without_linters
from healbot.action.memory import memos
from healbot.action.memory.checks import record_check
from healbot.action.memory.reverts import charge_reverts, note_reverts, recent_merges
from healbot.action.memory.teaching import learn_from_people
from healbot.action.places import Place
from healbot.detectors.linters.findings import LinterError
from healbot.errors import HealbotError
from healbot.forge.pulls import get_pull, open_pulls
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.model import HealRun
from healbot.monitor.places import DropPlace, MovePlace
from healbot.repo.scratch import UnreachableError


def place_named(github: GitHub, name: str) -> Place:
    if number := places.pull_number(name):
        return places.pull_place(get_pull(github.api, number), github.runner.repository)
    return places.branch_place(places.branch_name(name) or "")


def has_ended(github: GitHub, place: Place) -> bool:
    return not place.pull.is_open if place.pull else place.branch not in github.remote.branches()


def clear_if_ended(context: Context, place: Place) -> None:
    """Record the verdicts on a place's fixes and, if the place itself has ended, clear it away."""
    journal, fixes = context.journal, AllFixes(context, place)
    if not has_ended(context.github, place):
        return
    if place.pull and place.pull.is_merged:
        remote, head = context.github.remote, place.pull.head.sha
        # A server may drop the commits of a squashed branch, whose changes its base then has.
        _last_check(context, place, head if remote.obtain(head, place.ref) else remote.tip(place.pull.base.ref), fixes)
        _pass_on(context, place, places.branch_place(place.pull.base.ref))
    else:
        journal.add(DropPlace(place.name))
    ended = f"#{place.pull.number} is closed" if place.pull else "its branch is gone"
    for fix in fixes.by_number.values():
        fix.withdraw(f"healbot closed this, because {ended}.")
    with context.github.if_allowed():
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
    with github.if_allowed():
        listed = open_pulls(github.api) if names else []
        alive = {f"pr-{pull.number}" for pull in listed} | {f"branch-{name}" for name in github.remote.branches()}
        with_open_fix = {(places.fixed_place(pull.head.ref), places.slice_number(pull.head.ref)) for pull in listed}
        for name in names:
            verdict_is_due = any((name, number) not in with_open_fix for number in offered_slices(state, name))
            if (places.pull_number(name) or places.branch_name(name)) and (name not in alive or verdict_is_due):
                with github.if_allowed(f" So {name} was not tidied."):
                    clear_if_ended(context, place_named(github, name))


def _last_check(context: Context, place: Place, head: str | None, fixes: AllFixes) -> None:
    github, journal = context.github, context.journal
    open_units = journal.state.open_units(place.name)
    if head is None or not (open_units or recent_merges(context, place)):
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
        github.warnings.append(f"{place.name} could not be checked a last time, so all its issues move on. {error}")
        return
    reverts = note_reverts(context, place, code, base if known else None)
    if not (open_units or reverts):
        return

    def check(job: Job) -> HealRun:
        learn_from_people(context, place, code, job, fixes.scope)
        return heal(dataclasses.replace(job, reports=[], recheck=open_units))

    try:
        run = check(job)
    except LinterError:
        # The job for a closed pull request installs nothing. Findings that were open stay so, and move to the base.
        run = check(without_linters(job, lambda _: True, "this job cannot run them all"))
    charge_reverts(context, reverts, run.firing)
    not_healed = fixes.not_healed(head, open_units - run.firing)
    record_check(context, place, job, head, run, delivered=False, not_healed=not_healed)


def _pass_on(context: Context, place: Place, target: Place) -> None:
    """What still fires is now the base branch's, and so are the verdicts on the fixes made here."""
    journal = context.journal
    journal.add(MovePlace(place.name, target.name))
    for topic in (memos.REFUSED, memos.MERGED):
        for key, value in journal.state.memos(place.memo(topic)).items():
            journal.remember(target.memo(key.removeprefix(place.memo(""))), value)
            journal.remember(key, None)
