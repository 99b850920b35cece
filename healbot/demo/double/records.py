"""What the double remembers, apart from git objects."""

from dataclasses import dataclass, field
from datetime import UTC, datetime


def timestamp() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


@dataclass
class Comment:
    id: int
    user: str
    body: str
    created_at: str = field(default_factory=timestamp)
    reactions: list[str] = field(default_factory=list)  # healbot's


@dataclass(kw_only=True)
class Review(Comment):
    state: str
    commit: str


@dataclass(kw_only=True)
class ReviewComment(Comment):
    review_id: int
    commit: str
    path: str
    line: int
    start_line: int | None


@dataclass
class Issue:
    number: int
    user: str
    title: str
    body: str
    state: str = "open"
    labels: list[str] = field(default_factory=list)
    comments: list[Comment] = field(default_factory=list)
    created_at: str = field(default_factory=timestamp)
    closed_at: str | None = None
    closed_by: str | None = None


@dataclass(kw_only=True)
class Pull(Issue):
    head: str
    base: str
    fork: bool = False  # the head branch is in the author's own copy of the repository
    head_sha: str = ""
    base_sha: str = ""
    merge_sha: str | None = None  # the test merge while open, the real one once merged; None on a conflict
    merged: bool = False
    reviewers: list[str] = field(default_factory=list)
    reviews: list[Review] = field(default_factory=list)
    review_comments: list[ReviewComment] = field(default_factory=list)

    @property
    def head_ref(self) -> str:
        return f"refs/forks/{self.user}/{self.head}" if self.fork else f"refs/heads/{self.head}"


@dataclass
class Artifact:
    id: int
    name: str
    content: bytes
    zipped: bool = True
    expired: bool = False


@dataclass
class Job:
    id: int
    name: str
    log: str
    conclusion: str | None = "failure"  # None while it runs


@dataclass
class WorkflowRun:
    id: int
    head_sha: str
    head_branch: str
    pull: Pull | None = None
    conclusion: str = "failure"
    artifacts: list[Artifact] = field(default_factory=list)
    jobs: list[Job] = field(default_factory=list)
    created_at: str = field(default_factory=timestamp)
