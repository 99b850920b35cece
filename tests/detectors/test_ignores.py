import pytest

from healbot.detectors.ignores import count_ignores, ignored_lines


@pytest.mark.parametrize(
    ("line", "rule_ids"),
    [
        ("// healbot: ignore SEC-004", {"sec-004"}),
        ("x()  # healbot:ignore no_eval, I-ART-003a because of B-2", {"no_eval", "i-art-003a"}),
        ("{/* healbot: ignore A-1 B-2 */}", {"a-1", "b-2"}),
        ("<!-- Healbot: Ignore A-1-->", {"a-1"}),
        ("-- healbot: ignore A-1: the old table", {"a-1"}),
        (" * healbot: ignore A-1.", {"a-1"}),
        ("const help = 'healbot: ignore A-1'", set()),
        ("get('https://shop.test/# healbot: ignore A-1')", set()),
        ("log(healbot: ignore A-1) // later", set()),
        ("\t\tget('https://shop.test', x as &'a T) // healbot: ignore A-1", {"a-1"}),
        ("// healbot: ignore", set()),
    ],
)
def test_a_comment_exempts_its_line_and_the_next(line, rule_ids):
    text = f"first\r\n{line}\r\nthird\r\n"
    assert ignored_lines(text) == {rule_id: {2, 3} for rule_id in rule_ids}
    assert count_ignores(text) == len(rule_ids)
