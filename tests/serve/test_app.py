import json

import pytest
import schemathesis
from fastapi.testclient import TestClient
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from healbot.serve.app import create_app
from healbot.settings import Settings
from healbot.state.local import save_state
from tests.support.monitor import ISSUES, LEDGER, LOG, NOW, STORE, check, operations, pattern, record

ROUTES = ("/api/agent/monitor-issues", "/api/agent/effectiveness", "/")
SETTINGS = Settings(persist_resolved=True)


@pytest.fixture
def client(repo):
    return TestClient(create_app(repo.root, SETTINGS, lambda: NOW))


def fill(repo):
    changes = check(a="fixed", b="escalated", c="fixed", d="escalated"), check(c="fixed", d="escalated")
    save_state(repo.root, SETTINGS, operations(*changes), NOW)


@pytest.mark.parametrize("filled", [False, True])
def test_answers_follow_the_openapi_description(repo, client, filled):
    if filled:
        fill(repo)
    schema = schemathesis.openapi.from_asgi("/openapi.json", client.app)
    seen = set()

    @settings(max_examples=15)
    @given(schema.as_strategy())
    def validate(case):
        case.call_and_validate()
        seen.add(case.path)

    validate()
    assert seen == set(ROUTES)


def test_the_description_would_catch_a_wrong_answer(repo, client):
    repo.write({ISSUES: '{"issues": [{"condition": "local:A:a.ts", "priority": "urgent"}]}'})
    schema = schemathesis.openapi.from_asgi("/openapi.json", client.app)
    for route in ROUTES[:2]:
        assert not schema[route]["GET"].is_valid_response(client.get(route))


def test_each_request_reads_the_newest_file_as_it_is(repo, client):
    assert client.get(ROUTES[0]).json() == {"issues": [], "last_check": None}
    fill(repo)
    repo.write({ISSUES: json.dumps(repo.json(ISSUES) | {"team": "web"})})
    assert client.get(ROUTES[0]).json() == repo.json(ISSUES)
    assert len(repo.json(ISSUES)["resolved"]) == 2
    assert client.get(ROUTES[1]).json()["healed_share"] == 0.5


@pytest.mark.parametrize("content", [b"", b"{oops", b"[]", b"null", b'{"issues": 3}', b'{"x": 1}', b"\xff\x00\xfe"])
def test_damaged_files_give_the_empty_answers_and_stay_as_they_are(repo, client, content):
    empty = client.get(ROUTES[1]).json()
    repo.write(dict.fromkeys((STORE, ISSUES, LOG, LEDGER), content))
    assert client.get(ROUTES[0]).json() == {"issues": [], "last_check": None}
    figures = client.get(ROUTES[1]).json()
    assert bool(figures.pop("unknown", None)) == bool(content)
    assert figures == empty
    assert client.get("/").status_code == 200
    assert [path.read_bytes() for path in repo.root.glob(".specflow/**/*.*")] == [content] * 4


def test_a_folder_in_place_of_each_file_is_no_error(repo, client):
    repo.write({f"{path}/x": "" for path in (STORE, ISSUES, LOG, LEDGER)})
    assert [client.get(route).status_code for route in ROUTES] == [200] * 3


def test_nothing_can_be_written_and_no_page_loads_scripts(client):
    assert {client.post(route).status_code for route in ROUTES} == {405}
    assert client.get("/docs").status_code == 404


TIMES = ["2026-06-17T00:00:00Z", "0001-01-01T00:00:00+10:00", "9999-12-31", "0001-01-01", "\udce9", "a:b:c"]
SCALARS = st.none() | st.booleans() | st.floats() | st.text(max_size=3) | st.sampled_from([*TIMES, 10**400, 1e308, -1])
ODD = SCALARS | st.lists(SCALARS, max_size=2) | st.dictionaries(st.text(max_size=1), SCALARS, max_size=1)


def spoilt(sound):
    """The object with a few values replaced."""
    return st.dictionaries(st.sampled_from(sorted(sound)), ODD, max_size=3).map(lambda odd: sound | odd)


ISSUE = dict.fromkeys(("id", "condition", "severity", "priority", "message", "created_at"), "pr-1:A:b")
TASK = {"condition": "pr-1:A:b", "tried": True, "closed_at": TIMES[0], "hours": 1}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.fixed_dictionaries({"issues": st.lists(spoilt(ISSUE) | ODD, max_size=3), "last_check": ODD}),
    spoilt(json.loads(record(healed=True))),
    spoilt(pattern()),
    st.fixed_dictionaries({"a": spoilt(TASK), "b": spoilt(TASK)}),
)
def test_oddly_typed_files_never_give_an_error(repo, client, issues, line, entry, tasks):
    documents = {ISSUES: issues, LOG: line, STORE: {"patterns": [entry]}, LEDGER: {"version": 1, "tasks": tasks}}
    repo.write({path: json.dumps(document) for path, document in documents.items()})
    assert [client.get(route).status_code for route in ROUTES] == [200] * 3
