from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.syntax.parsing import parsers
from healbot.syntax.registry import language_named
from healbot.syntax.tree import walk

TEXTS = {
    "typescript": "import a from 'a'\nconst b = a\n  .map((x) => `é${x}`)\n// note\nif (b < 1) {\n  f(b) / 2\n}\n",
    "python": "import a\n\n\ndef f(b):\n    if b:\n        a(f'é{b}')  # note\n    return b\n\n\nf(1)\n",
    "yaml": "a:\n  - b: é\n    c: |\n      text\n  - [1, 2]  # note\nd: 'e'\n",
}
PIECES = ["", "x", "\n", "    ", "(", ")", "g(1)\n", "'", "`", "#", "//", ":", "- "]


def shape(root):
    return [(node.type, node.byte_range, node.start_point, node.has_error) for node in walk(root)]


@pytest.mark.parametrize("name", TEXTS)
@given(st.lists(st.tuples(st.integers(0, 200), st.integers(0, 6), st.sampled_from(PIECES)), min_size=1, max_size=3))
def test_a_text_that_is_parsed_as_an_edit_has_the_tree_of_a_fresh_parse(name, edits):
    grammar, texts = language_named(name).grammar, [TEXTS[name] * 3]
    for start, length, piece in edits:
        texts.append(texts[-1][:start] + piece + texts[-1][start + length :])
    with mock.patch.object(parsers, "LONG_TEXT", 0):
        roots = [parsers.root_of(grammar, text) for text in texts]
    assert [shape(root) for root in roots] == [shape(parsers.root_of(grammar, text)) for text in texts]


def test_a_long_text_shares_the_nodes_of_its_earlier_version():
    grammar, text = language_named("typescript").grammar, "const a = f(b, c)\n" * 6000
    old, new = (parsers.root_of(grammar, each) for each in (text, text + "g()\n"))
    assert old.child(10).child(1).child(0).id == new.child(10).child(1).child(0).id
