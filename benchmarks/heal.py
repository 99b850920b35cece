"""`healbot heal` on 1,000 rewrites in 500 files, beside `ast-grep run -U`, which checks nothing. It needs npm."""

import json
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import HEALBOT, Measured, commit_all, install_ast_grep, measure, report, typical, undo_changes

_FILES = 500
_TURNS = 5
_MATCH, _REWRITE = "console.error($$$ARGS)", "log.error($$$ARGS)"
_HINTS = {
    "plain": {"rewrite": _REWRITE},
    "importing": {"rewrite": _REWRITE, "import_line": "import { log } from '@/log'"},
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


def run(_contracts: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        root = write_tree(Path(name, "tree"))
        commands = [[*HEALBOT, "heal", "--format", "json", "--contracts", f"{hint}.yml"] for hint in _HINTS]
        commands.append([install_ast_grep(Path(name)), "run", "-l", "ts", "-p", _MATCH, "-r", _REWRITE, "-U", "src"])
        turns = [[_edit(command, root) for command in commands] for _ in range(_TURNS)]
    plain, importing, theirs = (typical([run for run, _ in runs]) for runs in zip(*turns, strict=True))
    (_, our_diff), _, (_, their_diff) = turns[-1]
    fixed = [_fixed(plain), _fixed(importing)]
    report(
        "rewrites", f"{fixed[0]:,}", "all, as ast-grep makes them", fixed == [2 * _FILES] * 2 and our_diff == their_diff
    )
    report("ast-grep run -U", theirs.figures)
    report("healbot heal", plain.figures)
    report("time against ast-grep", plain.against(theirs), "at most 8", plain.seconds <= 8 * theirs.seconds)
    report("with an import in each file", f"{importing.figures}; {importing.against(theirs)}")


def _edit(command: list[str], root: Path) -> tuple[Measured, bytes]:
    measured, diff = measure(command, root, [0]), subprocess.check_output(["git", "diff"], cwd=root)
    undo_changes(root)
    return measured, diff


def _fixed(heal: Measured) -> int:
    return sum(len(each["lines"]) for each in json.loads(heal.output)["results"] if each["outcome"] == "fixed")


def write_tree(root: Path) -> Path:
    (root / "src").mkdir(parents=True)
    for number in range(_FILES):
        handlers = ["console.error('Not loaded', error)"] * 2 + ["throw error"] * 6
        functions = (_FUNCTION.format(name=i, limit=number, handler=handler) for i, handler in enumerate(handlers))
        (root / f"src/orders{number}.ts").write_text("import { orders, type Order } from './db'\n" + "".join(functions))
    for name, hint in _HINTS.items():
        rule = {"id": "BENCH-001", "scope": "src/**/*.ts", "forbidden_patterns": {"match": _MATCH}, "auto_fix": hint}
        (root / f"{name}.yml").write_text(json.dumps({"rules": [rule]}))
    commit_all(root)
    return root
