"""`healbot heal` on large inputs, each beside a small input of the same kind: rules, lines and stored patterns."""

import json
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import Any

from benchmarks.measure import HEALBOT, Measured, commit_all, measure, report, typical, undo_changes

_TURNS = 3
_MESSAGE = "Use the new call"
_FUNCTION = "export function step{0}(order) {{\n  return {1}(order.lines, {0})\n}}\n\n"
_STATEMENT = "export const step{0} = {1}(order.lines, {0})\n"

# Fills a folder with an input of this size, and gives the number of violations that a heal must fix there.
Builder = Callable[[Path, int], int]


def run(_contracts: Path) -> None:
    few, many = _healed(many_rules, (30, 300))
    _report_growth("30, then 300 rules", few, many)
    few, many = _healed(repeated_lines, (4_500, 45_000), "--fix", "new")
    _report_growth("4,500, then 45,000 lines", few, many)
    few, many = _healed(stored_patterns, (30, 10_000))
    figure = f"{many.figures}; {many.against(few)} a store of 30"
    report("10,000 stored patterns", figure, "under 4 s", many.seconds < 4)
    few, many = _healed(long_file, (10_000, 100_000), turns=1)
    figure = f"{many.figures}; a tenth of it takes {few.figures}"
    report("a file of 100,000 lines", figure, "under 400 MB", many.peak_mib * 2**20 < 400e6)


def _report_growth(label: str, few: Measured, many: Measured) -> None:
    ratio = many.cpu_seconds / few.cpu_seconds
    figure = f"{ratio:.1f} times the CPU ({few.cpu_seconds:.2f} s to {many.cpu_seconds:.2f} s)"
    report(label, figure, "under 10", ratio < 10)


def _healed(build: Builder, sizes: Sequence[int], *options: str, turns: int = _TURNS) -> list[Measured]:
    """A typical heal at each size. One that does not fix what it should is an error."""
    found = []
    for size in sizes:
        with tempfile.TemporaryDirectory() as name:
            root, runs = Path(name), []
            expected = build(root, size)
            for _ in range(turns):
                runs.append(measure([*HEALBOT, "heal", "--format", "json", *options], root, [0]))
                undo_changes(root)
        results = json.loads(runs[-1].output)["results"]
        if (fixed := sum(len(each["lines"]) for each in results if each["outcome"] == "fixed")) != expected:
            raise RuntimeError(f"{build.__name__} of size {size}: {fixed} violations were fixed, not {expected}")
        found.append(typical(runs))
    return found


def many_rules(root: Path, count: int) -> int:
    """One file, with a function for each rule to fix."""
    _write_rules(root, [_rule(number) | {"auto_fix": _hint(number)} for number in range(count)])
    _write(root, "src/steps.js", "".join(_FUNCTION.format(number, f"old{number}") for number in range(count)))
    commit_all(root)
    return count


def repeated_lines(root: Path, count: int) -> int:
    """A branch adds one more copy of a violating line, to a file in which every line has many copies."""
    _write_rules(root, [_rule(0) | {"auto_fix": _hint(0)}])
    lines = [f"{'old0' if number % 1500 == 0 else 'track'}(rows, {number % 150})\n" for number in range(count)]
    _write(root, "src/rows.js", "".join(lines))
    commit_all(root)
    subprocess.run(["git", "switch", "-qc", "change"], cwd=root, check=True)
    lines.insert(count // 2 + 7, lines[0])
    _write(root, "src/rows.js", "".join(["begin()\n", *lines, "end()\n"]))
    commit_all(root)
    return 1


def stored_patterns(root: Path, count: int) -> int:
    """Thirty rules with no hint, each broken in one file. The store has a gold pattern for each, and the rest."""
    _write_rules(root, [_rule(number) for number in range(30)])
    for number in range(30):
        _write(root, f"src/step{number}.js", _FUNCTION.format(number, f"old{number}"))
    patterns = [
        {
            "id": f"fix-{number}",
            "contract_rule": f"BENCH-{number}",
            "violation_signature": _MESSAGE,
            "fix_strategy": "replace_with",
            "fix_template": {"find": f"old{number}", "replace_pattern": f"next{number}"},
            "confidence": 0.9,
            "tier": "gold",
            "last_applied": str(datetime.now(UTC).date() - timedelta(days=number % 200)),  # so that half of them decay
        }
        for number in range(count)
    ]
    _write(root, ".specflow/fix-patterns.json", json.dumps({"schema_version": 1, "patterns": patterns}))
    commit_all(root)
    return 30


def long_file(root: Path, count: int) -> int:
    """One violation, in the middle of a file with this many lines. Its fix needs an import."""
    _write_rules(root, [_rule(0) | {"auto_fix": _hint(0) | {"import_line": "import { next0 } from './calls'"}}])
    callees = ("old0" if number == count // 2 else "total" for number in range(count))
    _write(root, "src/steps.ts", "".join(_STATEMENT.format(number, callee) for number, callee in enumerate(callees)))
    commit_all(root)
    return 1


def _rule(number: int) -> dict[str, Any]:
    pattern = {"pattern": rf"/\bold{number}\(/", "message": _MESSAGE}
    return {"id": f"BENCH-{number}", "scope": ["src/**"], "behavior": {"forbidden_patterns": [pattern]}}


def _hint(number: int) -> dict[str, str]:
    return {"strategy": "replace_with", "find": f"old{number}", "replace": f"next{number}"}


def _write_rules(root: Path, rules: list[dict[str, Any]]) -> None:
    _write(root, "docs/contracts/bench.yml", json.dumps({"rules": {"non_negotiable": rules}}))


def _write(root: Path, path: str, text: str) -> None:
    (root / path).parent.mkdir(parents=True, exist_ok=True)
    (root / path).write_text(text)
