"""Serves a hub on two loopback ports: one for the API and git, one for the downloads that the API redirects to."""

import json
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from healbot.demo.double import commits, issues, pulls, reviews, runs
from healbot.demo.double.hub import Hub
from healbot.demo.double.smart_http import serve_git
from healbot.demo.double.web import ApiError, Request, Response, Route, require

ROUTES = (*commits.routes, *issues.routes, *pulls.routes, *reviews.routes, *runs.routes)

# Gets each request and the function that would answer it. Returning None drops the connection.
Intercept = Callable[[Request, Callable[[Request], Response]], Response | None]


class Server:
    def __init__(self, hub: Hub, routes: Sequence[Route] = ROUTES, api_prefix: str = "") -> None:
        self.hub = hub
        self.routes = routes
        self.api_prefix = api_prefix  # /api/v3 on GitHub Enterprise Server
        self.requests: list[Request] = []
        self.intercept: Intercept = lambda request, respond: respond(request)

    @contextmanager
    def running(self) -> Iterator[None]:
        with _listening(self, storage=False) as main, _listening(self, storage=True) as storage:
            self.hub.server_url, self.hub.api_url, self.hub.storage_url = main, main + self.api_prefix, storage
            yield

    def respond(self, request: Request) -> Response:
        try:
            if request.kind == "git":
                return serve_git(self.hub, request)
            if request.kind == "storage":
                return runs.download(self.hub, request)
            return self._call(request)
        except ApiError as error:
            return error.response
        except json.JSONDecodeError:
            return ApiError(400, "Problems parsing JSON").response

    def _call(self, request: Request) -> Response:
        hub = self.hub
        if request.headers.get("Authorization", "").partition(" ")[2] not in (hub.token, hub.read_only_token):
            raise ApiError(401, "Bad credentials")
        if request.path == "/user":
            return commits.current_user(hub)
        path = request.path.replace(f"/repositories/{hub.id}", f"/repos/{hub.full_name}", 1)
        for route in self.routes:
            match = route.pattern.fullmatch(path.removeprefix(f"/repos/{hub.full_name}"))
            if match and route.method == request.method and path.startswith("/repos/"):
                if route.scopes:
                    require(hub, request, *route.scopes)
                with hub.lock:
                    return route.handler(hub, request, *match.groups())
        raise ApiError


class _Listener(ThreadingTCPServer):
    daemon_threads = True
    request_queue_size = 256

    def __init__(self, double: Server, storage: bool) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.double = double
        self.storage = storage


@contextmanager
def _listening(double: Server, storage: bool) -> Iterator[str]:
    with _Listener(double, storage) as listener:
        threading.Thread(target=listener.serve_forever, kwargs={"poll_interval": 0.02}, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{listener.server_address[1]}"
        finally:
            listener.shutdown()


class _Connection(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: _Listener

    def handle(self) -> None:
        with suppress(ConnectionError):
            super().handle()

    def _exchange(self) -> None:
        double = self.server.double
        request = self._read_request()
        double.requests.append(request)
        response = request.response = double.intercept(request, double.respond)
        if response is None:
            self.close_connection = True
            return
        self.send_response(response.status)
        for name, value in (response.headers | {"Content-Length": str(len(response.body))}).items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(response.body)

    do_GET = do_POST = do_PATCH = do_PUT = do_DELETE = _exchange  # noqa: N815

    def _read_request(self) -> Request:
        url = urlsplit(self.path)
        path, prefix = unquote(url.path), self.server.double.api_prefix
        if self.server.storage:
            kind = "storage"
        elif path.startswith(tuple(prefix + start for start in ("/repos/", "/repositories/", "/user"))):
            kind, path = "api", path.removeprefix(prefix)
        else:
            kind = "git"
        return Request(kind, self.command, path, dict(parse_qsl(url.query)), self.headers, self._read_body())

    def _read_body(self) -> bytes:
        if self.headers.get("Transfer-Encoding") != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        chunks: list[bytes] = []
        while not chunks or chunks[-1]:
            chunks.append(self.rfile.read(int(self.rfile.readline(), 16)))
            self.rfile.readline()
        return b"".join(chunks)

    def log_message(self, *_: Any) -> None:
        """Requests are kept in `Server.requests`, not printed."""
