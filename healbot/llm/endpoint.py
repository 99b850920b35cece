"""One request to `POST {model-url}/chat/completions`, and what its failure means."""

import contextlib
import re
import time
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal, NamedTuple
from urllib.parse import urlsplit

import msgspec
import requests
import urllib3

from healbot import __version__
from healbot.settings import is_loopback

_PATH = "/chat/completions"
_LONGEST_REPLY = 4_000_000
_CHUNK = 65_536
_OUT_OF_CREDIT = r"insufficient_quota|billing_hard_limit|credit balance"
_PAST_CONTEXT = r"(?i)context[ _](?:size|length|window)|too long"

# passing: it may work when it is sent again. prompt: only this prompt is at fault. setup: no prompt can succeed.
# limit-name: the model knows the limit on its reply only by the newer name.
Fault = Literal["passing", "outage", "timeout", "prompt", "setup", "limit-name"]


class EndpointError(Exception):
    """The message is in healbot's own words: a server's may quote the key or the prompt."""

    def __init__(self, fault: Fault, message: str, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.fault, self.retry_after = fault, retry_after


class Completion(NamedTuple):
    text: str
    is_cut_off: bool
    tokens: int  # of the prompt and the reply together. 0 if the server does not count them


class _Part(msgspec.Struct):
    type: str = ""
    text: str = ""


class _Message(msgspec.Struct):
    content: str | list[_Part] | None = None


class _Choice(msgspec.Struct):
    message: _Message
    finish_reason: str | None = None


class _Usage(msgspec.Struct):
    prompt_tokens: int | None = None
    completion_tokens: int | None = None
    total_tokens: int | None = None


class _Reply(msgspec.Struct):
    choices: list[_Choice]
    usage: _Usage | None = None


class Endpoint:
    def __init__(self, url: str, model: str, key: str, timeout: float) -> None:
        base = urlsplit(url)
        self._url = base._replace(path=base.path.rstrip("/").removesuffix(_PATH) + _PATH).geturl()
        self._is_local = is_loopback(base.hostname or "")
        self._model, self._key, self._timeout = model, key, timeout
        # Ollama documents only this name, and some hosted models take only `max_completion_tokens`.
        self._limit_name = "max_tokens"

    def complete(self, prompt: str, most_tokens: int) -> Completion:
        """Raises EndpointError. No temperature is sent, since some hosted models refuse any but their own."""
        body = {
            "model": self._model,
            "messages": [{"role": "user", "content": prompt}],
            self._limit_name: most_tokens,
        }
        response, content = self._post(body)
        if response.status_code == 200:
            return _completion(content)
        text = content.decode(errors="replace")
        names_limit = self._limit_name == "max_tokens" and "max_tokens" in text and not re.search(_PAST_CONTEXT, text)
        if response.status_code in (400, 422) and names_limit:
            self._limit_name = "max_completion_tokens"
            raise EndpointError("limit-name", "the endpoint does not accept max_tokens", retry_after=0)
        raise _refusal(response, text)

    def _post(self, body: dict[str, Any]) -> tuple[requests.Response, bytes]:
        deadline, content = time.monotonic() + self._timeout, bytearray()
        late = EndpointError("timeout", f"the model did not answer within propose-timeout ({self._timeout:g} s)")
        try:
            with requests.Session() as session:
                session.headers["User-Agent"] = f"healbot/{__version__}"
                response = session.post(
                    self._url,
                    json=body,
                    auth=self._authorize,
                    timeout=self._timeout,
                    allow_redirects=False,
                    stream=True,
                    # A proxy would carry plain HTTP off this machine.
                    proxies={"no_proxy": "*"} if self._is_local else None,
                )
                # The timeout of requests is for each read, so a reply that trickles would never pass it.
                while chunk := response.raw.read1(_CHUNK, decode_content=True):
                    content += chunk
                    if time.monotonic() > deadline:
                        raise late
                    if len(content) > _LONGEST_REPLY:
                        raise EndpointError("outage", "the endpoint's reply is too large to be a completion")
        except (requests.Timeout, urllib3.exceptions.TimeoutError):
            raise late from None
        except requests.exceptions.SSLError:
            raise EndpointError("setup", "no trusted HTTPS connection to model-url could be made") from None
        except (OSError, urllib3.exceptions.HTTPError):
            raise EndpointError("outage", "the connection to model-url failed") from None
        return response, bytes(content)

    def _authorize(self, request: requests.PreparedRequest) -> requests.PreparedRequest:
        """As a callable, it also keeps requests from sending a login from `.netrc`."""
        if self._key:
            request.headers["Authorization"] = f"Bearer {self._key}"
        return request


def _completion(content: bytes) -> Completion:
    try:
        reply = msgspec.json.decode(content, type=_Reply)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError):
        reply = _Reply([])
    if not reply.choices or reply.choices[0].finish_reason == "error":
        raise EndpointError("outage", "the endpoint's reply is not a chat completion")
    choice, usage = reply.choices[0], reply.usage or _Usage()
    parts = choice.message.content or ""
    text = parts if isinstance(parts, str) else "".join(part.text for part in parts if part.type == "text")
    tokens = max(usage.total_tokens or 0, (usage.prompt_tokens or 0) + (usage.completion_tokens or 0), 0)
    return Completion(text, choice.finish_reason in ("length", "content_filter"), tokens)


def _refusal(response: requests.Response, text: str) -> EndpointError:
    status = response.status_code
    if status == 402 or (status in (400, 403, 429) and re.search(_OUT_OF_CREDIT, text)):
        return EndpointError("setup", f"the model's account has no credit left (HTTP {status})")
    if status in (401, 403):
        return EndpointError("setup", f"the endpoint refused the key in model-key or HEALBOT_MODEL_KEY (HTTP {status})")
    if status in (404, 405):
        return EndpointError("setup", f"model-url has no {_PATH}, or does not know this model (HTTP {status})")
    if 300 <= status < 400:
        return EndpointError("setup", f"model-url redirects, and no redirect is followed (HTTP {status})")
    if status in (408, 409, 429) or status >= 500:
        cause = "limits the rate of calls" if status == 429 else "is unavailable"
        return EndpointError("passing", f"the model's endpoint {cause} (HTTP {status})", _retry_after(response))
    if status == 413 or re.search(_PAST_CONTEXT, text):
        return EndpointError("prompt", f"the prompt is too long for the model's context (HTTP {status})")
    return EndpointError("prompt", f"the model's endpoint refused the request (HTTP {status})")


def _retry_after(response: requests.Response) -> float | None:
    """In seconds."""
    for header, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if re.fullmatch(r"[0-9]{1,12}(?:\.[0-9]+)?", value := response.headers.get(header, "").strip()):
            return float(value) * unit
    with contextlib.suppress(ValueError, TypeError):
        return max((parsedate_to_datetime(value) - datetime.now(UTC)).total_seconds(), 0)
    return None
