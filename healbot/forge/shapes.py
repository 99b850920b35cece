"""The parts of GitHub's answers and event payloads that healbot reads. Whatever can be absent has a default."""

from typing import Annotated

from msgspec import Meta, Struct

# Commit ids become arguments of git.
Sha = Annotated[str, Meta(pattern=r"^([0-9a-f]{40,64})?$")]


class User(Struct, frozen=True):
    login: str = ""
    type: str = ""

    @property
    def is_bot(self) -> bool:
        return self.type == "Bot" or self.login.endswith("[bot]")


class Repository(Struct, frozen=True):
    full_name: str = ""
    default_branch: str = ""


class Side(Struct, frozen=True):
    ref: str = ""
    sha: Sha = ""
    repo: Repository | None = None  # None once a fork is deleted

    def is_in(self, repository: str) -> bool:
        return self.repo is not None and self.repo.full_name.lower() == repository.lower()


class Pull(Struct, frozen=True):
    number: int
    state: str = "open"
    body: str | None = None
    html_url: str = ""
    head: Side = Side()
    base: Side = Side()
    user: User | None = None
    merged: bool | None = None  # not in lists
    merged_by: User | None = None  # likewise
    merged_at: str | None = None
    closed_at: str | None = None

    @property
    def is_open(self) -> bool:
        return self.state == "open"

    @property
    def is_merged(self) -> bool:
        return bool(self.merged or self.merged_at)


class Post(Struct, frozen=True):
    """A comment, a review comment or an issue."""

    id: int = 0
    number: int = 0
    state: str = "open"
    body: str | None = None
    user: User | None = None
    pull_request: object = None


class Review(Struct, frozen=True):
    state: str = ""
    commit_id: str | None = None
    user: User | None = None


class WorkflowRun(Struct, frozen=True):
    id: int
    event: str = "pull_request"
    conclusion: str | None = None
    head_sha: Sha = ""
    head_branch: str | None = None
    head_repository: Repository | None = None


class MergeGroup(Struct, frozen=True):
    base_ref: str = ""


class Payload(Struct, frozen=True):
    action: str | None = None
    deleted: bool = False
    sender: User | None = None
    repository: Repository | None = None
    pull_request: Pull | None = None
    review: Review | None = None
    workflow_run: WorkflowRun | None = None
    merge_group: MergeGroup | None = None
    issue: Post | None = None
    comment: Post | None = None
