"""Routes for the repository itself: people, commits and comparisons."""

import re

from healbot.demo.double import shapes
from healbot.demo.double.hub import Hub
from healbot.demo.double.web import ApiError, Json, Request, Response, Routes, answer

routes = Routes()
_STATUSES = {"A": "added", "D": "removed", "R": "renamed"}
_COMPARED_COMMITS = 250
_COMPARED_FILES = 300


def current_user(hub: Hub) -> Response:
    if hub.bot.endswith("[bot]"):
        raise ApiError(403, "Resource not accessible by integration")
    return answer(shapes.user(hub, hub.bot))


@routes.add("GET", "")
def get_repository(hub: Hub, request: Request) -> Response:
    return answer(shapes.repository(hub))


@routes.add("GET", "/collaborators/([^/]+)/permission")
def get_permission(hub: Hub, request: Request, login: str) -> Response:
    role = hub.collaborators.get(login, "none")
    return answer({"permission": role, "role_name": role, "user": shapes.user(hub, login) | {"role_name": role}})


@routes.add("GET", r"/compare/(.+)\.\.\.(.+)", "contents")
def compare(hub: Hub, request: Request, left: str, right: str) -> Response:
    base, head = hub.bare.resolve(left), hub.bare.resolve(right)
    fork_point = base and head and hub.bare.ask("merge-base", base, head)
    if not (base and head and fork_point):
        raise ApiError
    behind, ahead = map(int, hub.bare.git("rev-list", "--left-right", "--count", f"{base}...{head}").split())
    url = shapes.api(hub, f"/compare/{base}...{head}")
    return answer(
        {
            **dict.fromkeys(("url", "html_url", "permalink_url", "diff_url", "patch_url"), url),
            "status": (("identical", "ahead"), ("behind", "diverged"))[behind > 0][ahead > 0],
            "ahead_by": ahead,
            "behind_by": behind,
            "total_commits": ahead,
            "base_commit": commits(hub, "-1", base)[0],
            "merge_base_commit": commits(hub, "-1", fork_point)[0],
            "commits": commits(hub, f"-{_COMPARED_COMMITS}", f"{base}..{head}"),
            "files": changed_files(hub, base, head)[:_COMPARED_FILES],
        }
    )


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


def changed_files(hub: Hub, base: str, head: str) -> list[Json]:
    """What `head` changed since it left `base`."""
    span = f"{base}...{head}"
    words = iter(hub.bare.git("diff", "--raw", "--no-abbrev", "-z", "-M", span).split("\0")[:-1])
    patches = re.split("^diff --git .*\n", hub.bare.git("diff", "-M", span), flags=re.MULTILINE)[1:]
    files = []
    for summary, text in zip(words, patches, strict=False):
        *_, blob, letter = summary.split()
        names = {"previous_filename": next(words)} if letter[0] == "R" else {}
        _, start, hunks = text.partition("\n@@")
        patch = (start + hunks).strip("\n")
        added, deleted = patch.count("\n+"), patch.count("\n-")
        files.append(
            {
                **names,
                **dict.fromkeys(("blob_url", "raw_url", "contents_url"), shapes.api(hub, f"/git/blobs/{blob}")),
                **({"patch": patch} if patch else {}),
                "filename": next(words),
                "sha": blob,
                "status": _STATUSES.get(letter[0], "modified"),
                "additions": added,
                "deletions": deleted,
                "changes": added + deleted,
            }
        )
    return files
