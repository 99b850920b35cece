"""Every text that the tables expect of an edit is accepted by its language's own parser."""

from pathlib import Path

import pytest

from tests.fixes.test_cases import CASES
from tests.fixes.test_hazards import HAZARDS
from tests.support.parsers import PARSERS

EDITS = [(case.name, case.path, case.before, case.expected) for case in CASES if case.outcome != "escalated"] + [
    (each.name, each.path, each.before, each.after(each.verdict.partition(" ")[2]))
    for each in HAZARDS
    if each.verdict.startswith("safe")
]


@pytest.mark.parametrize("extensions", PARSERS)
def test_what_parsed_before_an_edit_parses_after_it(extensions):
    edits = [each for each in EDITS if Path(each[1]).suffix in extensions.split()]
    files = [(path, text) for _, path, before, after in edits for text in (before, after)]
    broken = PARSERS[extensions]([*files, (edits[0][1], "{(: ]")])

    assert len(files) in broken, "the parser accepts anything"
    judged = [(index, name) for index, (name, *_) in enumerate(edits) if 2 * index not in broken]
    assert [name for index, name in judged if 2 * index + 1 in broken] == []
    assert len(judged) > 0.9 * len(edits), "too many samples are no valid code"
