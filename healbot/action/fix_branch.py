"""A place's fix branch. healbot replaces or deletes it only while the last commit on it is provably its own."""

from collections.abc import Collection

from healbot.action import memos
from healbot.action.context import Context
from healbot.action.places import Place
from healbot.model import HealRun
from healbot.patterns.identity import digest
from healbot.render.commit_text import commit_subject
from healbot.repo.history import OWN_TRAILER
from healbot.repo.objects import BOT_NAME
from healbot.repo.scratch import Push
from healbot.state.files import state_paths

_SEAL = "Healbot-Seal"
_ATTEMPTS = 3


def commit_fixes(context: Context, head: str, run: HealRun) -> str:
    """One local commit for each change, on top of `head`."""
    remote = context.github.remote
    for change in run.changes:
        tree, subject = remote.tree(head, change.files), commit_subject(change)
        message = f"{subject}\n\n{OWN_TRAILER}: {run.heal_task_id}\n{_seal(tree, subject)}"
        head = remote.commit_tree(head, tree, message, context.github.now)
    return head


class FixBranch:
    def __init__(self, context: Context, place: Place, merged: Collection[str]) -> None:
        """`merged` holds the heads of its merged pull requests, whose commits are safe elsewhere."""
        self._context, self._remote, self._merged = context, context.github.remote, merged
        self._memo = place.memo(memos.PUSHED)
        self.name = place.fix_branch

    @property
    def tip(self) -> str | None:
        return self._remote.tip(self.name)

    @property
    def is_foreign(self) -> bool:
        """Whether a person has committed to it. An amended commit keeps its author, so that tells nothing."""
        tip = self.tip
        if tip is None or tip in self._merged or tip == self._context.journal.state.memo(self._memo):
            return False
        # The run that pushed may have died before it saved the id.
        commit = self._remote.describe(tip)
        subject, *body = commit.message.splitlines() or [""]
        by_us = self._context.settings.sign_commits or commit.committer.startswith(f"{BOT_NAME} <")
        return not (by_us and _seal(commit.tree, subject) in body)

    def put(self, head: str, commit: str, task_id: str) -> Push:
        """Make the branch hold this fix of `head`. If it does already, nothing is pushed."""
        for _ in range(_ATTEMPTS):
            if self.is_foreign:
                break
            tip = self.tip
            same = tip is not None and self._holds(tip, commit, task_id)
            push = Push("pushed", commit=tip) if same else self._remote.push(self.name, commit, tip, onto=head)
            if push.outcome == "pushed":
                self._context.journal.remember(self._memo, push.commit)
            if push.outcome != "moved":
                return push
        return Push(
            "moved",
            f"A person has committed to `{self.name}`, so healbot leaves it alone. "
            "Merge its pull request or delete the branch to get fixes there again.",
        )

    def delete(self) -> None:
        if self.is_foreign:
            self._context.github.warnings.append(f"A person has committed to `{self.name}`, so it is left alone.")
        elif (tip := self.tip) and (push := self._remote.push(self.name, None, tip)).outcome != "pushed":
            self._context.github.warnings.append(f"`{self.name}` was not deleted. {push.detail}")
        else:
            self._context.journal.remember(self._memo, None)

    def _holds(self, tip: str, commit: str, task_id: str) -> bool:
        # The task's id stands for the head, apart from commits of state files alone.
        same_task = f"{OWN_TRAILER}: {task_id}" in self._remote.describe(tip).message.splitlines()
        return same_task and all(map(state_paths(self._context.settings).holds, self._remote.changed(tip, commit)))


def _seal(tree: str, subject: str) -> str:
    """Changing the commit's files or its subject breaks this trailer."""
    return f"{_SEAL}: {digest([tree, subject])}"
