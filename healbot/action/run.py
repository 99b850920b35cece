"""`healbot action`: decides what the event asks for, does it, and gives the exit status."""

import contextlib
from datetime import datetime

from healbot.action.closing import catch_up
from healbot.action.code import GoneError
from healbot.action.context import GitHub
from healbot.action.events.request import HealRequest
from healbot.action.events.table import handle_event
from healbot.action.heads import STALE
from healbot.action.healing import Healing
from healbot.action.outputs import publish, publish_remark
from healbot.errors import HealbotError
from healbot.forge.api import Api
from healbot.forge.runner import Runner
from healbot.masking import mask
from healbot.render.github.posts import remark_summary
from healbot.repo.job.checkout import lend_objects
from healbot.repo.scratch import open_scratch


def run_action(runner: Runner, now: datetime) -> int:
    try:
        with open_scratch(runner.temp, runner.git_url, runner.token) as remote:
            lend_objects(runner.workspace, remote)
            github = GitHub(runner, Api(runner.api_url, runner.repository, runner.token), remote, now)
            github.warnings.extend(runner.warnings)
            request = handle_event(github)
            if isinstance(request, HealRequest):
                return _heal(github, request)
            publish_remark(runner, request, github.warnings)
            return 0
    except HealbotError as error:
        runner.fail(mask(str(error)))
        with contextlib.suppress(OSError):
            runner.add_summary(remark_summary("healbot could not do its job.", [mask(str(error))]))
        return 2


def _heal(github: GitHub, request: HealRequest) -> int:
    try:
        healing = Healing(github, request)
    except GoneError:
        publish_remark(github.runner, STALE, github.warnings)
        return 0
    try:
        if healing.run():
            if request.place.pull is None:
                catch_up(healing.context, but=request.place.name)
            # Such a run has a read-only token, and the fork's own code has run before it.
            if not (request.place.fork and github.runner.event_name == "pull_request"):
                healing.context.save(healing.task_id)
    finally:
        if healing.view:
            publish(github.runner, healing.view, healing.patch, github.warnings)
    is_check = healing.context.settings.fail_on_violation and not request.follow_up
    return int(is_check and bool(healing.view and healing.view.run.firing))
