"""One repository as GitHub keeps it, and the things that people do to it."""

import io
import itertools
import secrets
import threading
import zipfile
from collections.abc import Mapping
from pathlib import Path

from healbot.demo.double.bare import HEADS, Bare, Files, identity
from healbot.demo.double.records import Artifact, Comment, Issue, Job, Pull, Review, WorkflowRun, timestamp

CONTRIBUTOR = "contributor"
MAINTAINER = "maintainer"
OUTSIDER = "outsider"


class Hub:
    id = 1000
    owner = "example"
    name = "shop"
    full_name = f"{owner}/{name}"

    def __init__(self, folder: Path, default_branch: str = "main") -> None:
        self.folder = folder
        self.default_branch = default_branch
        self.bare = Bare(folder / "remote.git", default_branch)
        self.lock = threading.RLock()
        self.ids = itertools.count(5000)
        self.issues: dict[int, Issue] = {}
        self.runs: dict[int, WorkflowRun] = {}
        self.server_url = self.api_url = self.storage_url = ""  # set while it is served

        self.token = f"ghs_{secrets.token_hex(20)}"
        self.read_only_token = f"ghs_{secrets.token_hex(20)}"
        self.bot = "github-actions[bot]"
        self.permissions = {"contents": "write", "pull-requests": "write", "issues": "write", "actions": "read"}
        self.collaborators = {MAINTAINER: "admin", CONTRIBUTOR: "write"}
        self.labels: set[str] = set()
        self.protected: set[str] = set()
        self.actions_may_open_pulls = True

    @property
    def pulls(self) -> list[Pull]:
        return [issue for issue in self.issues.values() if isinstance(issue, Pull)]

    def branches(self) -> dict[str, str]:
        return {ref.removeprefix(HEADS): sha for ref, sha in self.bare.refs().items() if ref.startswith(HEADS)}

    def read(self, revision: str, path: str) -> str:
        return self.bare.read(revision, path).decode()

    def commit(
        self,
        files: Files,
        onto: str | Pull | None = None,
        message: str = "Change files",
        user: str = CONTRIBUTOR,
        modes: Mapping[str, str] | None = None,
    ) -> str:
        """Push a commit to a branch or a pull request. A new branch starts at the default one."""
        ref = onto.head_ref if isinstance(onto, Pull) else HEADS + (onto or self.default_branch)
        with self.lock:
            parent = self.bare.resolve(ref) or self.bare.resolve("HEAD")
            sha = self.bare.commit(ref, parent, files, message, user, modes or {})
            self.follow_branches()
        return sha

    def open_pull(
        self, files: Files, head: str = "feature", base: str = "", title: str = "Add a feature", fork: bool = False
    ) -> Pull:
        user = OUTSIDER if fork else CONTRIBUTOR
        with self.lock:
            pull = Pull(len(self.issues) + 1, user, title, "", head=head, base=base or self.default_branch, fork=fork)
            parent = self.bare.resolve(pull.head_ref) or self.bare.resolve(HEADS + pull.base)
            self.bare.commit(pull.head_ref, parent, files, title, user, {})
            self.issues[pull.number] = pull
            self.follow_branches()
        return pull

    def comment(self, issue: Issue, body: str, user: str = CONTRIBUTOR) -> Comment:
        issue.comments.append(Comment(next(self.ids), user, body))
        return issue.comments[-1]

    def review(self, pull: Pull, state: str = "APPROVED", user: str = MAINTAINER, body: str = "") -> Review:
        pull.reviews.append(Review(next(self.ids), user, body, state=state, commit=pull.head_sha))
        return pull.reviews[-1]

    def close(self, issue: Issue, user: str = MAINTAINER) -> None:
        issue.state, issue.closed_at, issue.closed_by = "closed", timestamp(), user

    def merge(self, pull: Pull, user: str = MAINTAINER, squash: bool = False, delete_branch: bool = False) -> None:
        """Press the merge button. Deleting the branch with it moves the pull requests that target it."""
        parents = [pull.base_sha] if squash else [pull.base_sha, pull.head_sha]
        message = f"{pull.title} (#{pull.number})" if squash else f"Merge pull request #{pull.number}"
        with self.lock:
            pull.merge_sha = self.bare.commit_tree(f"{pull.merge_sha}^{{tree}}", parents, message, identity(user))
            self.bare.git("update-ref", HEADS + pull.base, pull.merge_sha)
            pull.merged = True
            self.close(pull, user)
            if delete_branch:
                for child in self.pulls:
                    if child.state == "open" and child.base == pull.head:
                        child.base = pull.base
                self.bare.git("update-ref", "-d", pull.head_ref)
            self.follow_branches()

    def add_run(
        self,
        of: Pull | str,
        artifacts: Mapping[str, Mapping[str, str | bytes]] | None = None,
        logs: Mapping[str, str] | None = None,
    ) -> WorkflowRun:
        """A failed run of a pull request or a branch, with the files of each artifact and the log of each job."""
        if isinstance(of, Pull):
            run = WorkflowRun(next(self.ids), of.head_sha, of.head, of)
        else:
            run = WorkflowRun(next(self.ids), self.branches()[of], of)
        run.artifacts = [Artifact(next(self.ids), name, _zip(files)) for name, files in (artifacts or {}).items()]
        run.jobs = [Job(next(self.ids), name, log) for name, log in (logs or {}).items()]
        self.runs[run.id] = run
        return run

    def follow_branches(self) -> None:
        """Bring the open pull requests up to date with their branches, as GitHub does after a push."""
        with self.lock:
            refs = self.bare.refs()
            for pull in (pull for pull in self.pulls if pull.state == "open"):
                head, base = refs.get(pull.head_ref), refs.get(HEADS + pull.base)
                if head is None or base is None:
                    self.close(pull, self.bot)
                elif (head, base) != (pull.head_sha, pull.base_sha):
                    self._move(pull, head, base)

    def _move(self, pull: Pull, head: str, base: str) -> None:
        pull.head_sha, pull.base_sha = head, base
        tree = self.bare.merged_tree(base, head)
        message = f"Merge {head} into {base}"
        pull.merge_sha = tree and self.bare.commit_tree(tree, [base, head], message, identity("GitHub"))
        refs = f"refs/pull/{pull.number}"
        updates = f"update {refs}/head {head}\nupdate {refs}/merge {pull.merge_sha or '0' * 40}\n"
        self.bare.git("update-ref", "--stdin", stdin=updates.encode())


def _zip(files: Mapping[str, str | bytes]) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()
