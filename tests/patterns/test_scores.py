from datetime import date, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.model import NewPattern, Revision, Score
from healbot.patterns.scores import apply_change, decay
from healbot.patterns.store import TIERS, Store
from tests.support.patterns import store_of, stored

TODAY = date(2026, 6, 1)
ID = stored()["id"]
NEW = NewPattern(ID, "NODE-001", "Use Buffer.from", "replace_with", stored()["fix_template"])


def idle(days, confidence=0.9, tier="gold"):
    return store_of(stored(confidence, tier, last_applied=str(TODAY - timedelta(days))))


@pytest.mark.parametrize(
    ("before", "success", "after"),
    [
        ((0.9, "gold"), True, (0.95, "platinum")),
        ((0.98, "platinum"), True, (1, "platinum")),
        ((0.9, "gold"), False, (0.8, "silver")),
        ((0.5, "silver"), True, (0.55, "silver")),
        ((0.5, "silver"), False, (0.4, "bronze")),
        ((0.7, "bronze"), True, (0.75, "silver")),
    ],
)
def test_a_score_moves_confidence_and_tier(before, success, after):
    fields = apply_change(store_of(stored(*before)), Score(ID, success), TODAY).patterns[0].fields
    assert (fields["confidence"], fields["tier"]) == after
    assert (fields["success_count"], fields["failure_count"]) == (success, not success)
    assert (fields["applied_count"], fields["last_applied"]) == (1, "2026-06-01")


def test_steps_come_from_the_file():
    store = store_of(stored(0.5), score_evolution={"on_success": 0.2})
    assert apply_change(store, Score(ID, True), TODAY).patterns[0].confidence == 0.7


def test_failures_archive_a_pattern_and_it_is_not_created_again():
    store = apply_change(store_of(stored(0.35, "bronze")), Score(ID, False), TODAY)
    assert store.archived[0].fields["archive_reason"] == "repeated_failures"
    assert apply_change(store, NEW, TODAY).patterns == ()


def test_creating_a_pattern_twice_counts_a_second_success():
    (pattern,) = apply_change(apply_change(Store(), NEW, TODAY), NEW, TODAY).patterns
    assert (pattern.confidence, pattern.tier, pattern.successes) == (0.55, "silver", 2)


def test_another_template_does_not_take_an_id_in_use():
    other = NewPattern(ID, "NODE-001", "Use Buffer.from", "remove_pattern", {})
    assert len({pattern.id for pattern in apply_change(store_of(stored()), other, TODAY).patterns}) == 2


def test_a_revision_sets_and_removes_keys():
    fields = apply_change(store_of(stored(a=1, b=2)), Revision(ID, {"a": None, "b": 3}), TODAY).patterns[0].fields
    assert fields == stored(b=3)


@pytest.mark.parametrize(("days", "confidence"), [(90, 0.9), (96, 0.9), (97, 0.89), (163, 0.8)])
def test_decay_charges_whole_weeks_past_ninety_days(days, confidence):
    assert decay(idle(days), TODAY).patterns[0].confidence == confidence


def test_a_pattern_never_applied_does_not_decay():
    store = store_of(stored())
    assert decay(store, TODAY).document == store.document


def test_decay_archives():
    assert decay(idle(107, 0.31, "bronze"), TODAY).archived[0].fields["archive_reason"] == "confidence_below_threshold"


@given(st.lists(st.integers(0, 300)))
def test_decay_is_the_same_however_often_it_runs(days):
    store, last = idle(0), TODAY + timedelta(300)
    for day in days:
        store = decay(store, TODAY + timedelta(day))
    assert decay(store, last).patterns[0].confidence == decay(idle(0), last).patterns[0].confidence == 0.6


@given(st.lists(st.booleans(), max_size=40))
def test_scores_stay_exact_and_a_success_never_lowers_a_tier(verdicts):
    store, hundredths = apply_change(Store(), NEW, TODAY), 50
    for success in verdicts:
        before = store.find(ID)
        store = apply_change(store, Score(ID, success), TODAY)
        hundredths = min(100, hundredths + (5 if success else -10))
        if hundredths < 30:
            assert (store.patterns, len(store.archived)) == ((), 1)
            return
        after = store.find(ID)
        assert after.confidence == hundredths / 100
        assert after.applications == after.successes + after.failures
        assert not success or TIERS.index(after.tier) <= TIERS.index(before.tier)
