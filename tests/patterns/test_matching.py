from healbot.model import Rule
from healbot.patterns.identity import digest
from healbot.patterns.matching import matching_patterns, template_warnings
from tests.support.patterns import store_of, stored

RULE = Rule("NODE-001")


def ids(store, message="Use Buffer.from", rule=RULE, disabled=()):
    return [pattern.id for pattern, _ in matching_patterns(store, rule, [message], disabled)]


def test_case_spacing_and_dashes_do_not_matter():
    store = store_of(stored(id="a", violation_signature="Unsafe — use Buffer.from"))
    assert ids(store, "unsafe -- USE  buffer.from") == ["a"]
    assert ids(store, "Unsafe") == []
    assert ids(store, "Unsafe — use Buffer.from", Rule("NODE-002")) == []


def test_the_most_confident_comes_first_and_disabled_ones_are_left_out():
    store = store_of(stored(0.6, id="a"), stored(0.9, id="b"), stored(1, id="c"))
    assert ids(store, disabled=["c"]) == ["b", "a"]


def test_a_pattern_from_a_hint_is_unused_once_the_hint_changes_or_goes():
    hint = {"strategy": "remove_pattern"}
    store = store_of(stored(id="a", hint_digest=digest(hint)))
    assert ids(store, rule=Rule("NODE-001", auto_fix=hint)) == ["a"]
    assert ids(store, rule=Rule("NODE-001", auto_fix={**hint, "review": True})) == []
    assert ids(store) == []


def test_a_bad_template_is_skipped_with_a_warning():
    store = store_of(stored(id="bad", fix_strategy="guess"), stored(id="good"))
    assert ids(store) == ["good"]
    assert ["bad" in warning for warning in template_warnings(store, {"NODE-001"})] == [True]
