import json
import pickle

import pytest

from healbot.patterns.store import dump_store, parse_store
from tests.support.patterns import store_of, store_text, stored


@pytest.mark.parametrize(
    ("confidence", "label", "tier"),
    [
        (0.95, "bronze", "platinum"),
        (0.85, "silver", "gold"),
        (0.84, "platinum", "silver"),
        (0.75, "bronze", "silver"),
        (0.72, "bronze", "bronze"),
        (0.5, "gold", "bronze"),
        (0.5, "silver", "silver"),
    ],
)
def test_confidence_decides_the_tier_except_for_a_new_pattern(confidence, label, tier):
    assert store_of(stored(confidence, label)).patterns[0].tier == tier


def test_thresholds_come_from_the_file():
    assert store_of(stored(0.8), tiers={"gold": {"min_confidence": 0.8}}).patterns[0].tier == "gold"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_unknown_keys_survive_however_the_file_was_saved(encoding):
    text = store_text(stored(note="café"), owner={"team": 1})
    store = parse_store(f"\r\n{text}\r\n".encode(encoding))
    assert json.loads(dump_store(store)) == json.loads(text)


@pytest.mark.parametrize("content", [b"{\n<<<<<<< HEAD", b"[]", b'{"patterns": {"a": 1}}', b'{"schema_version": 2}'])
def test_an_unreadable_store_is_never_written(content):
    store = parse_store(content, "our.json")
    assert (store.writable, store.patterns) == (False, ())
    assert "our.json" in store.warnings[0]


@pytest.mark.parametrize(
    "bad",
    [
        "text",
        stored("high", id="bad"),
        stored(7, id="bad"),
        stored(id="bad", fix_template=1),
        stored(id="bad", last_applied="01/02/2026"),
    ],
)
def test_a_malformed_pattern_is_kept_and_disables_no_other(bad):
    store = store_of(bad, stored())
    assert [pattern.id for pattern in store.patterns] == ["fix-node-001-buffer-from"]
    assert len(store.warnings) == 1
    assert json.loads(dump_store(store))["patterns"][0] == bad


def test_a_store_that_is_sent_to_a_worker_keeps_each_entrys_own_pattern():
    names = [f"fix-{number}" for number in range(300)]
    store = parse_store(store_text(*(stored(id=name) for name in names)).encode())
    assert [pattern.id for pattern in store.patterns] == names
    for _ in range(5):
        sent = pickle.dumps(store.with_entries())
        del store  # so that the copy's entries may get the addresses that others had
        store = pickle.loads(sent)
        assert [pattern.id for pattern in store.patterns] == names
