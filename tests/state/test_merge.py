from hypothesis import given
from hypothesis import strategies as st

from healbot.model import Score
from healbot.patterns.scores import apply_change
from healbot.patterns.store import parse_store
from healbot.state.merge import adopt_patterns, merge_stores
from tests.support.monitor import NOW, pattern, store_file


def store(*patterns, **more):
    return parse_store(store_file(*patterns, **more))


def test_their_value_wins_only_where_they_changed_it_and_counters_add_up():
    base = store(pattern(successes=2, note="old"))
    theirs = store(pattern(confidence=0.6, successes=3, owner="web"))
    ours = store(pattern(confidence=0.9, successes=7, tier="gold", note="old"))
    merged = store(pattern(confidence=0.6, successes=8, tier="gold", owner="web"))
    assert merge_stores(base, theirs, ours).document == merged.document


def test_additions_and_deletions_on_both_sides():
    base = store(pattern("kept"), pattern("they-delete"), pattern("we-delete"))
    theirs = store(pattern("kept"), pattern("we-delete"), pattern("they-add"))
    ours = store(pattern("kept"), pattern("they-delete", successes=4), pattern("we-add"))
    assert [one.id for one in merge_stores(base, theirs, ours).patterns] == ["kept", "we-add", "they-add"]


def test_a_template_is_never_a_mix_of_two():
    base, theirs, ours = (
        store(pattern(fix_template={"match": match, "rewrite": rewrite}))
        for match, rewrite in (("f($A)", "g($A)"), ("f($A)", "h($A)"), ("f($B)", "g($A)"))
    )
    assert merge_stores(base, theirs, ours).document == theirs.document


def test_archiving_survives_an_edit_and_a_person_can_bring_a_pattern_back():
    active, archived = store(pattern()), store(archived_patterns=[pattern(archive_reason="repeated_failures")])
    edited = merge_stores(active, store(pattern(note="x")), archived)
    assert (edited.patterns, edited.archived[0].fields["note"]) == ((), "x")
    assert merge_stores(archived, active, archived).document == active.document | {"archived_patterns": []}


def test_thresholds_merge_at_every_depth_and_malformed_entries_survive():
    def tiers(gold, silver):
        return {"gold": {"min_confidence": gold}, "silver": {"min_confidence": silver}}

    base, theirs = store("junk", tiers=tiers(0.85, 0.75)), store("junk", {"id": 4}, tiers=tiers(0.9, 0.75))
    merged = merge_stores(base, theirs, store("junk", pattern(), pattern(), tiers=tiers(0.85, 0.7)))
    assert merged.document == store("junk", pattern(), pattern(), {"id": 4}, tiers=tiers(0.9, 0.7)).document


def test_with_no_version_seen_only_missing_patterns_are_taken():
    merged = adopt_patterns(store(pattern(successes=2), pattern("new")), store(pattern(confidence=0.9, successes=5)))
    assert merged.document == store(pattern(confidence=0.9, successes=5), pattern("new")).document


SCORES = st.lists(st.builds(Score, st.sampled_from("abc"), st.booleans()), max_size=6)


def scored(start, scores):
    for score in scores:
        start = apply_change(start, score, NOW.date())
    return start


@given(SCORES, SCORES)
def test_no_score_is_lost_or_doubled(their_scores, our_scores):
    base = store(*(pattern(name, 1.0, successes=3) for name in "abc"))
    theirs, ours = scored(base, their_scores), scored(base, our_scores)
    merged = merge_stores(base, theirs, ours)
    for one in merged.patterns + merged.archived:
        results = [score.success for score in their_scores + our_scores if score.pattern_id == one.id]
        assert (one.successes, one.failures) == (3 + results.count(True), results.count(False))
    assert len(merged.patterns + merged.archived) == 3
    assert merge_stores(theirs, theirs, merged) == merged
    assert merge_stores(base, theirs, base).document == theirs.document
