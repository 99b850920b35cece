"""A place is a pull request or a branch: where violations fire, and where their fix is headed."""

import re
from dataclasses import dataclass

from healbot.action.memory.memos import REFUSED
from healbot.forge.shapes import Pull
from healbot.settings import STATE_BRANCH

FIX_BRANCHES = "healbot/fix/"
_FIX_BRANCH = re.compile(rf"{FIX_BRANCHES}(?:slice-([1-9][0-9]{{0,8}})/)?(pr-[0-9]{{1,10}}|branch-.+)")
_QUEUE_BRANCH = re.compile(r"gh-readonly-queue/(.+)/[^/]+")


@dataclass(frozen=True)
class Place:
    name: str  # as in the monitor's conditions: pr-12 or branch-main
    branch: str
    pull: Pull | None = None
    fork: bool = False
    base: str | None = None  # the branch that a pull request or a commit in the merge queue is headed for
    slice: int = 0  # which of the fix branches of a clean-up is meant; 0 is the place's single fix

    @property
    def fix_branch(self) -> str:
        return FIX_BRANCHES + (f"slice-{self.slice}/" if self.slice else "") + self.name

    @property
    def ref(self) -> str:
        return f"refs/pull/{self.pull.number}/head" if self.pull else f"refs/heads/{self.branch}"

    @property
    def parent_name(self) -> str | None:
        """If this is one of healbot's fix pull requests, the name of the place that it fixes."""
        return None if self.fork else fixed_place(self.branch)

    def memo(self, topic: str) -> str:
        return f"{self.name}:{topic}"

    def fix_memo(self, topic: str) -> str:
        """The key of what is remembered for each fix branch."""
        return self.memo(f"{topic}:{self.slice}" if self.slice else topic)

    def refusal(self, fix_number: int) -> str:
        return self.memo(f"{REFUSED}{fix_number}")


def pull_place(pull: Pull, repository: str) -> Place:
    return Place(f"pr-{pull.number}", pull.head.ref, pull, fork=not pull.head.is_in(repository), base=pull.base.ref)


def branch_place(branch: str) -> Place:
    return Place(f"branch-{branch}", branch)


def queue_place(branch: str, base: str) -> Place:
    return Place(f"queue-{branch}", branch, base=base)


def queue_base(branch: str) -> str | None:
    """If this is a branch of the merge queue, the branch that the queue merges into."""
    found = _QUEUE_BRANCH.fullmatch(branch)
    return found[1] if found else None


def pull_number(name: str) -> int | None:
    return int(name[3:]) if re.fullmatch("pr-[0-9]{1,10}", name) else None


def branch_name(name: str) -> str | None:
    return name.removeprefix("branch-") if name.startswith("branch-") else None


def fixed_place(branch: str) -> str | None:
    """The name of the place that this branch holds a fix for."""
    found = _FIX_BRANCH.fullmatch(branch)
    return found[2] if found else None


def slice_number(branch: str) -> int:
    found = _FIX_BRANCH.fullmatch(branch)
    return int(found[1] or 0) if found else 0


def is_own_branch(branch: str) -> bool:
    return branch.startswith(FIX_BRANCHES) or branch == STATE_BRANCH
