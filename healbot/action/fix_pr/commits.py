"""Fix commits. Their trailers let any later run read them back, even one that has no state."""

import re
from collections.abc import Collection
from typing import NamedTuple
from urllib.parse import quote, unquote

from healbot.action.context import GitHub
from healbot.model import HealRun, Unit
from healbot.patterns.identity import digest
from healbot.render.github.commit_text import commit_subject
from healbot.repo.ancestry import FIRST_DEPTH
from healbot.repo.history import OWN_TRAILER
from healbot.repo.objects import Commit
from healbot.repo.scratch import Scratch

_RULE = "Healbot-Rule"
_SEAL = "Healbot-Seal"


class BranchContent(NamedTuple):
    task_id: str | None = None
    units: frozenset[Unit] = frozenset()
    base: str | None = None  # the commit that the fix was built on


def commit_fixes(github: GitHub, head: str, run: HealRun) -> str:
    """One local commit for each change, on top of `head`."""
    for change in run.changes:
        tree, subject = github.remote.tree(head, change.files), commit_subject(change, run)
        trailers = {OWN_TRAILER: run.heal_task_id, _RULE: quote(change.rule_id), _SEAL: digest([tree, subject])}
        message = f"{subject}\n\n" + "".join(f"{name}: {value}\n" for name, value in trailers.items())
        head = github.remote.commit_tree(head, tree, message, github.now)
    return head


def is_sealed(commit: Commit) -> bool:
    """Changing a commit's files or its subject breaks its seal."""
    return _trailer(commit, _SEAL) == digest([commit.tree, commit.message.partition("\n")[0]])


def is_by(commit: Commit, names: Collection[str]) -> bool:
    """Whether one of these names, addresses or logins wrote the commit, and nobody else has amended it."""
    wanted = {name.lower() for name in names}
    author, committer = _names(commit.author), _names(commit.committer)
    # GitHub is the committer of what an App commits through the API.
    return bool(author & wanted and committer & {*wanted, "noreply@github.com"})


def _names(identity: str) -> set[str]:
    name, _, address = identity.rpartition(">")[0].lower().partition(" <")
    return {name, address, *re.findall(r"^(?:\d+\+)?(.+)@users\.noreply\.", address)}


def content_of(remote: Scratch, tip: str | None) -> BranchContent:
    """The heal whose commits end at `tip`, and what it fixed."""
    if tip is None or not remote.obtain(tip, depth=FIRST_DEPTH):
        return BranchContent()
    commit, units = remote.describe(tip), set[Unit]()
    task_id = _trailer(commit, OWN_TRAILER)
    while (rule := _trailer(commit, _RULE)) and _trailer(commit, OWN_TRAILER) == task_id:
        if len(commit.parents) != 1 or not remote.obtain(commit.parents[0], depth=FIRST_DEPTH):
            break
        units.update(Unit(unquote(rule), path) for path in remote.changed(commit.parents[0], commit.sha))
        commit = remote.describe(commit.parents[0])
    return BranchContent(task_id, frozenset(units), commit.sha)


def _trailer(commit: Commit, name: str) -> str | None:
    pairs = (line.partition(": ") for line in commit.message.split("\n")[1:])
    return next((value for key, _, value in pairs if key == name), None)
