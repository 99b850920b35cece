"""Routes about people, and commits as GitHub lists them."""

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.web import ApiError, Json, Request, Response, Routes, answer

routes = Routes()


def current_user(hub: Hub) -> Response:
    if hub.bot.endswith("[bot]"):
        raise ApiError(403, "Resource not accessible by integration")
    return answer(shapes.user(hub, hub.bot))


@routes.add("GET", "/collaborators/([^/]+)/permission")
def get_permission(hub: Hub, request: Request, login: str) -> Response:
    role = hub.collaborators.get(login, "none")
    return answer({"permission": role, "role_name": role, "user": shapes.user(hub, login) | {"role_name": role}})


def commits(hub: Hub, *revisions: str) -> list[Json]:
    """The commits that `git log` lists, oldest first."""
    layout = "%x01".join(("%H", "%T", "%P", "%an", "%ae", "%aI", "%cn", "%ce", "%cI", "%B"))
    entries = hub.bare.git("log", "-z", "--reverse", f"--format={layout}", *revisions, "--").split("\0")[:-1]
    return [_commit(hub, *entry.split("\x01", 9)) for entry in entries]


def _commit(hub: Hub, sha: str, tree: str, parents: str, *fields: str) -> Json:
    def link(kind: str, name: str) -> Json:
        return {"sha": name, "url": shapes.api(hub, f"/{kind}/{name}"), "html_url": shapes.site(hub, f"/commit/{name}")}

    author, committer = (dict(zip(("name", "email", "date"), fields[at:], strict=False)) for at in (0, 3))
    return {
        **link("commits", sha),
        "node_id": f"C_{sha}",
        "comments_url": shapes.api(hub, f"/commits/{sha}/comments"),
        "author": shapes.user(hub, author["name"]),
        "committer": shapes.user(hub, committer["name"]),
        "parents": [link("commits", parent) for parent in parents.split()],
        "commit": {
            "url": shapes.api(hub, f"/git/commits/{sha}"),
            "author": author,
            "committer": committer,
            "message": fields[6].rstrip("\n"),
            "tree": link("git/trees", tree),
            "comment_count": 0,
        },
    }
