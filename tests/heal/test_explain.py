from tests.support.repos import forbid
from tests.support.rules import BROKEN, BUFFER, HINT, NO_LOG

RADIX = forbid(
    r"/parseInt\(\w+\)/",
    auto_fix={"strategy": "replace_with", "match": "parseInt($TEXT)", "rewrite": "parseInt($TEXT, 10)"},
)


def test_a_cause_is_said_once_with_the_lines_of_the_real_file(heal):
    text = "console.log(1)\nconsole.log(2)\nconst é = 1\n" + "Number.parseInt(a)\n" * 7
    _, result = heal([NO_LOG, RADIX], {"src/a.js": text}).results
    assert "Lines 4, 5, 6, 7, 8 and 2 more: the code does not have the form" in result.rca
    assert result.rca.count("does not have the form") == 1
    assert [(each.code, each.line) for each in result.diagnostics] == [("no-match", line) for line in range(4, 11)]
    assert "make the hint of RULE-001" in result.rca


def test_a_proposer_that_fails_is_what_needs_correcting(heal):
    [result] = heal([BUFFER], {"src/a.ts": BROKEN}, propose_command="exit 127").results
    assert result.rca.endswith("or correct `propose-command`.")


def test_a_reason_for_review_continues_its_sentence(heal):
    [result] = heal([BUFFER | {"auto_fix": HINT | {"review": True}}], {"src/a.ts": BROKEN}).results
    assert "suggested: the hint asks" in result.rca
