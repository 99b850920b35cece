"""Someone has commented on a pull request or an issue. The comment may hold `/healbot` commands."""

from dataclasses import replace

from healbot.action import places
from healbot.action.closing import has_ended, place_named
from healbot.action.comments.commands import commands_in
from healbot.action.comments.notices import find_notice
from healbot.action.comments.shown import Shown, shown_by
from healbot.action.context import Context, GitHub, context_of_branch, context_of_place
from healbot.action.events.request import DRY_RUN, Handled, HealRequest
from healbot.action.heads import is_head
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.action.steering import Steering
from healbot.forge import pulls
from healbot.forge.posts import is_marked
from healbot.forge.shapes import Post, Pull
from healbot.render.github import replies


def handle(github: GitHub) -> Handled:
    payload = github.runner.payload
    # After an edit the words are the editor's, whoever wrote the comment first.
    thread, comment, author = payload.issue, payload.comment, payload.sender
    if not (thread and comment and author) or payload.action == "deleted" or author.is_bot or is_marked(comment):
        return "This is no person's new comment, so there is nothing to do."
    if not (commands := commands_in(comment.body or "")):
        return "This comment holds no command for healbot."
    if not pulls.can_write(github.api, author.login):
        return f"`{author.login}` has no write access, so the command was ignored."
    pull = pulls.get_pull(github.api, thread.number) if thread.pull_request else None
    place = _place_of(github, thread, pull)
    context = context_of_place(github, place) if place else context_of_branch(github, github.default_branch)
    if context.settings.dry_run:
        return DRY_RUN
    steering = Steering(thread.number, comment.id, commands)
    if not all(command.is_valid for command in commands):
        bound: Handled = replies.usage()
    else:
        bound = _bind(context, place, pull or thread, steering) if place else replies.NOT_HERE
    if isinstance(bound, str):
        steering.reply(github, bound)
        return "The command was not carried out, and healbot has replied with the reason."
    return bound


def _place_of(github: GitHub, thread: Post, pull: Pull | None) -> Place | None:
    if pull:
        place = places.pull_place(pull, github.runner.repository)
        return place_named(github, place.parent_name) if place.parent_name else place
    state = context_of_branch(github, github.default_branch).journal.state
    tracked = map(places.branch_place, github.remote.branches())
    return next((place for place in tracked if state.memo(place.memo(memos.ISSUE)) == thread.number), None)


def _bind(context: Context, place: Place, thread: Post | Pull, steering: Steering) -> Handled:
    """The heal that the commands are about, or else the reply."""
    remote = context.github.remote
    if has_ended(context.github, place):
        return replies.ENDED
    shown = _shown(context, place, thread)
    if shown is None:
        return replies.NOT_HERE
    stale = steering.comment <= shown.after or not remote.obtain(shown.commit, place.ref)
    if stale or (place.pull and not is_head(context, place, shown.commit, look_again=False)):
        return replies.STALE
    head = shown.commit if place.pull else remote.branches()[place.branch]
    return HealRequest(place, head, follow_up=True, steering=replace(steering, shown=shown.commit))


def _shown(context: Context, place: Place, thread: Post | Pull) -> Shown | None:
    on_thread = shown_by(thread) if place.pull is None or thread.number != place.pull.number else None
    if place.pull is None and on_thread:
        return on_thread
    notice = find_notice(context, place)
    # Posts by release 1.0 name no commit.
    seen = context.journal.recall(place.memo(memos.SEEN), memos.Seen) if notice or place.pull is None else None
    shown = shown_by(notice) or (Shown(seen.head) if seen else None)
    # The fix pull request has comments of its own, which may be newer than any on its parent.
    return max(shown, on_thread) if shown and on_thread and on_thread.commit == shown.commit else shown
