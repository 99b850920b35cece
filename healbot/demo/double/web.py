"""Requests, responses, GitHub's errors and paging, and the table that maps paths to functions."""

import json
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from email.message import Message
from typing import Any, TypeVar
from urllib.parse import urlencode

from healbot.demo.double.hub import Hub

Json = dict[str, Any]
Item = TypeVar("Item")
BODY_LIMIT = 65_536


@dataclass
class Response:
    status: int
    body: bytes = b""
    headers: dict[str, str] = field(default_factory=dict)


@dataclass
class Request:
    kind: str  # api, git or storage
    method: str
    path: str  # for the API, without the server's prefix
    query: dict[str, str]
    headers: Message
    body: bytes = field(repr=False)
    response: Response | None = field(default=None, repr=False)  # None when the connection was dropped

    @property
    def json(self) -> Any:
        return json.loads(self.body or b"{}")

    @property
    def writes(self) -> bool:
        return self.path.endswith("/git-receive-pack") if self.kind == "git" else self.method != "GET"


def answer(document: Any, status: int = 200, **headers: str) -> Response:
    return Response(
        status, json.dumps(document).encode(), {"Content-Type": "application/json; charset=utf-8"} | headers
    )


class ApiError(Exception):
    def __init__(self, status: int = 404, message: str = "Not Found", **more: Any) -> None:
        document = {"message": message, **more, "documentation_url": "https://docs.github.com/rest"}
        self.response = answer(document | {"status": str(status)}, status)


def invalid(resource: str, code: str = "custom", **details: str) -> ApiError:
    return ApiError(422, "Validation Failed", errors=[{"resource": resource, "code": code, **details}])


def body_of(request: Request, resource: str, default: str = "") -> str:
    body = str(request.json.get("body", default) or "")
    if len(body) > BODY_LIMIT:
        raise invalid(resource, field="body", message=f"Body is too long (maximum is {BODY_LIMIT} characters)")
    return body


def require(hub: Hub, request: Request, *scopes: str) -> None:
    """Refuse the request unless its token has one of these permissions."""
    read_only = hub.read_only_token in request.headers["Authorization"]
    enough = ("read", "write") if not request.writes else () if read_only else ("write",)
    if not any(hub.permissions.get(scope) in enough for scope in scopes):
        raise ApiError(403, "Resource not accessible by integration")


def page(hub: Hub, request: Request, items: Sequence[Item], shape: Callable[[Item], Json], key: str = "") -> Response:
    """One page of a list. With `key`, the list is wrapped in an object that also holds its length."""
    size = min(int(request.query.get("per_page", 30)), 100)
    number = int(request.query.get("page", 1))
    last = max(-(-len(items) // size), 1)
    shown = [shape(item) for item in items[(number - 1) * size : number * size]]
    response = answer({"total_count": len(items), key: shown} if key else shown)
    links = {"next": number + 1, "last": last} if number < last else {}
    links |= {"prev": number - 1, "first": 1} if number > 1 else {}
    if links:
        url = hub.api_url + request.path.replace(f"/repos/{hub.full_name}", f"/repositories/{hub.id}", 1)
        response.headers["Link"] = ", ".join(
            f'<{url}?{urlencode(request.query | {"page": target})}>; rel="{name}"' for name, target in links.items()
        )
    return response


Handler = Callable[..., Response]


@dataclass(frozen=True)
class Route:
    method: str
    pattern: re.Pattern[str]
    scopes: tuple[str, ...]
    handler: Handler


class Routes(list[Route]):
    """Routes below /repos/{owner}/{repo}. A handler gets the hub, the request and the groups of its pattern."""

    def add(self, method: str, pattern: str, *scopes: str) -> Callable[[Handler], Handler]:
        def register(handler: Handler) -> Handler:
            self.append(Route(method, re.compile(pattern), scopes, handler))
            return handler

        return register
