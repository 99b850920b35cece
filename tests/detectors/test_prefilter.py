import pytest
from hypothesis import given
from hypothesis import strategies as st

from healbot.contracts.regex import find_spans, has_match, parse_regex
from healbot.contracts.widen import is_line_bound
from healbot.detectors.matcher import matchers_of
from healbot.detectors.parallel.prefilter import Prefilter
from healbot.model import Rule, RulePattern


def passes(pattern, text):
    rule = Rule("R", forbidden=(RulePattern(parse_regex(pattern), "No"),))
    return bool(Prefilter(matchers_of([(0, rule)])).candidates(text.encode()))


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"/a\sb/", "a\ufeffb"),
        (r"/a\sb/", "a\vb"),
        (r"/a$/m", "a\rb"),
        (r"/^b/m", "a\u2028b"),
        (r"/a..b/", "a😀b"),
        (r"/a[^x]b/u", "a😀b"),
        (r"/sk/iu", "\u017f\u212a"),
        (r"/\bk/iu", " \u212a"),
        (r"/(['`]).*\1/", "'a'"),
        (r"/(?i:ab)c/", "ABc"),
        (r"/[[a-z]--[b]]/v", "a"),
        (r"/(((a{8}){8}){8}){8}|b/", "b"),
        (r"/a{0000000003}b/", "aaab"),
        (r"/a\ud83d\ude00?b/u", "ab"),
        (r"/[[:alpha:]]/", ":]"),
    ],
)
def test_a_match_always_passes(pattern, text):
    assert has_match(parse_regex(pattern), text)
    assert passes(pattern, text)


@pytest.mark.parametrize(
    ("pattern", "text"),
    [
        (r"/\beval\s*\(/", "medieval(é)"),
        (r"/(password|token)\s*=\s*'[^']{8,}'/i", "TOKEN = 'short'"),
        (r"/<img(?![^>]*alt)[^>]*>/", "<div>"),
        (r"/(a+)+c/", "a" * 60),
    ],
)
def test_usual_patterns_are_ruled_out(pattern, text):
    assert not passes(pattern, text)


@given(
    st.lists(st.sampled_from([*"ab.^$|", r"\s", r"\b", r"\W", "[^a]", "a*", "(?=b)", "(?<!a)", r"(?!\n)"]), min_size=1),
    st.sampled_from(["", "m", "s"]),
    st.text("ab \n", max_size=12),
)
def test_a_line_bound_regex_matches_as_often_line_by_line(parts, flags, text):
    regex = parse_regex(f"/{''.join(parts)}/{flags}")
    if is_line_bound(regex):
        assert len(find_spans(regex, text)) == sum(len(find_spans(regex, line)) for line in text.split("\n"))


def test_usual_patterns_are_line_bound():
    assert all(is_line_bound(parse_regex(each)) for each in (r"/\bold\(.*\)/", r"/^import \w+(?!;)/m"))
