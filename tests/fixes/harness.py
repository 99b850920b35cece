"""Holds every strategy to one standard, through the real heal loop.

A table in cases/ is a list of groups. A group has a rule and, under each file name, named cases:

    - forbid: /regex/             # or `require`, with an optional `example`
      fix: {strategy: ...}        # or `pattern`, a stored gold pattern's strategy and fix_template
      files: {package.json: ...}  # other files, which must not change
      src/a.ts:
        a fix: [before, after]
        a suggestion: [before, suggested, the code of its diagnostic, after]
        a refusal: [before, escalated, the code of its diagnostic, words from the message (optional)]
"""

import json
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple
from unittest import mock

import yaml

from healbot.detectors.parallel.search import Batch
from healbot.detectors.scan import Scanner
from healbot.heal.job import Job
from healbot.heal.run import heal
from healbot.patterns.store import Store
from healbot.repo.tree import Tree
from healbot.settings import Settings
from tests.support.rules import parse_contract

CONTRACT = "docs/contracts/feature.yml"
MESSAGE = "Not allowed"


class Case(NamedTuple):
    name: str
    group: dict
    path: str
    before: str
    outcome: str
    code: str | None
    expected: str = ""  # the new text, or words from the message


def read_cases(table):
    for group in yaml.load(table.read_bytes(), yaml.CSafeLoader):
        for path in (key for key in group if "." in key):
            for name, (before, *rest) in group[path].items():
                expected = rest if rest[1:] else ("fixed", None, *rest)
                yield Case(f"{table.stem}: {Path(path).suffix[1:]}: {name}", group, path, before, *expected)


def rule_of(group, rule_id="RULE-001"):
    kind, key = ("forbidden_patterns", "forbid") if "forbid" in group else ("required_patterns", "require")
    behavior = {kind: [{"pattern": group[key], "message": MESSAGE}], "example_compliant": group.get("example")}
    return {"id": rule_id, "scope": [group.get("scope", "src/**")], "behavior": behavior, "auto_fix": group.get("fix")}


def store_of(group):
    if "pattern" not in group:
        return Store()
    template = dict(group["pattern"])
    pattern = {"id": "fix-1", "contract_rule": "RULE-001", "violation_signature": MESSAGE, "confidence": 0.9}
    return Store({"patterns": [pattern | {"fix_strategy": template.pop("strategy"), "fix_template": template}]})


class InlineWorker:
    """Forking for a deadline would cost more than a case does. The loop's own tests cover the workers."""

    is_started = True

    def __class_getitem__(cls, _):
        return cls

    def __init__(self, handler):
        self._handler = handler

    def send(self, request, timeout):
        self.receive = lambda: self._handler(request)

    def close(self):
        pass


def search_inline(search, progress):
    return search.run(Batch(range(len(search.paths))), [0, 0]), []


def contracts_of(rules):
    return _parsed(json.dumps({"rules": {"non_negotiable": rules}}, ensure_ascii=False))


@lru_cache(maxsize=1)
def _parsed(contract):
    return parse_contract(CONTRACT, contract.encode())


@mock.patch("healbot.heal.worker.Worker", InlineWorker)
@mock.patch("healbot.heal.worker.core_count", mock.Mock(return_value=1))
@mock.patch("healbot.detectors.scan.run_search", search_inline)
def run(rules, files, store=None):
    """The run, and every file's text after it."""
    with tempfile.TemporaryDirectory() as folder:
        for path, text in files.items():
            Path(folder, path).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, path).write_bytes(text.encode(errors="surrogateescape"))
        tree = Tree(Path(folder), tuple(sorted(files)))
        done = heal(Job(Settings(required="every"), tree, contracts_of(rules), store or Store()))
    return done, files | {path: content.decode() for change in done.changes for path, content in change.files.items()}


def check(case):
    rules, store = [rule_of(case.group)], store_of(case.group)
    files = case.group.get("files", {}) | {case.path: case.before}
    done, healed = run(rules, files, store)
    [result] = [each for each in done.results if each.file == case.path]
    told = [(each.code, each.message) for each in result.diagnostics]
    after = result.after.decode() if result.after is not None else None
    assert result.outcome == case.outcome, f"{result.outcome}: {after!r} {told}"
    assert healed == files | ({case.path: after} if case.outcome == "fixed" else {})
    if case.outcome == "escalated":
        assert any(code == case.code and case.expected in message for code, message in told), told
        return
    assert case.code is None or case.code in dict(told), told
    assert after == case.expected, f"{after!r}"
    scanner, text = Scanner(contracts_of(rules), Settings()), after.removeprefix("\ufeff")
    assert scanner.scan_text(case.path, text) + scanner.missing(case.path, text) == [], "a second run has more to do"
