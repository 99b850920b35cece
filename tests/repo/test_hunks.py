from hypothesis import given
from hypothesis import strategies as st

from healbot.repo.hunks import Replacement, replacements_within

LINES = st.lists(st.sampled_from(["a", "b", "c", "", "-- x", "@@ -1 +1 @@"]), min_size=1, max_size=12)


def text(lines, end="\n"):
    return "".join(f"{line}{end}" for line in lines).encode()


@given(LINES, LINES, st.sampled_from(["\n", "\r\n"]))
def test_the_replacements_of_a_new_file_make_the_edit(head, edited, end):
    lines = list(head)
    for piece in reversed(replacements_within(b"", text(head, end), text(edited, end))):
        lines[piece.first - 1 : piece.last] = piece.text.split("\n")[:-1]
    assert lines == edited


def test_an_edit_counts_only_if_every_part_is_inside_the_diff():
    base = [str(number) for number in range(30)]
    head = ["new", *base, "last"]

    assert replacements_within(text(base), text(head), text(["NEW", *base, "LAST"])) == [
        Replacement(1, 1, "NEW\n"),
        Replacement(32, 32, "LAST\n"),
    ]
    assert replacements_within(text(base), text(head), text(["NEW", *base[:15], *base[16:], "last"])) == []


def test_a_first_line_with_a_byte_order_mark_is_not_replaced():
    assert replacements_within(b"", b"\xef\xbb\xbfa\n", b"\xef\xbb\xbfb\n") == []
