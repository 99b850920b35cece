import re
from pathlib import Path
from typing import get_args

from healbot.diagnostics import Applicability, Code

PAGE = Path(__file__).parents[1] / "docs/diagnostics.md"
ROWS = re.findall(r"(?m)^\| `([a-z-]+)` \| ([a-z_, ]+) \| \S.* \| \S.* \|$", PAGE.read_text())


def test_the_page_lists_each_code_once():
    assert sorted(code for code, _ in ROWS) == sorted(get_args(Code))


def test_the_page_gives_only_real_applicabilities():
    assert {word for _, listed in ROWS for word in listed.split(", ")} <= set(get_args(Applicability))
