"""GitHub's REST API for one repository: paging, bounded retries, and failures in plain words."""

import itertools
import json
import time
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

import msgspec
import requests
from github import Auth, Github

from healbot import __version__
from healbot.errors import HealbotError
from healbot.repo.scratch import RefusedError

T = TypeVar("T")

TIMEOUT = 30  # seconds
LONGEST_WAIT = 120  # seconds that one run spends on rate limits
PAUSES = (0.5, 1, 2)


class RejectedError(RefusedError):
    """GitHub answered 4xx, for a reason that trying again will not change."""

    def __init__(self, status: int, said: str, request: str, permission: str) -> None:
        self.status = status
        self.said = said
        remedy = f" Give the job the `{permission}` permission." if status in (403, 404) else ""
        super().__init__(f"GitHub refused to {request} ({status}: {said}).{remedy}")


class PassingError(HealbotError):
    """A fault that may pass. If the request was a write, it may have taken effect."""


class Need(NamedTuple):
    """What a request is for, and the permission that allows it."""

    purpose: str
    permission: str


class Reply(NamedTuple):
    headers: Mapping[str, Any]
    text: str


class Api:
    def __init__(self, url: str, repository: str, token: str, sleep: Callable[[float], None] = time.sleep) -> None:
        self.repository = repository
        self._url = url
        self._sleep = sleep
        self._waited = 0.0
        # PyGithub's own retries would repeat a POST, and its throttle sleeps a second before each write.
        self._requester = Github(
            auth=Auth.Token(token),
            base_url=url,
            timeout=TIMEOUT,
            user_agent=f"healbot/{__version__}",
            retry=None,
            seconds_between_requests=None,
            seconds_between_writes=None,
        ).requester

    def get(self, path: str, shape: type[T], need: Need) -> T:
        return self.send("GET", path, None, shape, need)

    def send(self, method: str, path: str, body: object, shape: type[T], need: Need) -> T:
        """Make a request that is safe to repeat."""
        return self._parse(self.reply(method, path, need, body), shape)

    def create(self, path: str, body: object, shape: type[T], need: Need, look: Callable[[], T | None]) -> T:
        """POST something that must exist only once. After a fault, `look` says whether it was made all the same."""
        doubtful = False

        def attempt() -> T:
            nonlocal doubtful
            if doubtful and (found := look()) is not None:
                return found
            doubtful = True
            return self._parse(self._request("POST", path, need, body, {}), shape)

        return self.persist(attempt)

    def pages(self, path: str, shape: type[T], need: Need, key: str = "", **query: str) -> Iterator[T]:
        """The items of a list, fetched as far as they are read. `key` is where an object holds the list."""
        for page in itertools.count(1):
            reply = self.reply("GET", path, need, query=query | {"per_page": "100", "page": str(page)})
            if key:
                reply = Reply(reply.headers, json.dumps(self._parse(reply, dict).get(key, [])))
            yield from self._parse(reply, list[shape])  # type: ignore[valid-type]
            if 'rel="next"' not in reply.headers.get("link", ""):
                return

    def reply(
        self, method: str, path: str, need: Need, body: object = None, query: dict[str, str] | None = None
    ) -> Reply:
        return self.persist(lambda: self._request(method, path, need, body, query or {}))

    def persist(self, attempt: Callable[[], T]) -> T:
        for pause in PAUSES:
            try:
                return attempt()
            except PassingError:
                self._sleep(pause)
        return attempt()

    def _request(self, method: str, path: str, need: Need, body: object, query: dict[str, str]) -> Reply:
        """`path` starts at the repository, unless it starts with a slash."""
        url = path if path.startswith("/") else f"/repos/{self.repository}/{path}"
        headers = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
        try:
            status, answer, text = self._requester.requestJson(method, url, query, headers, body)
        except (requests.RequestException, RuntimeError) as error:  # PyGithub raises the latter on a bad redirect
            raise PassingError(
                f"The GitHub API at {self._url} cannot be reached ({type(error).__name__}). "
                "Check GITHUB_API_URL and the network, then run the job again."
            ) from None
        if status < 400:
            return Reply(answer, text)
        said = _message(text)
        if status == 401:
            raise HealbotError(f"GitHub did not accept the token (401: {said}). Pass a valid one as github-token.")
        if status >= 500:
            raise PassingError(f"GitHub failed to {need.purpose} ({status}). Run the job again.")
        if (wait := _rate_limit(status, answer, said)) is None:
            raise RejectedError(status, said, *need)
        self._waited += wait
        if self._waited > LONGEST_WAIT:
            raise HealbotError(f"GitHub's rate limit is spent. Run the job again in {wait / 60:.0f} minute(s).")
        self._sleep(wait)
        return self._request(method, path, need, body, query)

    def _parse(self, reply: Reply, shape: type[T]) -> T:
        try:
            return msgspec.json.decode(reply.text or "null", type=shape)
        except msgspec.DecodeError as error:
            raise HealbotError(
                f"{self._url} does not answer as GitHub does ({error}). Check GITHUB_API_URL, then run the job again."
            ) from None


def _rate_limit(status: int, headers: Mapping[str, Any], said: str) -> float | None:
    """Seconds to wait, or None if this is no rate limit."""
    if status not in (403, 429):
        return None
    if (seconds := str(headers.get("retry-after", ""))).isdigit():
        return max(int(seconds), 1)
    if headers.get("x-ratelimit-remaining") == "0" and (reset := str(headers.get("x-ratelimit-reset", ""))).isdigit():
        return max(int(reset) - time.time(), 0) + 1
    return 60 if status == 429 or "rate limit" in said.lower() else None


def _message(text: str) -> str:
    try:
        document = json.loads(text)
        details = [e if isinstance(e, str) else e.get("message") or str(e) for e in document.get("errors") or ()]
        return "; ".join([document["message"], *details])[:500].rstrip(".")
    except (ValueError, KeyError, TypeError, AttributeError):
        return "no reason given"
