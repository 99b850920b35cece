import pytest

from healbot.patterns.store import parse_store
from healbot.render.dashboard.edits import edit_of
from tests.support.monitor import pattern, store_file

CHAINED = {"match": "raise $A", "rewrite": "raise $A from $E", "inside": "except $T as $E:"}


@pytest.mark.parametrize(
    ("strategy", "template", "edit"),
    [
        ("replace_with", {"find": r"a\.b", "replace_pattern": "c", "add_import": "import c"}, ("a.b", "import c\nc")),
        ("replace_with", CHAINED, ("except $T as $E:\n    raise $A", "except $T as $E:\n    raise $A from $E")),
        ("replace_with", {"match": {"kind": "regex"}, "rewrite": "RE"}, ("kind: regex", "RE")),
        ("remove_pattern", {"find": r"\.(only|skip)"}, (r"/\.(only|skip)/", "")),
        ("add_import", {"import_line": "import os"}, ("", "import os")),
        ("wrap_with", {"find": "html", "wrap_pattern": "clean({captured})"}, ("html", "clean({captured})")),
        ("add_attribute", {"find": "<img", "add": 'alt=""'}, ("<img", '<img alt=""')),
        ("linter_fix", {}, None),
    ],
)
def test_each_strategy_shows_its_edit_as_code(strategy, template, edit):
    [stored] = parse_store(store_file(pattern(fix_strategy=strategy, fix_template=template))).patterns
    assert edit_of(stored) == edit
