"""`healbot action`: decides what the event asks for, does it, and gives the exit status."""

import contextlib
from datetime import datetime
from typing import NamedTuple

from healbot.action import places
from healbot.action.code import GoneError
from healbot.action.context import Context, GitHub, context_of_branch
from healbot.action.events.approval import merge_if_approved
from healbot.action.events.closing import catch_up, place_named, tidy
from healbot.action.events.healing import Healing
from healbot.action.heads import STALE
from healbot.action.outputs import publish, publish_remark
from healbot.action.places import Place
from healbot.errors import HealbotError
from healbot.forge.api import Api
from healbot.forge.pulls import pulls_from
from healbot.forge.runner import Runner
from healbot.forge.shapes import Pull, WorkflowRun
from healbot.masking import mask
from healbot.render.github.posts import remark_summary
from healbot.repo.checkout import lend_objects
from healbot.repo.scratch import open_scratch

_BRANCH_EVENTS = ("push", "schedule", "workflow_dispatch", "repository_dispatch")
_OWN = "This branch is healbot's own, so it is not healed."
_DRY = "This was a dry run, so nothing was closed, merged or saved."


class _Target(NamedTuple):
    place: Place
    head: str
    withheld: str = ""


def run_action(runner: Runner, now: datetime) -> int:
    try:
        with open_scratch(runner.temp, runner.git_url, runner.token) as remote:
            lend_objects(runner.workspace, remote)
            github = GitHub(runner, Api(runner.api_url, runner.repository, runner.token), remote, now)
            github.warnings.extend(runner.warnings)
            target = _handle(github)
            if isinstance(target, _Target):
                return _heal(github, target)
            publish_remark(runner, target, github.warnings)
            return 0
    except HealbotError as error:
        runner.fail(mask(str(error)))
        with contextlib.suppress(OSError):
            runner.add_summary(remark_summary("healbot could not do its job.", [mask(str(error))]))
        return 2


def _heal(github: GitHub, target: _Target) -> int:
    try:
        healing = Healing(github, target.place, target.head)
    except GoneError:
        publish_remark(github.runner, STALE, github.warnings)
        return 0
    try:
        if healing.run(target.withheld):
            if target.place.pull is None:
                catch_up(healing.context, but=target.place.name)
            # Such a run has a read-only token, and the fork's own code has run before it.
            if not (target.place.fork and github.runner.event_name == "pull_request"):
                healing.context.save(healing.task_id)
    finally:
        if healing.scene:
            publish(github.runner, healing.scene, healing.patch, github.warnings)
    return int(healing.context.settings.fail_on_violation and bool(healing.scene and healing.scene.run.firing))


def _handle(github: GitHub) -> _Target | str:
    """The commit to heal. Any other work is done here, and the answer says what it was."""
    runner = github.runner
    name, payload = runner.event_name, runner.payload
    if name == "workflow_run" and payload.workflow_run:
        return _of_run(github, payload.workflow_run)
    if name in ("pull_request", "pull_request_target", "pull_request_review") and payload.pull_request:
        return _of_pull(github, payload.pull_request)
    if name.startswith(("pull_request", "workflow_run")):
        raise HealbotError(f"healbot cannot work from this {name} event. Use the triggers in docs/workflows.md.")
    if name == "delete" or payload.deleted:
        context = context_of_branch(github, github.default_branch)
        if not context.settings.dry_run:
            catch_up(context)
            context.save()
        return "healbot dropped what it held for deleted branches."
    if name == "merge_group":
        return "healbot answers for a change on its pull request, not in the merge queue."
    if name in _BRANCH_EVENTS and runner.branch:
        return _OWN if places.is_own_branch(runner.branch) else _Target(places.branch_place(runner.branch), runner.sha)
    withheld = f"This {name} event is about no pull request or branch, so nothing was delivered."
    return _Target(places.branch_place(github.default_branch), runner.sha, withheld)


def _of_pull(github: GitHub, pull: Pull) -> _Target | str:
    runner = github.runner
    place = places.pull_place(pull, runner.repository)
    parent = None if place.fork else places.fixed_place(place.branch)
    if runner.event_name == "pull_request_review":
        return _of_review(github, pull, parent)
    if runner.payload.action == "closed":
        place = place_named(github, parent or place.name)
        context = _context_of(github, place)
        if context.settings.dry_run:
            return _DRY
        tidy(context, place)
        context.save()
        return f"healbot recorded the closing of #{pull.number}."
    return _OWN if not place.fork and places.is_own_branch(place.branch) else _Target(place, pull.head.sha)


def _of_review(github: GitHub, pull: Pull, parent: str | None) -> str:
    review = github.runner.payload.review
    if not (parent and review and review.state.lower() == "approved" and github.runner.payload.action == "submitted"):
        return "This review does not approve one of healbot's fixes, so there is nothing to do."
    place = place_named(github, parent)
    context = _context_of(github, place)
    if not context.settings.merge_on_approval:
        return "`merge-on-approval` is off, so a person merges this fix."
    if context.settings.dry_run:
        return _DRY
    said = merge_if_approved(context, place, pull.number, review)
    context.save()
    return said


def _of_run(github: GitHub, run: WorkflowRun) -> _Target | str:
    ours = github.runner.repository
    if run.conclusion not in ("success", "failure", "timed_out") or not run.head_branch:
        return f"The run ended as {run.conclusion or 'unfinished'}, so there is nothing to read."
    source = run.head_repository.full_name if run.head_repository else ""
    is_ours = source.lower() == ours.lower()
    if is_ours and places.is_own_branch(run.head_branch):
        return _OWN
    on_branch = is_ours and run.event in _BRANCH_EVENTS
    if source and not (on_branch and run.head_branch == github.default_branch):
        # The event lists no pull request for a fork, and those that it does list need not be the run's.
        found = pulls_from(github.api, source, run.head_branch, "open")
        if pull := min(found, key=lambda pull: pull.head.sha != run.head_sha, default=None):
            return _Target(places.pull_place(pull, ours), run.head_sha)
    if on_branch:
        return _Target(places.branch_place(run.head_branch), run.head_sha)
    return "The run belongs to no open pull request, so there is nothing to heal."


def _context_of(github: GitHub, place: Place) -> Context:
    return context_of_branch(github, place.pull.base.ref if place.pull else place.branch)
