"""Routes for issues, and for the comments and labels that pull requests share with them."""

from collections.abc import Iterable
from typing import TypeVar

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.records import Comment, Issue, Pull
from healbot.demo.double.web import ApiError, Request, Response, Routes, answer, body_of, invalid, page, require

routes = Routes()
Thread = TypeVar("Thread", bound=Issue)


def listed(request: Request, threads: Iterable[Thread]) -> list[Thread]:
    """Filter by state and sort, as both the list of issues and the list of pull requests do."""
    state = request.query.get("state", "open")
    by_update = request.query.get("sort") == "updated"
    return sorted(
        (thread for thread in threads if state in ("all", thread.state)),
        key=lambda thread: (thread.closed_at or thread.created_at if by_update else "", thread.number),
        reverse=request.query.get("direction", "desc") == "desc",
    )


def edit(hub: Hub, request: Request, thread: Issue) -> None:
    thread.body = body_of(request, "Issue", thread.body)
    thread.title = request.json.get("title", thread.title)
    state = request.json.get("state", thread.state)
    if state == "open":
        thread.state, thread.closed_at, thread.closed_by = "open", None, None
    elif thread.state == "open":
        hub.close(thread, hub.bot)


def _find(hub: Hub, request: Request, number: str | int) -> Issue:
    issue = hub.issues.get(int(number))
    if issue is None:
        raise ApiError
    require(hub, request, "pull-requests" if isinstance(issue, Pull) else "issues")
    return issue


def _label(hub: Hub, request: Request, issue: Issue, names: list[str]) -> None:
    if set(names) - hub.labels:
        require(hub, request, "issues")
    hub.labels.update(names)
    issue.labels = list(dict.fromkeys(issue.labels + names))


@routes.add("GET", "/issues", "issues")
def list_issues(hub: Hub, request: Request) -> Response:
    labels = set(filter(None, request.query.get("labels", "").split(",")))
    found = [
        issue
        for issue in listed(request, hub.issues.values())
        if labels <= set(issue.labels) and request.query.get("creator", issue.user) == issue.user
    ]
    return page(hub, request, found, lambda issue: shapes.issue(hub, issue))


@routes.add("POST", "/issues", "issues")
def create_issue(hub: Hub, request: Request) -> Response:
    issue = Issue(len(hub.issues) + 1, hub.bot, request.json["title"], body_of(request, "Issue"))
    _label(hub, request, issue, request.json.get("labels", []))
    hub.issues[issue.number] = issue
    return answer(shapes.issue(hub, issue), 201)


# The repository is private, so the permission for pull requests is not enough even for one of them.
@routes.add("GET", r"/issues/(\d+)", "issues")
def get_issue(hub: Hub, request: Request, number: str) -> Response:
    return answer(shapes.issue(hub, _find(hub, request, number)))


@routes.add("PATCH", r"/issues/(\d+)")
def update_issue(hub: Hub, request: Request, number: str) -> Response:
    issue = _find(hub, request, number)
    edit(hub, request, issue)
    return answer(shapes.issue(hub, issue))


@routes.add("POST", r"/issues/(\d+)/labels")
def add_labels(hub: Hub, request: Request, number: str) -> Response:
    issue = _find(hub, request, number)
    _label(hub, request, issue, request.json if isinstance(request.json, list) else request.json["labels"])
    return answer([shapes.label(hub, name) for name in issue.labels])


@routes.add("GET", r"/issues/(\d+)/comments")
def list_comments(hub: Hub, request: Request, number: str) -> Response:
    issue = _find(hub, request, number)
    return page(hub, request, issue.comments, lambda comment: shapes.comment(hub, issue, comment))


@routes.add("POST", r"/issues/(\d+)/comments")
def create_comment(hub: Hub, request: Request, number: str) -> Response:
    issue = _find(hub, request, number)
    return answer(shapes.comment(hub, issue, hub.comment(issue, _comment_body(request), hub.bot)), 201)


@routes.add("PATCH", r"/issues/comments/(\d+)")
def update_comment(hub: Hub, request: Request, comment_id: str) -> Response:
    issue, comment = _find_comment(hub, request, comment_id)
    comment.body = _comment_body(request)
    return answer(shapes.comment(hub, issue, comment))


@routes.add("DELETE", r"/issues/comments/(\d+)")
def delete_comment(hub: Hub, request: Request, comment_id: str) -> Response:
    issue, comment = _find_comment(hub, request, comment_id)
    issue.comments.remove(comment)
    return Response(204)


@routes.add("POST", r"/issues/comments/(\d+)/reactions")
def create_reaction(hub: Hub, request: Request, comment_id: str) -> Response:
    _, comment = _find_comment(hub, request, comment_id)
    content = request.json["content"]
    is_new = content not in comment.reactions
    comment.reactions += [content] * is_new
    shape = {**shapes.node(comment.id), "user": shapes.user(hub, hub.bot), "created_at": comment.created_at}
    return answer(shape | {"content": content}, 201 if is_new else 200)


def _find_comment(hub: Hub, request: Request, comment_id: str) -> tuple[Issue, Comment]:
    for issue in hub.issues.values():
        for comment in issue.comments:
            if comment.id == int(comment_id):
                return _find(hub, request, issue.number), comment
    raise ApiError


def _comment_body(request: Request) -> str:
    body = body_of(request, "IssueComment")
    if not body.strip():
        raise invalid("IssueComment", "unprocessable", field="data", message="Body cannot be blank")
    return body
