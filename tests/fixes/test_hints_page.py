"""Every example on the hints page is run."""

import re
from pathlib import Path

import pytest
import yaml

from healbot.fixes.template import STRATEGIES
from tests.fixes.harness import run

PAGE = (Path(__file__).parents[2] / "docs" / "hints.md").read_text()
EXAMPLES = re.findall(r"```yaml\n(.*?)```\n\n```diff\n--- (\S+)( \(suggested\))?\n(.*?)```", PAGE, re.DOTALL)


@pytest.mark.parametrize(("rule", "path", "suggested", "diff"), EXAMPLES, ids=[each[1] for each in EXAMPLES])
def test_an_example_does_what_the_page_shows(rule, path, suggested, diff):
    before, after = ("".join(line[1:] for line in diff.splitlines(True) if line[0] != sign) for sign in "+-")
    done, _ = run([{"id": "RULE-001", "scope": ["src/**"], **yaml.safe_load(rule)}], {path: before})

    [result] = done.results
    assert (result.outcome, result.after.decode()) == ("suggested" if suggested else "fixed", after)


def test_every_block_is_an_example_and_every_strategy_has_one():
    assert len(EXAMPLES) == PAGE.count("```yaml")
    assert {name for rule, *_ in EXAMPLES for name in re.findall(r"strategy: (\w+)", rule)} == set(STRATEGIES)
