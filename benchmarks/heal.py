"""`healbot heal` on 1,000 violations in 500 files, beside `healbot check` on the same tree."""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import HEALBOT, commit_all, measure, report, typical

_FILES = 500
_TURNS = 3
_HINT = {"strategy": "replace_with", "find": "console.error", "replace": "log.error"}
_RULE = {
    "id": "BENCH-001",
    "scope": ["src/**/*.ts"],
    "behavior": {"forbidden_patterns": [{"pattern": r"/console\.error\(/", "message": "Use the logger"}]},
    "auto_fix": _HINT | {"import_line": "import { log } from '@/log'"},
}
_FUNCTION = """
export async function load{name}(id: string): Promise<Order | undefined> {{
  try {{
    const order = await orders.find(id)
    return order.lines.length > {limit} ? {{ ...order, large: true }} : order
  }} catch (error) {{
    {handler}
  }}
}}
"""


def run(contracts: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        root = Path(name)
        _write_tree(root)
        where = ("--format", "json", "--contracts", str(contracts), "--contracts", "bench.yml")
        turns = []
        for _ in range(_TURNS):
            turns.append((measure([*HEALBOT, "check", *where], root), measure([*HEALBOT, "heal", *where], root)))
            subprocess.run("git checkout -q . && git clean -qfd", shell=True, cwd=root, check=True)
    check, heal = map(typical, zip(*turns, strict=True))
    found = sum(each["rule_id"] == _RULE["id"] for each in json.loads(check.output)["violations"])
    fixed = [each for each in json.loads(heal.output)["results"] if each["outcome"] == "fixed"]
    mended = sum(len(each["lines"]) for each in fixed)
    report("violations fixed", f"{mended:,} of {found:,}, in {len(fixed)} files", "all", mended == found == 2 * _FILES)
    report("healbot heal", heal.figures, "under 10 s", heal.seconds < 10)
    report("against healbot check", f"{heal.seconds / check.seconds:.0f} times its {check.seconds:.2f} s")


def _write_tree(root: Path) -> None:
    (root / "src").mkdir()
    for number in range(_FILES):
        handlers = ["console.error('Not loaded', error)"] * 2 + ["throw error"] * 6
        functions = (_FUNCTION.format(name=i, limit=number, handler=handler) for i, handler in enumerate(handlers))
        (root / f"src/orders{number}.ts").write_text("import { orders, type Order } from './db'\n" + "".join(functions))
    (root / "bench.yml").write_text(json.dumps({"rules": {"non_negotiable": [_RULE]}}))
    commit_all(root)
