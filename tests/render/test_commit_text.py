import pytest

from healbot.model import Change, HealRun, Result
from healbot.render.github.commit_text import commit_subject, pull_title


@pytest.mark.parametrize(
    ("summary", "kept"),
    [
        ("add authMiddleware", "add authMiddleware"),
        ("use x [skip ci]", "use x skip ci"),
        ("fixes #12 for @team\n\nskip-checks: true", "fixes 12 for team skip-checks: true"),
        ("closes GH-3, Resolves: https://example.test/o/r/issues/4", "GH-3, https://example.test/o/r/issues/4"),
        ("[]", "meet the rule"),
    ],
)
def test_a_subject_cannot_close_mention_or_skip_anything(summary, kept):
    assert commit_subject(Change("A-1", summary, {}), HealRun("")) == f"fix(A-1): {kept}"


def test_a_gold_pattern_is_tagged_and_a_title_has_no_tag():
    change = Change("A-1", "use x", {}, ("gold-one",))

    many = tuple(Change(f"A-{n}", "x", {}) for n in range(5))

    assert commit_subject(change, HealRun("")) == "fix(A-1): use x [fix-pattern: gold-one]"
    assert pull_title(HealRun("", changes=(change,))) == "fix(A-1): use x"
    assert pull_title(HealRun("", changes=many)) == "fix: meet the rules A-0, A-1, A-2 and 2 more"


@pytest.mark.parametrize("summary", ["use http(a)", "use a ?? b", "use a[b]", "remove Boolean(...)"])
def test_a_title_gives_the_rules_message_in_place_of_a_hints_placeholders(summary):
    result = Result("A-1", "a.js", "fixed", "Use the shared client")
    run = HealRun("", (result,), (Change("A-1", summary, {"a.js": b""}),))

    assert pull_title(run) == "fix(A-1): Use the shared client"
