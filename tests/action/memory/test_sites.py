import pytest

from healbot.action.memory.sites import Lines, parts_of
from healbot.model import Change, HealRun, Result, Violation


def lines(text):
    return Lines("\n".join(text.split()).encode())


def site_of(before, after, line):
    old, new = ("\n".join([*text.split(), ""]).encode() for text in (before, after))
    result = Result("A", "a.js", "fixed", violations=(Violation("A", "forbidden", "", "a.js", line),))
    [part] = parts_of(HealRun("", (result,), (Change("A", "", {"a.js": new}),)), [result], {"a.js": old}.get)
    return part.sites[0]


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


@pytest.mark.parametrize(
    ("after", "line", "now", "is_undone"),
    [
        ("import a good b c", 2, "a bad b c", True),
        ("import a good b c", 2, "import x bad y", True),
        ("import a good b c", 2, "import a good b c", False),
        ("import a good b c", 2, "a good b c bad", False),
        ("import a good b c", 2, "a better b c", False),
        ("import a good b c", None, "import a bad b c", True),
        ("a b c", 2, "x a bad b c", True),
        ("a b c", 2, "a b c bad", False),
        ("import a bad b c", None, "a bad b c x", True),
        ("import a bad b c", None, "a import bad b c", False),
    ],
)
def test_a_fix_is_undone_only_where_the_old_line_has_taken_the_new_ones_place(after, line, now, is_undone):
    assert lines(now).has_undone(site_of("a bad b c", after, line)) == is_undone


def test_line_ends_and_indentation_do_not_matter():
    assert Lines(b"a\r\n    bad\r\nb\r\nc\r\n").has_undone(site_of("a bad b c", "a good b c", 2))
