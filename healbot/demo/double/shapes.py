"""Records as GitHub's JSON, with every key that its OpenAPI description requires."""

import zlib

from healbot.demo.double.hub import Hub
from healbot.demo.double.records import Comment, Issue, Pull, Review, ReviewComment
from healbot.demo.double.web import Json

_FOUNDED = "2020-01-01T00:00:00Z"
_USER_LINKS = "avatar events followers following gists organizations received_events repos starred subscriptions"
_REPOSITORY_LINKS = """
    archive assignees blobs branches clone collaborators comments commits compare contents contributors deployments
    downloads events forks git git_commits git_refs git_tags hooks issue_comment issue_events issues keys labels
    languages merges milestones notifications pulls releases ssh stargazers statuses subscribers subscription svn tags
    teams trees"""
_REPOSITORY_COUNTS = """
    forks forks_count network_count open_issues open_issues_count size stargazers_count subscribers_count watchers
    watchers_count"""
_REPOSITORY_SWITCHES = "archived disabled has_discussions has_downloads has_pages has_projects has_wiki"


def api(hub: Hub, path: str = "") -> str:
    return f"{hub.api_url}/repos/{hub.full_name}{path}"


def site(hub: Hub, path: str = "") -> str:
    return f"{hub.server_url}/{hub.full_name}{path}"


def node(number: int) -> Json:
    return {"id": number, "node_id": f"N_{number}"}


def _links(url: str, names: str) -> Json:
    """Links that healbot never follows, so only their presence matters."""
    return {f"{name}_url": f"{url}/{name}" for name in names.split()}


def user(hub: Hub, login: str) -> Json:
    url = f"{hub.api_url}/users/{zlib.crc32(login.encode())}"
    return {
        **node(zlib.crc32(login.encode())),
        **_links(url, _USER_LINKS),
        "login": login,
        "type": "Bot" if login.endswith("[bot]") else "User",
        "url": url,
        "html_url": url,
        "gravatar_id": "",
        "site_admin": False,
    }


def repository(hub: Hub, fork_owner: str | None = None) -> Json:
    owner = fork_owner or hub.owner
    url = f"{hub.api_url}/repos/{owner}/{hub.name}"
    return {
        **node(hub.id + bool(fork_owner)),
        **_links(url, _REPOSITORY_LINKS),
        **dict.fromkeys(_REPOSITORY_COUNTS.split(), 0),
        **dict.fromkeys(_REPOSITORY_SWITCHES.split(), False),
        **dict.fromkeys(("description", "homepage", "language", "license", "mirror_url")),
        **dict.fromkeys(("created_at", "updated_at", "pushed_at"), _FOUNDED),
        "name": hub.name,
        "full_name": f"{owner}/{hub.name}",
        "owner": user(hub, owner),
        "fork": bool(fork_owner),
        "private": True,
        "has_issues": True,
        "default_branch": hub.default_branch,
        "url": url,
        "html_url": f"{hub.server_url}/{owner}/{hub.name}",
        "clone_url": f"{hub.server_url}/{owner}/{hub.name}.git",
    }


def label(hub: Hub, name: str) -> Json:
    number = zlib.crc32(name.encode())
    fixed = {"color": "ededed", "default": False, "description": "", "archived_at": None, "archived_by": None}
    return {**node(number), **fixed, "name": name, "url": api(hub, f"/labels/{number}")}


def _authored(hub: Hub, record: Issue | Comment) -> Json:
    return {
        "user": user(hub, record.user),
        "author_association": "COLLABORATOR" if record.user in hub.collaborators else "NONE",
        "body": record.body,
        "created_at": record.created_at,
        "updated_at": record.created_at,
    }


def _page_of(hub: Hub, record: Issue) -> str:
    return site(hub, f"/{'pull' if isinstance(record, Pull) else 'issues'}/{record.number}")


def _thread(hub: Hub, record: Issue) -> Json:
    return {
        **node(100_000 + record.number),
        **_authored(hub, record),
        "number": record.number,
        "title": record.title,
        "body": record.body or None,
        "state": record.state,
        "labels": [label(hub, name) for name in record.labels],
        "html_url": _page_of(hub, record),
        "comments_url": api(hub, f"/issues/{record.number}/comments"),
        "updated_at": record.closed_at or record.created_at,
        "closed_at": record.closed_at,
        "locked": False,
        "assignee": None,
        "milestone": None,
    }


