"""Puts programs in a scratch repository, each under a rule of its own, and runs `healbot heal` as a user would."""

import datetime
import json
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import yaml

from benchmarks import measure
from benchmarks.planting import careless, programs
from benchmarks.planting.programs import Files, Program
from benchmarks.planting.spellings import PROPOSER, Spelling
from benchmarks.planting.tables import Table, kit_files

TITLE = "Use the new form"


class TrialError(Exception):
    """The trial itself could not be carried out, so it says nothing about the edits."""


class Site(NamedTuple):
    """One planted violation: a program, and one spelling of its fix."""

    program: Program
    spelling: Spelling


class Healed(NamedTuple):
    site: Site
    outcome: str  # fixed, suggested or escalated: the least that healbot did for any file of the program
    applied: Files  # the files as healbot left them
    suggested: Files | None  # the same with its suggestions applied


def heal(table: Table, sites: Sequence[Site], healbot: Sequence[str]) -> list[Healed]:
    by_rule = {f"R-{number:04}": site for number, site in enumerate(sites)}
    with tempfile.TemporaryDirectory(prefix="planting-") as scratch:
        root = Path(scratch) / "repository"
        _plant(root, table, by_rule)
        command = [*healbot, "heal", "--format", "json", "--fix", "all", *_proposer(Path(scratch), by_rule)]
        done = subprocess.run(command, cwd=root, stdin=subprocess.DEVNULL, capture_output=True, check=False)
        if done.returncode not in (0, 1) or not done.stdout:
            raise TrialError(f"healbot exited with {done.returncode}: {done.stderr.decode(errors='replace')}")
        report = json.loads(done.stdout)
        results = defaultdict(list)
        for result in report["results"]:
            results[result["rule_id"]].append(result)
        if unseen := [site.program.name for rule, site in by_rule.items() if rule not in results]:
            raise TrialError(f"healbot reported no violation in {unseen}. Its warnings: {report['warnings']}")
        return [_collect(root, rule, site, results[rule]) for rule, site in by_rule.items()]


def _folder(rule: str) -> str:
    return "src/site" + rule.removeprefix("R-")


def _plant(root: Path, table: Table, by_rule: dict[str, Site]) -> None:
    programs.write(tuple(kit_files(table).items()), root / "src")
    rules, patterns = [], []
    for rule, (program, spelling) in by_rule.items():
        programs.write(program.files, root / _folder(rule))
        rules.append(
            {
                "id": rule,
                "title": TITLE,
                # A file named `outside` uses the program's code, and is not the rule's to edit.
                "scope": [f"{_folder(rule)}/**", "!**/[oO]utside*"],
                "behavior": {"forbidden_patterns": [{"pattern": f"/{spelling.pattern}/", "message": TITLE}]},
            }
            | ({"auto_fix": spelling.hint} if spelling.hint else {})
        )
        if spelling.stored:
            patterns.append(_gold_pattern(rule, spelling.stored))
    settings = (
        ("docs/contracts/trial.yml", yaml.safe_dump({"rules": {"non_negotiable": rules}})),
        (".specflow/fix-patterns.json", json.dumps({"version": 1, "patterns": patterns})),
    )
    programs.write(settings, root)
    measure.commit_all(root)


def _gold_pattern(rule: str, stored: dict[str, str]) -> dict[str, object]:
    today = datetime.datetime.now(datetime.UTC).date().isoformat()
    return {
        "id": f"fix-{rule.lower()}",
        "contract_rule": rule,
        "violation_signature": TITLE,
        "fix_strategy": stored["strategy"],
        "fix_template": {key: value for key, value in stored.items() if key != "strategy"},
        "confidence": 0.9,
        "tier": "gold",
        "applied_count": 9,
        "success_count": 9,
        "failure_count": 0,
        "last_applied": today,
        "created": today,
    }


def _proposer(scratch: Path, by_rule: dict[str, Site]) -> list[str]:
    """The option that plugs in the careless fixer, for a batch of sites that are spelt that way."""
    if any(site.spelling.name != PROPOSER for site in by_rule.values()):
        return []
    swaps = {rule: (program.old, program.new, program.migration.import_line) for rule, (program, _) in by_rule.items()}
    (scratch / "swaps.json").write_text(json.dumps(swaps))
    return ["--propose-command", shlex.join([sys.executable, "-IS", careless.__file__, str(scratch / "swaps.json")])]


def _collect(root: Path, rule: str, site: Site, results: list[dict]) -> Healed:
    folder = root / _folder(rule)
    applied = programs.read(site.program.files, folder)
    outcomes = {result["outcome"] for result in results}
    outcome = "fixed" if outcomes == {"fixed"} else "suggested" if outcomes <= {"fixed", "suggested"} else "escalated"
    diffs = dict.fromkeys(result["diff"] for result in results if result["outcome"] == "suggested")
    for diff in diffs:
        done = subprocess.run(["git", "apply"], cwd=root, input=diff.encode(), capture_output=True, check=False)
        if done.returncode:
            raise TrialError(f"The suggestion for {site.program.name} does not apply: {done.stderr.decode()}\n{diff}")
    return Healed(site, outcome, applied, programs.read(site.program.files, folder) if diffs else None)
