import pytest

from healbot.contracts.regex import RegexError, find_matches, find_spans, has_match, parse_regex
from healbot.model import Regex


@pytest.mark.parametrize(
    ("text", "regex"),
    [
        (r"/eval\(/", Regex(r"eval\(")),
        (" /a/b/gim\n", Regex("a/b", "im")),
        (r"eval\(", Regex(r"eval\(")),
        ("eval(code", Regex(r"eval\(code")),
        ("debugger\n", Regex("debugger")),
        ("/api/users", Regex("/api/users")),
        ("*.only[", Regex(r"\*\.only\[")),
    ],
)
def test_parsing(text, regex):
    assert parse_regex(text) == regex


@pytest.mark.parametrize("text", ["/(/", "/a/x", "/a/I", "/a/ii", "/a/uv", "/(?i)a/", "/(?P<n>a)/", "", " "])
def test_what_javascript_refuses_is_an_error(text):
    with pytest.raises(RegexError):
        parse_regex(text)


def test_groups_come_in_character_offsets():
    first, second = find_matches(parse_regex(r"/\((?<word>é+)[(]?(x)?(?:-)(.*?);/"), "😀(éé-😀; (éx-;")
    assert (first.groups, first.names) == (((1, 7), (2, 4), None, (5, 6)), {"word": (2, 4)})
    assert (second.start, second.end, second.groups[2]) == (8, 13, (10, 11))


@pytest.mark.parametrize(
    ("pattern", "spans"),
    [
        (r"/[\ud800-\udbff][\udc00-\udfff]/", [(1, 2)]),
        (r"/[^\x00-\x7f]/", [(1, 2)]),
        ("/^.{4}$/", [(0, 3)]),
        ("/^.{4}$/u", []),
        ("/[😀-😎]/", [(1, 2)]),
        (r"/[\ue000-\uf8ff]/", []),
        ("/b/", [(2, 3)]),
    ],
)
def test_an_emoji_is_two_units_without_the_u_flag(pattern, spans):
    assert find_spans(parse_regex(pattern), "a😀b") == spans


@pytest.mark.parametrize(
    ("pattern", "matched"),
    [
        (r"/[\W_]/i", "-é"),
        (r"/[\W_]/iu", "-é"),
        (r"/[^\W_]/i", "sKia"),
        (r"/[\u0080-\uffff]/i", "é"),
        ("/[j-t]/i", "sK"),
    ],
)
def test_case_folding_pulls_no_ascii_letter_into_a_class(pattern, matched):
    text = "sKia-é"
    assert "".join(text[start:end] for start, end in find_spans(parse_regex(pattern), text)) == matched


def test_a_sticky_regex_matches_only_from_the_start():
    assert find_spans(parse_regex("/a/y"), "aaba") == [(0, 1), (1, 2)]
    assert not has_match(parse_regex("/a/y"), "ba")
