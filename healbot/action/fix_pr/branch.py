"""A fix branch. healbot replaces or deletes it only while no person has committed to it."""

from collections.abc import Collection
from functools import cached_property

from healbot.action.context import Context
from healbot.action.fix_pr.commits import BranchContent, content_of, is_by, is_sealed
from healbot.action.memory import memos
from healbot.action.places import Place
from healbot.repo.ancestry import FIRST_DEPTH, contains
from healbot.repo.objects import BOT_NAME
from healbot.repo.scratch import Push
from healbot.state.files import state_paths


class FixBranch:
    """The branch as it stood when this was made. Each push holds a lease on that."""

    def __init__(self, context: Context, place: Place, merged: Collection[str]) -> None:
        """`merged` holds the heads of its merged pull requests, whose commits are safe elsewhere."""
        self._context, self._remote, self._place = context, context.github.remote, place
        self._memo = place.fix_memo(memos.PUSHED)
        self.name = place.fix_branch
        self.tip = None if place.fork else self._remote.tip(self.name)
        self.is_merged = self.tip in merged
        self.last_pushed = context.journal.recall(self._memo, str)

    @cached_property
    def own_tip(self) -> str | None:
        """The newest commit below those of `ignored-authors`, such as a formatter's."""
        sha = self.tip
        while sha and sha != self.last_pushed:
            commit = self._remote.describe(sha)
            ignored = len(commit.parents) == 1 and is_by(commit, self._context.settings.ignored_authors)
            if not (ignored and self._remote.obtain(commit.parents[0], depth=FIRST_DEPTH)):
                break
            sha = commit.parents[0]
        return sha

    @cached_property
    def content(self) -> BranchContent:
        return content_of(self._remote, self.own_tip)

    @cached_property
    def is_foreign(self) -> bool:
        """Whether a person has committed to it. An amended commit keeps its author, so that tells nothing."""
        if self.is_merged or self.own_tip is None or self.own_tip == self.last_pushed:
            return False
        # The run that pushed may have died before it saved the id.
        commit = self._remote.describe(self.own_tip)
        by_us = self._context.settings.sign_commits or commit.committer.startswith(f"{BOT_NAME} <")
        return not (by_us and is_sealed(commit))

    def put(self, head: str, commit: str, task_id: str) -> Push:
        """Make the branch hold this fix of `head`. If it does already, nothing is pushed."""
        if self.is_foreign:
            remedy = "Merge its pull request or delete the branch to get fixes there again."
            return Push("refused", f"A person has committed to `{self.name}`, so healbot leaves it alone. {remedy}")
        if self._holds(head, commit, task_id):
            push = Push("pushed", commit=self.own_tip)
        else:
            push = self._remote.push(self.name, commit, self.tip, onto=head)
        if push.outcome == "pushed":
            self._context.journal.remember(self._memo, push.commit)
        return push

    def delete(self) -> None:
        warnings = self._context.github.warnings
        if self.is_foreign:
            warnings.append(f"A person has committed to `{self.name}`, so it is left alone.")
        elif self.tip and (push := self._remote.push(self.name, None, self.tip)).outcome != "pushed":
            warnings.append(f"`{self.name}` was not deleted. {push.detail or 'It has moved.'}")
        else:
            self._context.journal.remember(self._memo, None)

    def _holds(self, head: str, commit: str, task_id: str) -> bool:
        remote, tip, base = self._remote, self.own_tip, self.content.base
        if tip is None:
            return False
        # The task's id stands for the head, apart from commits of state files alone.
        if self.content.task_id == task_id:
            return all(map(state_paths(self._context.settings).holds, remote.changed(tip, commit)))
        # A slice with the same edit stays on its older base: a push would dismiss its approvals and rerun its checks.
        same_edit = self._place.slice and base and remote.patch(base, tip) == remote.patch(head, commit)
        return bool(same_edit and base and contains(remote, head, base))