def issue(hub: Hub, record: Issue) -> Json:
    url = api(hub, f"/issues/{record.number}")
    shape = _thread(hub, record) | _links(url, "events labels")
    shape |= {"url": url, "repository_url": api(hub), "comments": len(record.comments)}
    shape["closed_by"] = user(hub, record.closed_by) if record.closed_by else None
    if isinstance(record, Pull):
        url = api(hub, f"/pulls/{record.number}")
        shape["pull_request"] = _links(url, "diff patch html") | {"url": url}
    return shape


def _branch(hub: Hub, ref: str, sha: str, fork_owner: str | None = None) -> Json:
    repo = repository(hub, fork_owner)
    return {"label": f"{repo['owner']['login']}:{ref}", "ref": ref, "sha": sha, "repo": repo, "user": repo["owner"]}


def listed_pull(hub: Hub, record: Pull) -> Json:
    """A pull request in a list, which lacks keys such as `merged`."""
    url = api(hub, f"/pulls/{record.number}")
    related = ("self", "html", "issue", "comments", "review_comments", "review_comment", "commits", "statuses")
    return {
        **_thread(hub, record),
        **_links(url, "commits diff patch review_comment review_comments statuses"),
        "_links": {name: {"href": url} for name in related},
        "url": url,
        "issue_url": api(hub, f"/issues/{record.number}"),
        "head": _branch(hub, record.head, record.head_sha, record.user if record.fork else None),
        "base": _branch(hub, record.base, record.base_sha),
        "merge_commit_sha": record.merge_sha,
        "merged_at": record.closed_at if record.merged else None,
        "requested_reviewers": [user(hub, name) for name in record.reviewers if "/" not in name],
        "draft": False,
        "auto_merge": None,
    }


def pull(hub: Hub, record: Pull) -> Json:
    span = f"{record.base_sha}..{record.head_sha}"
    counts = [line.split("\t") for line in hub.bare.git("diff", "--numstat", span.replace("..", "...")).splitlines()]
    return listed_pull(hub, record) | {
        "merged": record.merged,
        "merged_by": user(hub, record.closed_by) if record.merged and record.closed_by else None,
        "mergeable": record.merge_sha is not None if record.state == "open" else None,
        "mergeable_state": "unstable" if record.merge_sha else "dirty",
        "maintainer_can_modify": False,
        "comments": len(record.comments),
        "review_comments": len(record.review_comments),
        "commits": int(hub.bare.git("rev-list", "--count", span)),
        "changed_files": len(counts),
        "additions": sum(int(added) for added, *_ in counts if added != "-"),
        "deletions": sum(int(deleted) for _, deleted, *_ in counts if deleted != "-"),
    }


def comment(hub: Hub, parent: Issue, record: Comment) -> Json:
    return {
        **node(record.id),
        **_authored(hub, record),
        "url": api(hub, f"/issues/comments/{record.id}"),
        "html_url": f"{_page_of(hub, parent)}#issuecomment-{record.id}",
        "issue_url": api(hub, f"/issues/{parent.number}"),
    }


def _on_pull(hub: Hub, parent: Pull, record: Review | ReviewComment) -> Json:
    url = api(hub, f"/pulls/{parent.number}")
    return {
        **node(record.id),
        **_authored(hub, record),
        "_links": {name: {"href": url} for name in ("self", "html", "pull_request")},
        "commit_id": record.commit,
        "html_url": f"{_page_of(hub, parent)}#r{record.id}",
        "pull_request_url": url,
    }


def review(hub: Hub, parent: Pull, record: Review) -> Json:
    return _on_pull(hub, parent, record) | {"state": record.state, "submitted_at": record.created_at}


def review_comment(hub: Hub, parent: Pull, record: ReviewComment) -> Json:
    return _on_pull(hub, parent, record) | {
        "url": api(hub, f"/pulls/comments/{record.id}"),
        "pull_request_review_id": record.review_id,
        "original_commit_id": record.commit,
        "path": record.path,
        "line": record.line,
        "start_line": record.start_line,
        "side": "RIGHT",
        "diff_hunk": "",
    }
