import pytest

from healbot.action.memory.sites import Lines


def lines(text):
    return Lines("\n".join(text.split()).encode())


@pytest.mark.parametrize(
    ("now", "on_pull", "on_branch"),
    [
        ("a bad b", {2}, {2}),
        ("new bad x a bad b", {5}, {5}),
        ("moved y z bad", {4}, {4}),
        ("a edited b", {2}, set()),
        ("a b", set(), set()),
    ],
)
def test_a_refused_line_is_found_again_and_a_new_copy_is_not(now, on_pull, on_branch):
    site = lines("a bad b").site(2)

    assert [lines(now).locate([site], follow_edits) for follow_edits in (True, False)] == [on_pull, on_branch]


def test_a_formatter_does_not_end_a_refusal():
    site = Lines(b"a()\nbad('x')\nb()\n").site(2)

    assert Lines(b'a();\r\n  bad("x");\r\nb();\r\n').locate([site], follow_edits=False) == {2}
