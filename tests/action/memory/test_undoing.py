import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.action.memory.undoing import Version, parts_of
from healbot.model import Change, HealRun, Result, Violation


def sites_of(before, after, lines, with_other_rules=None):
    violations = tuple(Violation("A", "forbidden", "", "a.js", line) for line in lines)
    result = Result("A", "a.js", "fixed", violations=violations, after=after.encode())
    run = HealRun("", (result,), (Change("A", "", {"a.js": (with_other_rules or after).encode()}),))
    [part] = parts_of(run, [result], {"a.js": before.encode()}.get)
    return part.sites


def one_word_a_line(text):
    return "".join(f"{word}\n" for word in text.split())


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
    [site] = sites_of(one_word_a_line("a bad b c"), one_word_a_line(after), [line])

    assert Version(one_word_a_line(now).encode()).has_undone(site) == is_undone


@pytest.mark.parametrize(
    ("before", "after", "line", "kept", "undone"),
    [
        ("bad('x', 1)", "good('x', 1)", 1, 'good(\n  "x",\n  1,\n);', '\r\n\tbad(\r\n"x", 1);'),
        ("bad('x')", "good('x')", 1, "bad('another')", "bad('x')"),
        ("a == b", "a === b", 1, "a===b", "a==b"),
        ("it.only('x')", "it('x')", 1, 'it("x")', 'it.only("x")'),
        ("get('/', show)", "get('/', auth, show)", None, 'get("/", auth, show);', 'get("/", show);'),
        ("run()", "import { track } from './x';\nrun()", None, 'import { a, track } from "./x";\nrun()', "run();"),
        ("f('x')", 'f("x")', 1, 'f("x")\r', "f('x')\r"),
        ("f() ", "f()", 1, "f()", "f() "),
    ],
)
def test_formatting_neither_undoes_a_fix_nor_hides_its_undoing(before, after, line, kept, undone):
    [site] = sites_of(f"{before}\n", f"{after}\n", [line])

    assert [Version(f"{now}\n".encode()).has_undone(site) for now in (kept, undone)] == [False, True]


@given(st.lists(st.tuples(st.booleans(), st.booleans()), min_size=1, max_size=6), st.booleans())
def test_of_two_rules_edits_on_each_line_exactly_the_undone_ones_are_found(kept, has_import):
    def code(edits, top=""):
        return top + "".join(
            f"{'new' if a else 'old'}({n}, {'safe' if b else 'raw'});\n" for n, (a, b) in enumerate(edits)
        )

    top, count = "import x;\n" * has_import, len(kept)
    versions = code([(0, 0)] * count), code([(1, 0)] * count, top)
    sites = sites_of(*versions, range(1, count + 1), code([(1, 1)] * count, top))
    now = Version(code(kept, top).encode())

    found = now.lines.locate([now.undone_site(site) for site in sites if now.has_undone(site)], follow_edits=False)

    assert found == {number for number, (is_kept, _) in enumerate(kept, 1 + has_import) if not is_kept}
