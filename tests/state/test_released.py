"""What each release stored must keep opening, whole. Add a folder for a release; never edit one."""

import json
from pathlib import Path

import msgspec
import pytest

from healbot.action.memory import memos
from healbot.settings import Settings
from healbot.state.files import changed_files, parse_state, state_paths

SHAPES = {memos.SEEN: memos.Seen, memos.PUSHED: str, memos.OFFER: memos.Offer, memos.REFUSED.rstrip(":"): memos.Offer}


@pytest.mark.parametrize("folder", sorted(Path(__file__).with_name("released").iterdir()), ids=lambda path: path.name)
def test_a_releases_state_opens_and_loses_nothing(folder):
    settings = Settings()
    paths = state_paths(settings)
    files = {path: (folder / Path(path).name).read_bytes() for path in paths}

    state = parse_state(files, settings)

    assert state.warnings == ()
    assert len(state.store.patterns) == len(json.loads(files[paths.store])["patterns"])
    assert len(state.monitor.issues) == len(json.loads(files[paths.issues])["issues"])
    written = changed_files({}, state, settings)
    assert written.pop(paths.log) == files.pop(paths.log)
    assert {path: json.loads(text) for path, text in written.items()} == {p: json.loads(t) for p, t in files.items()}
    topics = {key.split(":")[1]: value for key, value in state.ledger.memos.items()}
    assert topics.keys() >= SHAPES.keys()
    for topic, shape in SHAPES.items():
        assert msgspec.convert(topics[topic], shape)
