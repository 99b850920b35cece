"""What each release stored must keep opening, whole. Never edit a folder of `released/`.

`python -m tests.samples.release tests/state/released/VERSION` adds one.
"""

import json
from datetime import datetime
from pathlib import Path

import msgspec
import pytest

from healbot.action.memory import memos
from healbot.monitor.tracking.trace import TRACE_KEY, trace_of
from healbot.render.dashboard.page import dashboard_html, dashboard_markdown
from healbot.settings import Settings
from healbot.state.files import changed_files, parse_state, state_paths

# Every sample holds these memos. The others are held to their shape where a sample has them.
SHAPES = {memos.SEEN: memos.Seen, memos.PUSHED: str, memos.OFFER: memos.Offer, memos.REFUSED.rstrip(":"): memos.Offer}
LATER_SHAPES = {memos.MERGED.rstrip(":"): memos.Merged}
SETTINGS = Settings()
PATHS = state_paths(SETTINGS)


@pytest.fixture(params=sorted(Path(__file__).with_name("released").glob("*/")), ids=lambda folder: folder.name)
def files(request):
    return {path: (request.param / Path(path).name).read_bytes() for path in PATHS}


def test_a_releases_state_opens_and_loses_nothing(files):
    state = parse_state(files, SETTINGS)

    assert state.warnings == ()
    assert len(state.store.patterns) == len(json.loads(files[PATHS.store])["patterns"])
    assert len(state.monitor.issues) == len(json.loads(files[PATHS.issues])["issues"])
    written = changed_files({}, state, SETTINGS)
    assert written.pop(PATHS.log) == files.pop(PATHS.log)
    assert {path: json.loads(text) for path, text in written.items()} == {p: json.loads(t) for p, t in files.items()}
    topics = {key.split(":")[1]: value for key, value in state.ledger.memos.items()}
    assert topics.keys() >= SHAPES.keys()
    for topic, shape in (SHAPES | LATER_SHAPES).items():
        assert topic not in topics or msgspec.convert(topics[topic], shape)
    for issue in (*state.monitor.issues, *state.monitor.entries("parked")):
        assert msgspec.to_builtins(trace_of(issue)) == issue.get(TRACE_KEY, {})


def test_a_releases_state_fills_the_dashboard(files):
    state = parse_state(files, SETTINGS)
    view = state.overview(datetime.fromisoformat(state.monitor.document["last_check"]))

    assert (view.unknown, view.lost, view.damaged_lines) == (set(), 0, 0)
    assert view.resolved_30d == len(files[PATHS.log].splitlines())
    for page in (dashboard_html(view).decode(), dashboard_markdown(view).decode()):
        assert all(issue.file in page for issue in view.issues)
        assert all(pattern.id in page for pattern in state.store.patterns)
