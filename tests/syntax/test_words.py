import re

from hypothesis import given
from hypothesis import strategies as st

from healbot.syntax.parsing.words import Words


@given(st.text("ab$é .\n", max_size=30), st.lists(st.text("ab$é.", max_size=3), min_size=1, max_size=40, unique=True))
def test_a_search_and_the_index_find_the_same_whole_words(text, asked):
    words, whole = Words(text), list(re.finditer(r"[\w$]+", text))
    for word in asked:
        assert words.get(word, []) == [found.start() for found in whole if found[0] == word]
    assert dict(words).keys() == {found[0] for found in whole}
