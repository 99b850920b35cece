from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINT

RADIX = forbid(
    r"/parseInt\(\w+\)/",
    auto_fix={"strategy": "replace_with", "match": "parseInt($TEXT)", "rewrite": "parseInt($TEXT, 10)"},
)


def test_a_cause_is_said_once_and_a_comment_is_called_one(heal):
    [result] = heal([RADIX], {"src/a.js": "const é = 1\n" + "// parseInt(a)\n" * 7}).results
    assert "Lines 2, 3, 4, 5, 6 and 2 more: the match is in a comment" in result.rca
    assert result.rca.count("healbot: ignore RULE-001") == 1
    assert "make the hint of RULE-001" in result.rca


def test_a_proposer_that_fails_is_what_needs_correcting(heal):
    [result] = heal([BUFFER], {"src/a.ts": BROKEN}, propose_command="exit 127").results
    assert result.rca.endswith("or correct `propose-command`.")


def test_a_reason_for_review_continues_its_sentence(heal):
    [result] = heal([BUFFER | {"auto_fix": HINT | {"review": True}}], {"src/a.ts": BROKEN}).results
    assert "suggested: the hint asks" in result.rca
