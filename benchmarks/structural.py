"""`healbot check` with 30 structural rules beside `ast-grep scan` with the same rules. It needs npm."""

import json
import tempfile
from pathlib import Path

import yaml

from benchmarks.measure import HEALBOT, install_ast_grep, measure, report, typical
from benchmarks.scan_tree import build_tree, download_packages

_TURNS = 3


def run(contracts: Path, copies: int = 16) -> None:
    """It brings its own rules, so `contracts` plays no part."""
    rules = yaml.safe_load(Path(__file__).with_name("structural_rules.yml").read_bytes())
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        ours = [
            {"id": key, "scope": "src/**/*.ts", "forbidden_patterns": {"match": rule}} for key, rule in rules.items()
        ]
        theirs = [{"id": key, "language": "typescript", "rule": rule} for key, rule in rules.items()]
        (scratch / "contracts").mkdir()
        (scratch / "contracts/rules.yml").write_text(yaml.safe_dump({"rules": ours}), "utf-8")
        tree = build_tree(scratch / "tree", download_packages(scratch), scratch / "contracts", copies)
        check = [*HEALBOT, "check", "--format", "json"]
        peer = install_ast_grep(scratch)
        _compare(tree, check, [peer, "scan", "--inline-rules", yaml.safe_dump_all(theirs), "--json=stream", "src"])


def _compare(tree: Path, check: list[str], scan: list[str]) -> None:
    turns = [(measure(check, tree), measure(scan, tree)) for _ in range(_TURNS)]
    ours, theirs = map(typical, zip(*turns, strict=True))
    found = {(each["rule_id"], each["file"], each["line"]) for each in json.loads(ours.output)["violations"]}
    rows = map(json.loads, theirs.output.splitlines())
    expected = {(row["ruleId"], row["file"], row["range"]["start"]["line"] + 1) for row in rows}
    report("matching lines", f"{len(found)}, ast-grep {len(expected)}", "the same", found == expected)
    report("ast-grep scan", theirs.figures)
    report("healbot check", ours.figures)
    report("time against ast-grep", ours.against(theirs), "at most 2", ours.seconds <= 2 * theirs.seconds)
