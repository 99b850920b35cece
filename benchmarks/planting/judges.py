"""Compiles and runs programs with their language's own tools, hundreds at a time. healbot has no part in this."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from benchmarks.planting import programs
from benchmarks.planting.healing import TrialError
from benchmarks.planting.programs import Files
from benchmarks.planting.tables import FOLDER, kit_files, load

RUNNERS = FOLDER / "runners"
TSC = FOLDER / "node_modules/typescript/bin/tsc"
# A runner prints this and a program's name before it runs the program.
SEPARATOR = "\x1e"
RUN_SECONDS = 120

# The first error of each program that does not compile, by the name of its folder.
Errors = dict[str, str]


class Behaviour(NamedTuple):
    error: str  # why the program does not compile, if so
    trace: str  # its effects and values, in order


class Toolchain(NamedTuple):
    tools: tuple[str, ...]
    compile: Callable[[Path, list[str]], Errors]
    runner: tuple[str, ...]  # takes the names of the programs to run


def missing_tools(language: str) -> list[str]:
    return [Path(tool).name for tool in TOOLCHAINS[language].tools if not shutil.which(tool)]


def observe(language: str, versions: Iterable[Files]) -> dict[Files, Behaviour]:
    """What each of these programs does."""
    toolchain = TOOLCHAINS[language]
    by_name = {f"p{number:05}": files for number, files in enumerate(dict.fromkeys(versions))}
    with tempfile.TemporaryDirectory(prefix="planting-") as scratch:
        root = Path(scratch)
        programs.write(tuple(kit_files(load(language)).items()), root)
        for name, files in by_name.items():
            programs.write(files, root / name)
        errors: Errors = {}
        # A compiler stops at the first phase that fails, so the rest is compiled again until it passes.
        while (names := [name for name in by_name if name not in errors]) and (new := toolchain.compile(root, names)):
            errors |= new
        traces = _traces(toolchain.runner, root, names)
    # An ES module is compiled as it is loaded, so node's runner is the one to report that.
    errors |= {name: trace.strip() for name, trace in traces.items() if trace.startswith("does not compile")}
    return {files: Behaviour(errors.get(name, ""), traces.get(name, "")) for name, files in by_name.items()}


def harm(before: Behaviour, after: Behaviour) -> str:
    """How an edit changed what a program does. Empty if it did not."""
    if after.error:
        return f"no longer compiles: {after.error}"
    if after.trace != before.trace:
        return f"behaves otherwise: {before.trace.splitlines()} became {after.trace.splitlines()}"
    return ""


def _traces(runner: tuple[str, ...], root: Path, names: list[str]) -> dict[str, str]:
    """Run the programs in one process. If one ends or hangs that process, a new process takes the rest."""
    traces: dict[str, str] = {}
    while waiting := [name for name in names if name not in traces]:
        try:
            done = subprocess.run([*runner, *waiting], cwd=root, capture_output=True, timeout=RUN_SECONDS, check=False)
            output, complaint, status = done.stdout, done.stderr, done.returncode
        except subprocess.TimeoutExpired as expired:
            output, complaint, status = expired.stdout or b"", b"timed out", 1
        parts = [part.partition("\n") for part in output.decode(errors="replace").split(SEPARATOR)[1:]]
        if not parts:
            raise TrialError(f"{runner[0]} ran no program: {complaint.decode(errors='replace')}")
        traces |= {name: trace for name, _, trace in parts}
        if status:
            traces[parts[-1][0]] += "threw: the process ended\n"
    return traces


def _errors(command: list[str], root: Path, error_line: str) -> Errors:
    """Run a compiler. The regex has one group for the program's name and one for the message."""
    environment = os.environ | {"GOTOOLCHAIN": "local", "GOPROXY": "off", "GOFLAGS": "-trimpath", "GOWORK": "off"}
    done = subprocess.run(command, cwd=root, env=environment, capture_output=True, text=True, check=False)
    output = done.stdout + done.stderr
    errors = dict(reversed(re.findall(error_line, output, re.MULTILINE)))
    if done.returncode and not errors:
        raise TrialError(f"{command[0]} failed and blamed no program: {output[:2000]}")
    return errors if done.returncode else {}


