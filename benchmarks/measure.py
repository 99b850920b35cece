"""What the benchmarks share: timing a whole process, scratch repositories, and printing a figure."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path
from typing import NamedTuple

HEALBOT = (sys.executable, "-m", "healbot")

missed: list[str] = []


class Measured(NamedTuple):
    seconds: float
    cpu_seconds: float  # with its children's
    peak_mib: float  # of its largest process, and never below this one's size: a child starts as a copy of it
    output: bytes

    @property
    def figures(self) -> str:
        return f"{self.seconds:.2f} s, {self.cpu_seconds:.2f} s of CPU, {self.peak_mib:.0f} MiB"

    def against(self, peer: "Measured") -> str:
        return f"{self.seconds / peer.seconds:.1f} times ({self.cpu_seconds / peer.cpu_seconds:.1f} by CPU)"


def measure(command: Sequence[str | Path], cwd: Path, statuses: Sequence[int] = (0, 1)) -> Measured:
    """Run a command once. Any other exit status than these is an error."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        start = time.perf_counter()
        child = subprocess.Popen(command, cwd=cwd, stdin=subprocess.DEVNULL, stdout=output, stderr=errors)
        _, status, usage = os.wait4(child.pid, 0)
        seconds = time.perf_counter() - start
        child.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if child.returncode not in statuses:
            raise RuntimeError(f"{command} exited with {child.returncode}: {errors.read().decode(errors='replace')}")
        peak_mib = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        return Measured(seconds, usage.ru_utime + usage.ru_stime, peak_mib, output.read())


def typical(runs: Sequence[Measured]) -> Measured:
    """The median times and the highest peak."""
    seconds, cpu_seconds, peaks, outputs = zip(*runs, strict=True)
    return Measured(statistics.median(seconds), statistics.median(cpu_seconds), max(peaks), outputs[-1])


def commit_all(root: Path, message: str = "Add the files") -> None:
    """Make this folder a git repository if it is none, and commit all that it holds."""
    git = ["git", "-c", "user.name=Benchmark", "-c", "user.email=benchmark@example.test", "-c", "gc.auto=0"]
    for arguments in (["init", "-q", "-b", "main"], ["add", "-A"], ["commit", "-q", "--no-gpg-sign", "-m", message]):
        subprocess.run([*git, *arguments], cwd=root, check=True, capture_output=True)


def undo_changes(root: Path) -> None:
    subprocess.run("git checkout -q . && git clean -qfd", shell=True, cwd=root, check=True)


def install_ast_grep(folder: Path) -> str:
    """The path of ast-grep's command, in the version of the library that healbot uses."""
    package = f"@ast-grep/cli@{version('ast-grep-py')}"
    subprocess.run(["npm", "install", "--silent", "--no-audit", "--no-fund", "--prefix", folder, package], check=True)
    return str(folder / "node_modules/.bin/ast-grep")


def report(label: str, figure: str, target: str = "", met: bool = True) -> None:
    """Print one figure. A missed target makes the whole run exit 1."""
    verdict = f"  ({target}: {'met' if met else 'MISSED'})" if target else ""
    print(f"  {label:<28}{figure}{verdict}", flush=True)
    if not met:
        missed.append(label)
