"""`healbot check` beside the same scan in Node, whole processes timed in turns. It needs Node and npm."""

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import HEALBOT, measure, report, typical
from benchmarks.scan_tree import build_tree, download_packages

_TURNS = 5
_CHECK = (*HEALBOT, "check", "--format", "json")


def run(contracts: Path) -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        peer = shutil.copytree(Path(__file__).with_name("peer"), scratch / "peer")
        subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund"], cwd=peer, check=True)
        packages = download_packages(scratch)
        _beside_node(build_tree(scratch / "tree", packages, contracts, 16), peer / "scan.js")
        _growth(*(build_tree(scratch / f"tree-{copies}", packages, contracts, copies) for copies in (3, 30)))


def _beside_node(tree: Path, peer: Path) -> None:
    sizes = [path.stat().st_size for path in (tree / "src").rglob("*") if path.is_file()]
    report("tree", f"{len(sizes):,} files, {sum(sizes) / 1e6:.0f} MB")
    turns = [(measure(_CHECK, tree), measure(["node", peer, "docs/contracts"], tree, [0])) for _ in range(_TURNS)]
    ours, theirs = map(typical, zip(*turns, strict=True))
    violations = json.loads(ours.output)["violations"]
    found = {(each["rule_id"], each["file"], each["line"]) for each in violations if each["kind"] == "forbidden"}
    expected = {tuple(json.loads(row)) for row in theirs.output.splitlines() if row}
    report("matching lines", f"{len(found)}, Node {len(expected)}", "the same", found == expected)
    report("Node", theirs.figures)
    report("healbot check", ours.figures, "under 150 MiB", ours.peak_mib < 150)
    report("speed against Node", theirs.against(ours), "at least 9", theirs.seconds >= 9 * ours.seconds)


def _growth(small: Path, large: Path) -> None:
    turns = [(measure(_CHECK, small), measure(_CHECK, large)) for _ in range(_TURNS)]
    few, many = map(typical, zip(*turns, strict=True))
    ratio = many.seconds / few.seconds
    figure = f"{ratio:.1f} times the time ({few.seconds:.2f} s to {many.seconds:.2f} s)"
    report("ten times the files", figure, "at most 12", ratio <= 12)