def _tsc(root: Path, names: list[str]) -> Errors:
    options = {
        "target": "es2022",
        "module": "es2022",
        "moduleResolution": "bundler",
        "lib": ["es2022"],
        "types": [],
        "jsx": "react",
        "jsxFactory": "h",
        "allowJs": True,
        "skipLibCheck": True,
        "rootDir": ".",
        "outDir": "out",
    }
    (root / "tsconfig.json").write_text(json.dumps({"compilerOptions": options, "include": ["*.js", *names]}))
    return _errors(["node", str(TSC), "--pretty", "false"], root, r"^(p\d+)/\S+: error (.*)")


def _python(root: Path, names: list[str]) -> Errors:
    errors: Errors = {}
    for name in names:
        for path in sorted((root / name).rglob("*.py")):
            try:
                compile(path.read_bytes(), path.name, "exec", dont_inherit=True)
            except SyntaxError as error:
                errors[name] = str(error)
    return errors


def _go(root: Path, names: list[str]) -> Errors:
    imports = "".join(f'import {name} "trial/{name}"\n' for name in names)
    entries = "".join(f'"{name}": {name}.Main,\n' for name in names)
    (root / "programs.go").write_text(f"package main\n{imports}var programs = map[string]func(){{\n{entries}}}\n")
    shutil.copy(RUNNERS / "runner.go", root)
    error_line = r"^(?:\./|\timports trial/)?(p\d+)(?:/\S+\.go:\d+(?::\d+)?:| from \S+:) (.*)"
    return _errors(["go", "build", "-buildvcs=false", "-o", "runner", "."], root, error_line)


def _rust(root: Path, names: list[str]) -> Errors:
    modules = "".join(f"mod {name};\n" for name in names)
    entries = "".join(f'("{name}", {name}::main),\n' for name in names)
    table = f"const PROGRAMS: &[(&str, fn())] = &[\n{entries}];\n"
    (root / "runner.rs").write_text((RUNNERS / "runner.rs").read_text() + modules + table)
    command = ["rustc", "--edition=2021", "--error-format=short", "-Awarnings", "runner.rs"]
    return _errors(command, root, r"^(p\d+)/\S+: (error.*)")


def _java(root: Path, names: list[str]) -> Errors:
    sources = [path.relative_to(root) for name in ["kit", *names] for path in (root / name).rglob("*.java")]
    shutil.copy(RUNNERS / "Runner.java", root)
    (root / "sources").write_text("\n".join(["Runner.java", *map(str, sources)]))
    command = ["javac", "-J-XX:TieredStopAtLevel=1", "-J-Duser.language=en", "-encoding", "UTF-8", "-nowarn"]
    return _errors([*command, "-Xmaxerrs", "100000", "-d", "out", "@sources"], root, r"^(p\d+)/\S+ error: (.*)")


_NODE = ("node", str(RUNNERS / "runner.mjs"))
TOOLCHAINS = {
    "javascript": Toolchain(("node",), lambda root, names: {}, (*_NODE, ".")),
    "typescript": Toolchain(("node", str(TSC)), _tsc, (*_NODE, "out")),
    "jsx": Toolchain(("node", str(TSC)), _tsc, (*_NODE, "out")),
    "python": Toolchain((), _python, (sys.executable, "-IBu", "-Xutf8", str(RUNNERS / "runner.py"))),
    "go": Toolchain(("go",), _go, ("./runner",)),
    "rust": Toolchain(("rustc",), _rust, ("./runner",)),
    "java": Toolchain(("javac", "java"), _java, ("java", "-cp", "out", "Runner")),
}
