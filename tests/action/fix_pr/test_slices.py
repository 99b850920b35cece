import random
from collections import Counter
from posixpath import dirname

from hypothesis import given
from hypothesis import strategies as st

from healbot.action.fix_pr.slices import Slicer
from healbot.model import Change, HealRun, Result, Unit
from healbot.settings import Settings

PATHS = st.builds("{}/{}.js".format, st.sampled_from(["a", "a/b", "c", "d"]), st.integers(0, 5))
UNITS = st.sets(st.builds(Unit, st.sampled_from("ABC"), PATHS), min_size=1)


def fix_all(units):
    changes = tuple(Change(unit.rule_id, "", {unit.file: b""}) for unit in sorted(units))
    return HealRun("", tuple(Result(*unit, "fixed") for unit in sorted(units)), changes)


def units_of(slices):
    return {number: {result.unit for result in run.results} for number, run in slices.items()}


@given(UNITS, st.integers(1, 8), st.integers(1, 4), st.integers())
def test_in_any_order_of_merging_slices_stay_small_apart_and_unchanged_until_all_is_fixed(units, most, room, seed):
    settings = Settings(group_by="rule", max_files=most, max_pull_requests=room)
    sizes = Counter((unit.rule_id, dirname(unit.file)) for unit in units)
    left, current, newest, order = set(units), {}, 0, random.Random(seed)
    while left:
        slices = units_of(Slicer(settings, fix_all(left), fix_all).plan(current, [], newest))
        paths = [unit.file for each in slices.values() for unit in each]
        assert 0 < len(slices) <= room
        assert len(paths) == len(set(paths))
        assert current.items() <= slices.items()
        for each in slices.values():
            assert (len(each) <= most, len({unit.rule_id for unit in each})) == (True, 1)
            folders = Counter((unit.rule_id, dirname(unit.file)) for unit in each)
            assert all(count == sizes[folder] or sizes[folder] > most for folder, count in folders.items())
        current, newest = slices, max(newest, *slices)
        left -= current.pop(order.choice(list(current)))


def test_edits_that_hold_only_together_share_a_slice_past_the_limit():
    units = {Unit("A", f"{folder}/x.js") for folder in "abc"}

    def all_or_none(some):
        return fix_all(units if some == units else ())

    assert units_of(Slicer(Settings(max_files=1), fix_all(units), all_or_none).plan({}, [], 0)) == {1: units}


def test_a_slice_that_a_person_has_committed_to_keeps_its_files_and_its_room():
    units = [Unit("A", "a/x.js"), Unit("B", "a/x.js"), Unit("B", "b/x.js"), Unit("C", "c/x.js")]
    slicer = Slicer(Settings(group_by="rule", max_pull_requests=2), fix_all(units), fix_all)

    assert units_of(slicer.plan({}, [units[:1]], 4)) == {5: {units[2]}}
