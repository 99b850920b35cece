"""A chat completions endpoint on loopback, whose replies come from a function."""

import contextlib
import json
import re
import threading
from collections.abc import Callable, Iterator, Mapping
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import Any, NamedTuple


class Request(NamedTuple):
    path: str
    headers: Mapping[str, str]
    body: dict[str, Any]

    @property
    def prompt(self) -> str:
        return str(self.body["messages"][-1]["content"])

    @property
    def code(self) -> str:
        """The prompt's last fenced block."""
        return str(re.findall(r"(?ms)^(`{3,})\w*\n(.*?)\n\1$", self.prompt)[-1][1])


class Response(NamedTuple):
    status: int
    body: object  # bytes are sent as they are, and anything else as JSON
    headers: Mapping[str, str] = {}


def completion(text: object, finish_reason: str = "stop", **more: object) -> Response:
    choice = {"index": 0, "message": {"role": "assistant", "content": text}, "finish_reason": finish_reason}
    return Response(200, {"object": "chat.completion", "choices": [choice], **more})


def fenced(code: str) -> str:
    fence = "`" * max(3, 1 + max(map(len, re.findall("`+", code)), default=0))
    return f"{fence}\n{code}\n{fence}"


@contextlib.contextmanager
def serving(respond: Callable[[Request], Response]) -> Iterator[str]:
    """Yields the value for `model-url`."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self) -> None:
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status, reply, headers = respond(Request(self.path, dict(self.headers), body))
            content = reply if isinstance(reply, bytes) else json.dumps(reply).encode()
            with contextlib.suppress(ConnectionError):  # the client has timed out
                self.send_response(status)
                for name, value in {"Content-Length": str(len(content)), **headers}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1"
        finally:
            server.shutdown()
