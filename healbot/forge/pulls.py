"""Pull requests."""

from collections.abc import Sequence
from urllib.parse import quote

from msgspec import Struct

from healbot.forge.api import Api, Need, PassingError, RejectedError
from healbot.forge.shapes import Pull, User
from healbot.repo.scratch import RefusedError

_READ = Need("read pull requests", "pull-requests: read")
_WRITE = "pull-requests: write"
_SETTING = (
    "This repository does not let Actions open pull requests. Turn on “Allow GitHub Actions to create and approve "
    "pull requests” under Settings → Actions → General."
)


class _Access(Struct):
    permission: str = "none"


class _Closing(Struct):
    closed_by: User | None = None


def get_pull(api: Api, number: int) -> Pull:
    return api.get(f"pulls/{number}", Pull, _READ)


def closer_of(api: Api, number: int) -> User | None:
    """Only its issue says who closed a pull request."""
    return api.get(f"issues/{number}", _Closing, Need(f"tell who closed #{number}", "issues: read")).closed_by


def open_pulls(api: Api) -> list[Pull]:
    return list(api.pages("pulls", Pull, _READ, state="open"))


def pulls_from(api: Api, repository: str, branch: str, state: str) -> list[Pull]:
    """The pull requests whose head is this branch of this repository, oldest first."""
    listed = api.pages("pulls", Pull, _READ, state=state, head=f"{repository.partition('/')[0]}:{branch}")
    return sorted((p for p in listed if p.head.ref == branch and p.head.is_in(repository)), key=lambda p: p.number)


def create_pull(api: Api, head: str, base: str, title: str, body: str) -> Pull:
    def look() -> Pull | None:
        return next(iter(pulls_from(api, api.repository, head, "open")), None)

    fields = {"head": head, "base": base, "title": title, "body": body}
    try:
        return api.create("pulls", fields, Pull, Need("open the pull request", _WRITE), look)
    except RejectedError as error:
        if error.status == 422 and (existing := look()):
            return existing
        # The status is the same as for a missing permission.
        if "not permitted to create" in error.said:
            raise RefusedError(_SETTING) from None
        raise


def update_pull(api: Api, number: int, **fields: str) -> None:
    api.reply("PATCH", f"pulls/{number}", Need("update the pull request", _WRITE), fields)


def add_labels(api: Api, number: int, labels: Sequence[str]) -> None:
    """Whoever opened the pull request may label it, but a label that does not exist yet needs a further permission."""
    try:
        _follow_up(api, f"issues/{number}/labels", {"labels": labels}, Need("add the labels", _WRITE))
    except RejectedError as error:
        if error.status != 403:
            raise
        raise RefusedError(
            f"#{number} did not get its labels ({', '.join(labels)}). Creating a label needs `issues: write`: "
            "give the job that permission, or create the label once by hand."
        ) from None


def request_reviewers(api: Api, number: int, names: Sequence[str]) -> None:
    """A name with a slash is a team, as in `org/team`."""
    bare = [name.removeprefix("@") for name in names]
    body = {
        "reviewers": [name for name in bare if "/" not in name],
        "team_reviewers": [name.partition("/")[2] for name in bare if "/" in name],
    }
    need = Need(f"ask {', '.join(bare)} for a review", _WRITE)
    _follow_up(api, f"pulls/{number}/requested_reviewers", body, need)


def can_write(api: Api, login: str) -> bool:
    try:
        access = api.get(f"collaborators/{quote(login)}/permission", _Access, Need("read a role", "contents: read"))
    except RejectedError:
        return False
    return access.permission in ("admin", "maintain", "write")


def merge_pull(api: Api, pull: Pull) -> None:
    """Merge exactly this head, by the first method that the repository allows."""
    for method in ("merge", "rebase", "squash"):
        try:
            body = {"sha": pull.head.sha, "merge_method": method}
            api.reply("PUT", f"pulls/{pull.number}/merge", Need("merge the pull request", "contents: write"), body)
        except RejectedError as error:
            if get_pull(api, pull.number).is_merged:
                return
            if error.status != 405 or method == "squash":
                raise
        else:
            return


def _follow_up(api: Api, path: str, body: object, need: Need) -> None:
    """For a moment after a pull request is opened, GitHub may not know it."""

    def attempt() -> None:
        try:
            api.reply("POST", path, need, body)
        except RejectedError as error:
            if "Could not resolve to a node" in error.said:
                raise PassingError(f"{error} Run the job again.") from None
            raise

    api.persist(attempt)
