"""The events that start a workflow, each as it stands at the moment that it is made."""

from dataclasses import dataclass

from healbot.demo.double import shapes
from healbot.demo.double.bare import HEADS
from healbot.demo.double.hub import CONTRIBUTOR, Hub
from healbot.demo.double.records import Comment, Issue, Pull, Review, WorkflowRun
from healbot.demo.double.web import Json


@dataclass(frozen=True)
class Event:
    name: str
    payload: Json
    ref: str
    sha: str
    token: str


def _event(hub: Hub, name: str, payload: Json, ref: str, sha: str, sender: str, fork: bool = False) -> Event:
    common = {"repository": shapes.repository(hub), "sender": shapes.user(hub, sender)}
    return Event(name, payload | common, ref, sha, hub.read_only_token if fork else hub.token)


def pull_request(hub: Hub, pull: Pull) -> Event:
    """A push to an open pull request, or the closing of a closed one."""
    action = "synchronize" if pull.state == "open" else "closed"
    payload = {"action": action, "number": pull.number, "pull_request": shapes.pull(hub, pull)}
    ref = HEADS + pull.base if pull.merged else f"refs/pull/{pull.number}/merge"
    sender = pull.closed_by or pull.user
    return _event(hub, "pull_request", payload, ref, pull.merge_sha or pull.head_sha, sender, pull.fork)


def pull_request_review(hub: Hub, pull: Pull, review: Review) -> Event:
    payload = {
        "action": "submitted",
        "pull_request": shapes.listed_pull(hub, pull),
        "review": shapes.review(hub, pull, review) | {"state": review.state.lower()},
    }
    ref = f"refs/pull/{pull.number}/merge"
    return _event(hub, "pull_request_review", payload, ref, pull.merge_sha or pull.head_sha, review.user, pull.fork)


def issue_comment(hub: Hub, thread: Issue, comment: Comment, editor: str | None = None) -> Event:
    """It runs on the default branch with a token that can write, and says nothing of a pull request's head."""
    payload = {
        "action": "edited" if editor else "created",
        "issue": shapes.issue(hub, thread),
        "comment": shapes.comment(hub, thread, comment),
    }
    tip = hub.branches()[hub.default_branch]
    return _event(hub, "issue_comment", payload, HEADS + hub.default_branch, tip, editor or comment.user)


def merge_group(hub: Hub, pull: Pull) -> Event:
    """Puts the pull request in the merge queue, which pushes its merge to a branch of the queue's own."""
    ref, sha = f"{HEADS}gh-readonly-queue/{pull.base}/pr-{pull.number}-{pull.base_sha}", pull.merge_sha or ""
    hub.bare.git("update-ref", ref, sha)
    group = {"head_sha": sha, "head_ref": ref, "base_sha": pull.base_sha, "base_ref": HEADS + pull.base}
    return _event(hub, "merge_group", {"action": "checks_requested", "merge_group": group}, ref, sha, pull.user)


def workflow_run(hub: Hub, run: WorkflowRun) -> Event:
    pull = run.pull
    sender = pull.user if pull else CONTRIBUTOR
    url = shapes.api(hub, f"/actions/runs/{run.id}")
    described = {
        **shapes.node(run.id),
        "name": "Contracts",
        "path": ".github/workflows/contracts.yml",
        "event": "pull_request" if pull else "push",
        "run_attempt": 1,
        "status": "completed",
        "conclusion": run.conclusion,
        "head_sha": run.head_sha,
        "head_branch": run.head_branch,
        "repository": shapes.repository(hub),
        "head_repository": shapes.repository(hub, pull.user if pull and pull.fork else None),
        "pull_requests": [_pull_reference(hub, pull)] if pull and not pull.fork and pull.state == "open" else [],
        "actor": shapes.user(hub, sender),
        "url": url,
        "html_url": shapes.site(hub, f"/actions/runs/{run.id}"),
        "artifacts_url": f"{url}/artifacts",
        "jobs_url": f"{url}/jobs",
    }
    payload = {"action": "completed", "workflow_run": described}
    return _event(hub, "workflow_run", payload, HEADS + hub.default_branch, hub.branches()[hub.default_branch], sender)


def _pull_reference(hub: Hub, pull: Pull) -> Json:
    repo = {"id": hub.id, "name": hub.name, "url": shapes.api(hub)}
    return {
        "id": shapes.listed_pull(hub, pull)["id"],
        "number": pull.number,
        "url": shapes.api(hub, f"/pulls/{pull.number}"),
        "head": {"ref": pull.head, "sha": pull.head_sha, "repo": repo},
        "base": {"ref": pull.base, "sha": pull.base_sha, "repo": repo},
    }


def on_branch(hub: Hub, name: str = "push", branch: str = "") -> Event:
    """A push, schedule or workflow_dispatch event, by default on the default branch."""
    ref = HEADS + (branch or hub.default_branch)
    sha = hub.bare.refs()[ref]
    if name == "schedule":
        return Event(name, {"schedule": "17 3 * * *"}, ref, sha, hub.token)
    payload: Json = {"ref": ref}
    if name == "push":
        payload |= {"before": hub.bare.resolve(f"{sha}^") or "0" * 40, "after": sha, "deleted": False, "forced": False}
    return _event(hub, name, payload, ref, sha, CONTRIBUTOR)
