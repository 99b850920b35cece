"""Linters for tests: the real ruff and ESLint, and a stand-in that prints a given report."""

import json
import os
import sys
from pathlib import Path

import msgspec

from healbot.detectors.build import build_detectors
from healbot.model import Contracts
from healbot.repo.tree import working_tree
from healbot.settings import load_settings
from healbot.syntax.edits import Edit, apply_edits

# Where `make test` installs them.
PATH = os.pathsep.join(
    [str(Path(sys.executable).parent), str(Path(__file__).parents[1] / "node/node_modules/.bin"), os.environ["PATH"]]
)


def linters_of(repo, *entries, **settings):
    loaded = load_settings({}, {}, msgspec.json.encode({"linters": entries, **settings}))
    return build_detectors(working_tree(repo.root), Contracts(()), loaded).linters


def lint(repo, *entries, paths=None, **settings):
    return linters_of(repo, *entries, **settings).run(repo.root, paths)


def printing(repo, report, status=1, **more):
    """An entry for a linter named `house` that prints this report."""
    file = repo.root.with_name("report")
    file.write_text(report if isinstance(report, str) else json.dumps(report), "utf-8")
    return {"name": "house", "command": f"cat {file}; exit {status}", **more}


def sarif(*results, tool="house", **run):
    return {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": tool}}, "results": list(results), **run}]}


def result(uri="a.js", region=None, **more):
    place = {"artifactLocation": {"uri": uri}, "region": region or {"startLine": 1, "startColumn": 1, "endColumn": 4}}
    return {"ruleId": "old", "message": {"text": "Old"}, "locations": [{"physicalLocation": place}], **more}


def fixed(repo, violation):
    """The file's text, without its BOM, after the finding's first fix."""
    text = repo.read(violation.file).removeprefix("\ufeff")
    return apply_edits(text, (Edit(*edit) for edit in violation.edits[0].edits))
