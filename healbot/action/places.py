"""A place is a pull request or a branch: where violations fire, and where their fix is headed."""

import re
from dataclasses import dataclass

from healbot.action.memory.memos import REFUSED
from healbot.forge.shapes import Pull
from healbot.settings import STATE_BRANCH

FIX_BRANCHES = "healbot/fix/"


@dataclass(frozen=True)
class Place:
    name: str  # as in the monitor's conditions: pr-12 or branch-main
    branch: str
    pull: Pull | None = None
    fork: bool = False

    @property
    def fix_branch(self) -> str:
        return FIX_BRANCHES + self.name

    @property
    def ref(self) -> str:
        return f"refs/pull/{self.pull.number}/head" if self.pull else f"refs/heads/{self.branch}"

    @property
    def parent_name(self) -> str | None:
        """If this is one of healbot's fix pull requests, the name of the place that it fixes."""
        return None if self.fork else fixed_place(self.branch)

    def memo(self, topic: str) -> str:
        return f"{self.name}:{topic}"

    def refusal(self, fix_number: int) -> str:
        return self.memo(f"{REFUSED}{fix_number}")


def pull_place(pull: Pull, repository: str) -> Place:
    return Place(f"pr-{pull.number}", pull.head.ref, pull, fork=not pull.head.is_in(repository))


def branch_place(branch: str) -> Place:
    return Place(f"branch-{branch}", branch)


def pull_number(name: str) -> int | None:
    return int(name[3:]) if re.fullmatch("pr-[0-9]{1,10}", name) else None


def branch_name(name: str) -> str | None:
    return name.removeprefix("branch-") if name.startswith("branch-") else None


def fixed_place(branch: str) -> str | None:
    """The name of the place that this branch holds a fix for."""
    name = branch.removeprefix(FIX_BRANCHES)
    return name if name != branch and (pull_number(name) or branch_name(name)) else None


def is_own_branch(branch: str) -> bool:
    return branch.startswith(FIX_BRANCHES) or branch == STATE_BRANCH
