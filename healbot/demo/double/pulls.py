"""Routes for pull requests."""

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.issues import edit, listed
from healbot.demo.double.records import Pull
from healbot.demo.double.web import ApiError, Request, Response, Routes, answer, body_of, invalid, page

routes = Routes()


def find_pull(hub: Hub, number: str) -> Pull:
    pull = hub.issues.get(int(number))
    if not isinstance(pull, Pull):
        raise ApiError
    return pull


@routes.add("GET", "/pulls", "pull-requests")
def list_pulls(hub: Hub, request: Request) -> Response:
    head = request.query.get("head", "")
    found = [
        pull
        for pull in listed(request, hub.pulls)
        # GitHub ignores a `head` that names no owner.
        if (":" not in head or head == f"{pull.user if pull.fork else hub.owner}:{pull.head}")
        and request.query.get("base", pull.base) == pull.base
    ]
    return page(hub, request, found, lambda pull: shapes.listed_pull(hub, pull))


@routes.add("POST", "/pulls", "pull-requests")
def create_pull(hub: Hub, request: Request) -> Response:
    if hub.bot == "github-actions[bot]" and not hub.actions_may_open_pulls:
        raise ApiError(403, "GitHub Actions is not permitted to create or approve pull requests.")
    head, base = request.json["head"].removeprefix(f"{hub.owner}:"), request.json["base"]
    branches = hub.branches()
    for field, branch in (("head", head), ("base", base)):
        if branch not in branches:
            raise invalid("PullRequest", "invalid", field=field)
    if any((pull.state, pull.head, pull.base, pull.fork) == ("open", head, base, False) for pull in hub.pulls):
        raise invalid("PullRequest", message=f"A pull request already exists for {hub.owner}:{head}.")
    if hub.bare.contains(branches[base], branches[head]):
        raise invalid("PullRequest", message=f"No commits between {base} and {head}")
    pull = Pull(len(hub.issues) + 1, hub.bot, request.json["title"], body_of(request, "Issue"), head=head, base=base)
    hub.issues[pull.number] = pull
    hub.follow_branches()
    return answer(shapes.pull(hub, pull), 201)


@routes.add("GET", r"/pulls/(\d+)", "pull-requests", "contents")
def get_pull(hub: Hub, request: Request, number: str) -> Response:
    return answer(shapes.pull(hub, find_pull(hub, number)))


@routes.add("PATCH", r"/pulls/(\d+)", "pull-requests")
def update_pull(hub: Hub, request: Request, number: str) -> Response:
    pull = find_pull(hub, number)
    reopened = pull.state == "closed" and request.json.get("state") == "open"
    if reopened and (pull.merged or hub.bare.resolve(pull.head_ref) != pull.head_sha):
        raise invalid("PullRequest", field="state", message="state cannot be changed.")
    edit(hub, request, pull)
    pull.base = request.json.get("base", pull.base)
    hub.follow_branches()
    return answer(shapes.pull(hub, pull))


@routes.add("PUT", r"/pulls/(\d+)/merge", "contents")
def merge_pull(hub: Hub, request: Request, number: str) -> Response:
    pull = find_pull(hub, number)
    if request.json.get("sha", pull.head_sha) != pull.head_sha:
        raise ApiError(409, "Head branch was modified. Review and try the merge again.")
    if pull.state != "open" or pull.merge_sha is None or pull.base in hub.protected:
        raise ApiError(405, "Pull Request is not mergeable")
    hub.merge(pull, hub.bot, squash=request.json.get("merge_method") == "squash")
    return answer({"sha": pull.merge_sha, "merged": True, "message": "Pull Request successfully merged"})


@routes.add("POST", r"/pulls/(\d+)/requested_reviewers", "pull-requests")
def request_reviewers(hub: Hub, request: Request, number: str) -> Response:
    pull = find_pull(hub, number)
    people, teams = request.json.get("reviewers", []), request.json.get("team_reviewers", [])
    if pull.user in people:
        raise ApiError(422, "Review cannot be requested from pull request author.")
    if set(people) - hub.collaborators.keys() or (teams and hub.bot == "github-actions[bot]"):
        raise ApiError(422, "Reviews may only be requested from collaborators.")
    pull.reviewers = list(dict.fromkeys([*pull.reviewers, *people, *(f"{hub.owner}/{team}" for team in teams)]))
    return answer(shapes.listed_pull(hub, pull), 201)
