from hypothesis import given
from hypothesis import strategies as st

from healbot.contracts.offsets import char_offsets, places

TEXTS = st.text("aé😀 \r\n", max_size=30)


@given(TEXTS, st.data())
def test_places_agree_with_counting_from_the_start(text, data):
    offsets = sorted(data.draw(st.lists(st.integers(0, len(text)))))
    for offset, place in zip(offsets, places(text, offsets), strict=True):
        before = text[:offset].split("\n")
        assert place == (len(before), len(before[-1]) + 1, text.split("\n")[len(before) - 1].strip())


@given(TEXTS)
def test_byte_offsets_become_character_offsets(text):
    expected = {len(text[:offset].encode()): offset for offset in range(len(text) + 1)}
    assert char_offsets(text, set(expected)) == expected
