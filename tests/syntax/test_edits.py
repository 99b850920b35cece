from hypothesis import given, settings
from hypothesis import strategies as st

from healbot.syntax.edits import Edit, OffsetMap, apply_edits, compose, edits_between

texts = st.text("ab (\r\n😀", max_size=16)


def edits_of(draw, text):
    cuts = sorted(draw(st.lists(st.integers(0, len(text)), max_size=8)))
    return [
        Edit(start, end, draw(st.text("xy\n", max_size=3))) for start, end in zip(cuts[::2], cuts[1::2], strict=False)
    ]


@given(texts, texts)
def test_the_edits_between_two_texts_turn_one_into_the_other(before, after):
    assert apply_edits(before, edits_between(before, after)) == after


def test_each_changed_line_has_an_edit_of_its_own():
    assert edits_between("a(1)\nb\nc(2)\n", "a(10)\nb\nd(2)\n") == [Edit(2, 3, "10"), Edit(7, 8, "d")]


@given(texts, st.data())
@settings(max_examples=300)
def test_composed_edits_do_what_both_do(text, data):
    first = edits_of(data.draw, text)
    between = apply_edits(text, first)
    second = edits_of(data.draw, between)
    assert apply_edits(text, compose(first, between, second)) == apply_edits(between, second)


@given(texts, st.data())
def test_a_character_that_no_edit_touches_is_followed_both_ways(text, data):
    edits = edits_of(data.draw, text)
    offsets, after = OffsetMap(edits), apply_edits(text, edits)
    for offset in (each for each in range(len(text)) if not any(start <= each < end for start, end, _ in edits)):
        assert (after[offsets.forward(offset)], offsets.backward(offsets.forward(offset))) == (text[offset], offset)
