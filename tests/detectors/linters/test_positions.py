import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.detectors.linters.findings import Counting, Point
from healbot.detectors.linters.positions import SourceText

UNIT_BYTES = {"utf-8": 1, "utf-16-le": 2, "utf-32-le": 4}
TEXTS = st.lists(st.sampled_from(["a", "é", "日", "🌊", "\n", "\r\n", "\t", "\u2028"])).map("".join)


@pytest.mark.parametrize("encoding", UNIT_BYTES)
@given(text=TEXTS, bom=st.sampled_from(["", "\ufeff"]), counts_bom=st.booleans())
def test_every_place_is_found_by_offset_and_by_line_and_column(encoding, text, bom, counts_bom):
    source, counting = SourceText((bom + text).encode()), Counting(encoding, counts_bom)

    def units(part):
        return len(part.encode(encoding)) // UNIT_BYTES[encoding]

    for offset in range(len(text) + 1):
        before = bom * counts_bom + text[:offset]
        point = Point(before.count("\n") + 1, units(before.rpartition("\n")[2]) + 1)
        assert source.offset(units(before), counting) == source.offset(point, counting) == offset
    assert source.offset(units(before) + 1, counting) is None
    assert source.offset(Point(point.line + 1, 1), counting) is None
