"""Hands a fix over by the best way that GitHub allows: a pull request, a pushed branch, or a patch."""

from dataclasses import replace
from urllib.parse import quote

from healbot.action.context import Context
from healbot.action.fix_pulls import FixPulls
from healbot.action.places import Place
from healbot.patterns.identity import digest
from healbot.render.commit_text import pull_title
from healbot.render.posts import fix_pull_body
from healbot.render.scene import Delivery, Scene
from healbot.repo.scratch import RefusedError

_FORK = "This branch is in a fork, which healbot never pushes to."


def deliver(context: Context, place: Place, fix_pulls: FixPulls, scene: Scene, head: str, commit: str) -> Delivery:
    """`commit` is the last of the local commits on top of `head`."""
    runner, run = context.github.runner, scene.run
    if place.fork:
        return Delivery(obstacle=_FORK)
    push = fix_pulls.branch.put(head, commit, run.heal_task_id)
    if push.outcome != "pushed":
        unsaved = " Until then, healbot's state is not saved either." if push.outcome == "blocked" else ""
        return Delivery(obstacle=push.detail + unsaved)
    pushed = Delivery(branch=place.fix_branch)
    title, body = pull_title(run.changes), runner.scrub(fix_pull_body(scene))
    try:
        pull = fix_pulls.offer(title, body, digest([run.heal_task_id, scene.patch]), scene.having("fixed"))
    except RefusedError as error:
        link = f"{runner.web_url}/compare/{quote(place.branch)}...{quote(place.fix_branch)}?expand=1"
        return replace(pushed, url=link, obstacle=str(error))
    return replace(pushed, number=pull.number, url=pull.html_url or f"{runner.web_url}/pull/{pull.number}")
