"""Git over HTTP: GitHub's checks of the credentials, in front of `git http-backend`."""

import base64
import re
from urllib.parse import urlencode

from healbot.demo.double.bare import HEADS, run_git
from healbot.demo.double.hub import Hub
from healbot.demo.double.web import Request, Response


def basic_credentials(token: str) -> str:
    return base64.b64encode(f"x-access-token:{token}".encode()).decode()


def serve_git(hub: Hub, request: Request) -> Response:
    match = re.fullmatch(rf"/{hub.full_name}(?:\.git)?(/info/refs|/git-upload-pack|/git-receive-pack)", request.path)
    if match is None:
        return _refusal(404, "Repository not found.")
    if len(request.headers.get_all("Authorization", [])) > 1:
        return _refusal(400, 'Duplicate header: "Authorization"')
    credentials = request.headers.get("Authorization", "").partition(" ")[2]
    if credentials not in map(basic_credentials, (hub.token, hub.read_only_token)):
        return _refusal(401, "Invalid username or token.", {"WWW-Authenticate": 'Basic realm="GitHub"'})
    may_push = credentials == basic_credentials(hub.token) and hub.permissions.get("contents") == "write"
    if (request.writes or request.query.get("service") == "git-receive-pack") and not may_push:
        return _refusal(403, f"Permission to {hub.full_name}.git denied to {hub.bot}.")
    response = _backend(hub, request, match[1])
    if request.writes:
        hub.follow_branches()
    return response


def _refusal(status: int, message: str, headers: dict[str, str] | None = None) -> Response:
    return Response(status, f"{message}\n".encode(), {"Content-Type": "text/plain"} | (headers or {}))


def _backend(hub: Hub, request: Request, path: str) -> Response:
    variables = {
        "GIT_PROJECT_ROOT": str(hub.bare.path),
        "GIT_HTTP_EXPORT_ALL": "1",
        "GIT_PROTOCOL": request.headers.get("Git-Protocol", ""),
        "PATH_INFO": path,
        "QUERY_STRING": urlencode(request.query),
        "REQUEST_METHOD": request.method,
        "REMOTE_USER": hub.bot,
        "CONTENT_TYPE": request.headers.get("Content-Type", ""),
        "CONTENT_LENGTH": str(len(request.body)),
        "HTTP_CONTENT_ENCODING": request.headers.get("Content-Encoding", ""),
        "PROTECTED": " ".join(HEADS + branch for branch in hub.protected),
    }
    # A client that dies mid-request makes the backend fail, after it has written its answer.
    output = run_git(hub.bare.path, "http-backend", stdin=request.body, env=variables, check=False)
    head, _, body = output.partition(b"\r\n\r\n")
    headers = dict(line.split(": ", 1) for line in head.decode().splitlines())
    return Response(int(headers.pop("Status", "200")[:3]), body, headers)
