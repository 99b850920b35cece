from datetime import date, timedelta

import pytest

from benchmarks.model.loopback import Response, completion
from healbot.errors import HealbotError
from healbot.llm.answer import Answer
from healbot.llm.memory import Memory
from healbot.llm.prompt import Prompt
from healbot.llm.session import NoAnswerError, Session
from healbot.settings import Settings, load_settings
from tests.support.model import scripted_model

TODAY = date(2026, 3, 1)
GOOD = "```\nfixed()\n```"
FIXED = Answer("code", ("fixed()",))


@pytest.fixture
def pauses():
    return []


@pytest.fixture
def session(model, pauses):
    def make(*script, key="k-1", **settings):
        return Session(Settings(**model.replies(*script).settings | settings), key, Memory({}, TODAY), pauses.append)

    return make


def ask(session, text="a"):
    try:
        return session.ask(Prompt(text, (text,)))
    except NoAnswerError as error:
        return str(error)


def error(status, message="", **headers):
    return Response(status, {"error": {"message": message}}, {k.replace("_", "-"): v for k, v in headers.items()})


@pytest.mark.parametrize("tail", ["", "/", "/chat/completions"])
def test_the_request_holds_only_what_every_endpoint_takes(session, model, tail):
    assert ask(session(GOOD, model_url=f"{model.url}{tail}?api-version=1")) == FIXED
    [(path, headers, body)] = model.requests
    assert (path, headers["Authorization"]) == ("/v1/chat/completions?api-version=1", "Bearer k-1")
    assert body == {"model": "tiny-1", "messages": [{"role": "user", "content": "a"}], "max_tokens": 4096}


def test_neither_a_proxy_nor_netrc_is_used_on_loopback(session, model, monkeypatch, tmp_path):
    (tmp_path / "netrc").write_text("machine 127.0.0.1 login me password mine")
    with scripted_model() as proxy:
        monkeypatch.delenv("NO_PROXY", raising=False)
        monkeypatch.delenv("no_proxy", raising=False)
        monkeypatch.setenv("http_proxy", proxy.replies(GOOD).url.removesuffix("/v1"))
        monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
        ask(session(GOOD, key=""))
    assert (proxy.requests, "Authorization" in model.requests[0].headers) == ([], False)


def test_a_redirect_is_not_followed(session):
    with scripted_model() as other:
        said = ask(session(error(307, Location=f"{other.replies(GOOD).url}/chat/completions")))
    assert ("redirects" in said, other.requests) == (True, [])


@pytest.mark.parametrize(
    ("first", "pause"),
    [
        (error(408), 0.5),
        (error(409, Retry_After="soon"), 0.5),
        (error(429, Retry_After="7"), 7),
        (error(429, Retry_After="7", retry_after_ms="250"), 0.25),
        (error(503, Retry_After="Wed, 21 Oct 2015 07:28:00 GMT"), 0),
    ],
)
def test_what_may_pass_is_sent_again_after_its_pause(session, pauses, first, pause):
    asking = session(first, GOOD)
    assert (ask(asking), pauses, asking.usage(0).calls) == (FIXED, [pause], 2)


def test_a_model_that_refuses_max_tokens_gets_the_newer_name_from_then_on(session, model):
    asking = session(error(400, "Unsupported parameter: 'max_tokens'"), GOOD)
    assert [ask(asking, "a"), ask(asking, "b")] == [FIXED] * 2
    assert [list(each.body)[-1] for each in model.requests] == ["max_tokens", *["max_completion_tokens"] * 2]


@pytest.mark.parametrize(
    ("reply", "cause", "calls"),
    [
        (error(401), "refused the key", 1),
        (error(402), "no credit", 1),
        (error(429, "insufficient_quota"), "no credit", 1),
        (error(404), "does not know this model", 1),
        (error(429, Retry_After="3600"), "limits the rate", 1),
        (error(500), "unavailable", 9),
        (Response(200, b"<html>"), "not a chat completion", 3),
        (Response(200, {"choices": []}), "not a chat completion", 3),
        (Response(200, b'{"choices": [', {"Content-Length": "99"}), "connection", 3),
        (error(400, "max_tokens is past the context length"), "too long", 5),
    ],
)
def test_a_run_stops_asking_once_no_prompt_can_succeed(session, model, reply, cause, calls):
    asking = session(reply)
    assert all(cause in ask(asking, text) for text in "abcde")
    assert (len(model.requests), asking.memory.changes) == (calls, {})


def test_a_server_that_has_stopped_is_an_outage(session):
    with scripted_model() as gone:
        url = gone.url
    assert ask(session(GOOD, model_url=url)) == "the connection to model-url failed"


def test_retries_count_against_the_calls(session, model):
    assert "unavailable" in ask(session(error(500), model_max_calls=2))
    assert len(model.requests) == 2


def test_a_reply_is_capped_at_what_is_left_and_is_then_not_remembered_as_cut_off(session, model):
    asking = session(completion("x" * 300, "length"), model_max_tokens=150)
    assert ask(asking, "p" * 30).kind == "cut-off"
    assert (model.requests[0].body["max_tokens"], asking.usage(0).tokens, asking.memory.changes) == (139, 111, {})
    assert "model-max-tokens is 150" in ask(asking, "q" * 30)


def test_content_in_parts_is_read_and_any_model_may_answer(session):
    parts = [{"type": "thinking", "thinking": []}, {"type": "text", "text": GOOD}]
    assert ask(session(completion(parts, model="another"))) == FIXED


def test_a_key_that_cannot_be_a_header_is_refused_unquoted(session):
    with pytest.raises(HealbotError, match=r"^The model's key has a line break"):
        session(GOOD, key="first\nsecond")


def test_memory_forgets_the_old_and_the_surplus_and_leaves_what_it_cannot_read():
    def entry(age):
        return {"day": str(TODAY - timedelta(age)), "model": "m", "answer": {"kind": "decline"}}

    memos = {f"model:answer:{n}": entry(1) for n in range(999)}
    memory = Memory(memos | {"model:answer:older": entry(2), "model:answer:old": entry(91), "model:x": 1}, TODAY)
    assert (memory.answer("older"), memory.answer("old"), memory.changes) == (Answer("decline"), None, {})
    memory.keep_answer("new", "m", Answer("decline"))
    assert memory.changes == {"model:answer:old": None, "model:answer:older": None, "model:answer:new": entry(0)}


@pytest.mark.parametrize(
    "url", ["https://a.test/v1", "http://localhost:1/v1", "HTTP://127.0.0.2", "http://[::1]:80/v1"]
)
def test_https_and_loopback_are_valid_addresses(url):
    assert load_settings({}, {"HEALBOT_MODEL_URL": url}, None).model_url == url


@pytest.mark.parametrize(
    "url",
    [
        "http://a.test/v1",
        "http://localhost.a.test",
        "http://127.0.0.1.a.test",
        "http://127.0.0.1@a.test",
        "http://127.0.0.1\\@a.test",
        "https://me:mine@a.test",
        "https://a.test:99999",
        "localhost:8080",
        "file:///v1",
    ],
)
def test_any_other_address_is_refused_when_the_settings_are_read(url):
    with pytest.raises(HealbotError, match="model-url is not valid"):
        load_settings({"model-url": url}, {}, None)


@pytest.mark.parametrize("line", [b"model-url: https://a.test", b"MODEL_URL: https://a.test", b"model-key: k"])
def test_the_settings_file_may_hold_neither_the_address_nor_the_key(line):
    with pytest.raises(HealbotError, match="must not hold model-"):
        load_settings({}, {}, line)
