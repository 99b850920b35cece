import pytest

from tests.fixes.harness import rule_of, run


@pytest.mark.parametrize(
    ("code", "summary"),
    [
        ("console.log(1)\nconsole.log(2)\n", "remove console.log"),
        ("debugger\n", "remove debugger"),
        ("it.only('a', f)\n", "remove .only"),
        ("console.log(1)\ndebugger\n", "remove the forbidden code"),
        ("// hunter2\n", "remove the forbidden code"),
    ],
)
def test_the_summary_names_what_went_if_that_is_one_plain_name(code, summary):
    rule = rule_of({"forbid": r"/console\.log\(|debugger|\.only|hunter2/", "fix": {"strategy": "remove_pattern"}})
    done, _ = run([rule], {"src/a.js": code})
    assert [change.summary for change in done.changes] == [summary]
