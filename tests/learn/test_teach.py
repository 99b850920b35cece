from hypothesis import given, settings
from hypothesis import strategies as st

from healbot.learn.teach import FileChange, teach
from healbot.model import NewPattern
from healbot.patterns.store import dump_store
from healbot.settings import Settings

CHANGE = FileChange("a.ts", "eval(a)\n", "JSON.parse(a)\n")


def test_teach_returns_the_stores_changes_for_the_wanted_rules(pupil):
    one = pupil(r"\beval\(")
    arguments = (one.scanner, one.contracts, one.store, one.settings, [CHANGE])
    assert [type(change) for change in teach(*arguments)] == [NewPattern]
    assert teach(*arguments, rule_ids=["OTHER-1"]) == []


def test_a_regex_that_never_ends_is_stopped(pupil):
    one = pupil(r"(a+)+\1$", settings=Settings(discovery_timeout=0.2))
    change = FileChange("a.ts", f"{'a' * 60}b\na\n", "b\n")
    assert teach(one.scanner, one.contracts, one.store, one.settings, [change]) == []


names = st.sampled_from(["total", "user", "é", "items", "row"])
operands = st.recursive(
    names | st.sampled_from(["7", "'text'", "null", "true"]),
    lambda inner: (
        st.builds("{}({})".format, names, inner)
        | st.builds("{}.size".format, names)
        | st.builds("[{}, {}]".format, inner, inner)
    ),
    max_leaves=3,
)
rewrites = st.sampled_from(
    ["check({0}).is({1})", "same({1}, {0})", "same({{ got: {0}, want: {1} }})", "same({0}, {1})"]
)
files = st.sampled_from(
    ["{}", "before()\n{};\nafter()", "function f() {{\n  if (x) {{\n    {}\n  }}\n}}", "x = [{}, 1]"]
)
places = st.tuples(files, operands, operands)


def fix(rewrite, place):
    file, *arguments = place
    return file.format("old({}, {})".format(*arguments)), file.format(rewrite.format(*arguments))


@given(rewrites, st.lists(places, min_size=1, max_size=3), places)
@settings(max_examples=40)
def test_fixes_that_agree_are_reproduced_and_never_fail_or_misfire(pupil, rewrite, seen, unseen):
    plain = ("{}", "left", "right")
    taught = pupil(r"\bold\(").sees_each(*(fix(rewrite, place) for place in (*seen, plain)))
    for before, after in (fix(rewrite, place) for place in (*seen, unseen)):
        assert taught.fixes(before) == after
    assert all(pattern.failures == 0 for pattern in taught.store.patterns)


@given(st.lists(rewrites, min_size=2, max_size=2, unique=True), files, files)
@settings(max_examples=20)
def test_two_fixes_that_disagree_about_like_code_offer_nothing(pupil, two, first, second):
    taught = pupil(r"\bold\(").sees_each(fix(two[0], (first, "a", "b")), fix(two[1], (second, "c", "d")))
    assert taught.fixes("old(e, f)") == "old(e, f)"


@given(places, st.data())
def test_any_edit_at_all_leaves_a_store_whose_patterns_reproduce_it(pupil, place, data):
    before, after = fix("same({0}, {1})", place)
    start = data.draw(st.integers(0, len(after)))
    after = after[:start] + data.draw(st.text("(){}[],.;'\n aé$", max_size=3)) + after[start + 1 :]
    taught = pupil(r"\bold\(").sees((before, after))
    for pattern in taught.store.patterns:
        example = pattern.fields["learnt"]["examples"][0]
        assert "".join(taught.fixes(example["before"]).split()) == "".join(example["after"].split())


texts = st.text("ab :/é.,`%", max_size=6)


@given(texts, texts, texts, texts, operands.filter(lambda code: "'" not in code))
@settings(max_examples=25)
def test_text_that_moves_into_an_f_string_is_kept_to_the_letter(pupil, head, tail, new_head, new_tail, operand):
    def pair(head, tail, code):
        return f"x = '{head}{{}}{tail}'.format({code})", f"x = f'{head}{{{code}}}{tail}'"

    taught = pupil(r"\.format\(", "py").sees(pair(head, tail, "value"))
    before, after = pair(new_head, new_tail, operand)
    assert taught.fixes(before) in ((before, after) if "%" in head + tail else (after,))


@given(st.from_regex(r"[a-z]{4}[0-9]{4}[A-Z]{2}", fullmatch=True), rewrites, files, st.booleans())
@settings(max_examples=25)
def test_a_secret_is_never_stored_wherever_it_stands(pupil, secret, rewrite, file, nested):
    literal = f"f({{ token: '{secret}' }})" if nested else f"'https://me:{secret}@db.test'"
    taught = pupil(r"\bold\(").sees_each(*(fix(rewrite, (file, name, literal)) for name in "ab"))
    assert secret.encode() not in dump_store(taught.store)


@given(rewrites, places)
@settings(max_examples=15)
def test_line_ends_and_comments_do_not_change_what_is_learnt(pupil, rewrite, place):
    pair = fix(rewrite, place)
    saved = [f"// é\n\n{text}".replace("\n", "\r\n") + "\r" for text in pair]
    assert pupil(r"\bold\(").sees(saved).templates == pupil(r"\bold\(").sees(pair).templates
