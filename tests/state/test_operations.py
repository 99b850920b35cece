from datetime import timedelta

from hypothesis import given
from hypothesis import strategies as st

from healbot.model import Score
from healbot.monitor.places import DropPlace
from healbot.state.files import changed_files, parse_state
from healbot.state.operations import FixPr, Memo, Operation, apply_operations
from healbot.state.sources import aged
from tests.support.monitor import NOW, SETTINGS, STORE, check, operations, pattern, store_file

FILES = {STORE: store_file(pattern(confidence=1.0))}
START = parse_state(FILES, SETTINGS)
SCORE = Operation("score:pr-1", Score("fix-a", True))


def test_ids_and_finished_tasks_expire_after_90_days():
    changes = operations(check(a="fixed", b="fixed"), check(b="fixed"), Memo("kept", 1))
    state = apply_operations(START, [SCORE, *changes], NOW)
    young, old = (aged(state, NOW + timedelta(days)) for days in (90, 91))
    assert (young.applied(SCORE.id), len(young.monitor.tasks)) == (True, 2)
    assert (old.applied(SCORE.id), len(old.monitor.tasks), old.memo("kept")) == (False, 1, 1)


def test_memos_are_set_listed_and_deleted():
    state = apply_operations(START, operations(Memo("a:1", [1]), Memo("a:2", 0), Memo("b", 3), Memo("a:1", None)), NOW)
    assert (state.memos("a:"), state.memo("a:1")) == ({"a:2": 0}, None)


def test_an_operation_that_changes_nothing_leaves_no_trace():
    assert apply_operations(START, [Operation("x", DropPlace("pr-9")), Operation("y", Memo("k", None))], NOW) == START


def test_a_score_that_an_unreadable_store_missed_can_count_later():
    assert not apply_operations(parse_state({STORE: b"{"}, SETTINGS), [SCORE], NOW).applied(SCORE.id)


def run(number):
    place = f"pr-{number}"
    changes = [Score("fix-a", True), check(place, a="fixed", b="escalated"), check(place, b="escalated")]
    changes += [FixPr(100 + number, "merged"), Memo(place, {"n": number})]
    return [Operation(f"{place}:{step}", change) for step, change in enumerate(changes)]


@given(st.lists(st.integers(1, 6), max_size=15))
def test_runs_replayed_in_any_order_and_any_number_of_times_count_once(numbers):
    files = dict(FILES)
    for number in numbers:
        files |= changed_files(files, apply_operations(parse_state(files, SETTINGS), run(number), NOW), SETTINGS)
    state, runs = parse_state(files, SETTINGS), len(set(numbers))
    counts = len(state.monitor.issues), state.monitor.log.count(b"\n"), len(state.ledger.fix_prs), len(state.memos(""))
    assert (state.store.patterns[0].successes, *counts) == (runs,) * 5
    assert changed_files(files, state, SETTINGS) == {}
