from hypothesis import given
from hypothesis import strategies as st

from healbot.monitor.tracking.digests import digest_of, holds_passages, passages_of, sketch_of
from healbot.monitor.tracking.moves import find_moves
from healbot.monitor.tracking.trace import Trace

LINES = st.lists(st.integers(0, 999), min_size=1, max_size=12, unique=True).map(lambda ns: [b"f%d();" % n for n in ns])


@given(LINES, st.data(), st.sampled_from([[], [b"fixed(1, 2);"]]))
def test_a_fix_is_recognised_in_any_layout_and_nothing_else_is(lines, data, written):
    at = data.draw(st.integers(0, len(lines) - 1))
    before, after, other = (b"\n".join([*lines[:at], *new, *lines[at + 1 :]]) for new in ([lines[at]], written, [b"g"]))
    passages = passages_of(before, after, after)
    assert holds_passages(after.replace(b", ", b",\n  ").replace(b"\n", b"\r\n\r\n"), passages)
    assert not holds_passages(before, passages)
    assert not holds_passages(other, passages)


def test_a_folder_of_many_equal_files_moves_file_by_file():
    content = b"from . import *\n"
    moves = {f"old/p{number}/__init__.py": f"new/p{number}/__init__.py" for number in range(300)}
    lost = dict.fromkeys(moves, Trace(digest_of(content), sketch_of(content)))
    assert find_moves(lost, moves.values(), lambda _: content, set(moves.values())) == moves
