"""The limits on an edit that a proposer or a model wrote: sound ones get through, and the others are rejected."""

from pathlib import Path

import pytest
import yaml

from healbot.detectors.scan import Scanner
from healbot.fixes.engine import fix_from_text
from healbot.fixes.target import Target
from healbot.model import Contracts, Regex, Rule, RulePattern
from healbot.repo.tree import Tree
from healbot.settings import Settings

GROUPS = yaml.load(Path(__file__).with_name("proposals.yml").read_bytes(), yaml.CSafeLoader)
PROPOSALS = {
    f"{group['forbid']}: {name}": (group, *row) for group in GROUPS for name, row in group["proposals"].items()
}


@pytest.mark.parametrize("name", PROPOSALS)
def test_proposal(name, tmp_path_factory):
    group, swaps, *codes = PROPOSALS[name]
    path, before, after = group["path"], group["text"], group["text"]
    for old, new in swaps.items():
        assert old in after
        after = after.replace(old, new, 1)
    rule = Rule("R-1", scope=("**",), forbidden=(RulePattern(Regex(group["forbid"]), "Not allowed"),))
    violations = Scanner(Contracts((rule,)), Settings()).scan_text(path, before)
    tree = Tree(tmp_path_factory.getbasetemp(), ())

    for origin in ("proposer", "model"):
        fix = fix_from_text(Target(path, before, rule, violations, tree, list, origin), after, "")
        rejections = {each.code for each in fix.diagnostics if each.applicability == "rejected"}
        assert set(codes) <= rejections if codes else not rejections, fix.diagnostics
