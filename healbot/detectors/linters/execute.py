"""Runs one linter's command, and reads the report that it prints."""

import os
import shlex
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

import click

from healbot.detectors.linters.findings import LinterError, LinterReport
from healbot.detectors.linters.formats.detect import FORMATS, UnreadableError, parse_report
from healbot.process import run_shell
from healbot.reports.input.sources import MAX_BYTES

_LINES_QUOTED, _LONGEST_LINE = 12, 400
_NOT_RUN = (126, 127)
_KILLED = range(129, 160)
_CONTAINER_WORKSPACE = Path("/github/workspace")  # where the runner mounts the checkout in an action's container


class Command(NamedTuple):
    linter: str
    script: str
    folder: Path
    timeout: float
    environment: Mapping[str, str]
    statuses: Sequence[int] | None = None  # None: any, as long as the report explains it
    may_be_silent: bool = False


def batches(paths: Sequence[str]) -> Iterator[Sequence[str]]:
    """As few lists as the system's limit on a program's arguments allows."""
    room = min(os.sysconf("SC_ARG_MAX"), 2**21) // 2  # the rest is for the environment and for wrapper scripts
    start = size = 0
    for index, path in enumerate(paths):
        length = len(os.fsencode(path)) + 9  # with its terminator and its pointer
        if size + length > room:
            yield paths[start:index]
            start, size = index, 0
        size += length
    if paths:
        yield paths[start:]


def execute(command: Command, report: LinterReport) -> None:
    """Adds the command's findings to `report`, or raises LinterError if it did not make a full run."""
    status, output, errors = _run(command)
    name, known = f"The linter {command.linter}", len(report.findings)
    words = own_words(errors, output)
    if status is None:
        raise LinterError(
            f"{name} was stopped after {command.timeout:g} s. Raise test-timeout if it needs more.{words}"
        )
    if len(output) > MAX_BYTES:
        raise LinterError(f"{name} printed more than the limit of {MAX_BYTES >> 20} MB for a report. Narrow its files.")
    if status in _NOT_RUN:
        raise LinterError(
            f"{name} could not be started. {missing_remedy('Install it, or correct its command.')}{words}"
        )
    failed = f"{name} failed with status {status}. Run it yourself, and correct it or its settings."
    if status in _KILLED or (command.statuses and status not in command.statuses):
        raise LinterError(failed + words)
    if command.may_be_silent and not status and not output.strip():
        return
    try:
        parse_report(output, report)
    except UnreadableError as cause:
        if command.statuses or (status and not output.strip()):
            raise LinterError(failed + words) from None
        remedy = f"Have it print one of these to standard output: {FORMATS}."
        raise LinterError(
            f"{name} exited with status {status} and no readable report: {cause}. {remedy}{words}"
        ) from None
    if report.failures or (status and len(report.findings) == known):
        raise LinterError(failed + own_words("\n".join(report.failures).encode(errors="replace"), errors))


def missing_remedy(outside_image: str) -> str:
    if _CONTAINER_WORKSPACE.is_dir():
        return (
            "healbot's image has none of the tools that are installed on the runner. Add /host to the action's name "
            "in `uses:`, and install the linter in an earlier step."
        )
    return outside_image


def own_words(*outputs: bytes) -> str:
    """The start and end of the first output that says anything, indented under a message."""
    for output in outputs:
        text = (output if len(output) < 100_000 else output[:50_000] + output[-50_000:]).decode(errors="replace")
        # A long line is left out whole: cutting it could split a secret, which would then not be recognised.
        lines = [line.rstrip() for line in click.unstyle(text).splitlines() if 0 < len(line.strip()) <= _LONGEST_LINE]
        if len(lines) > _LINES_QUOTED:
            lines[_LINES_QUOTED // 2 : -_LINES_QUOTED // 2] = ["..."]
        if lines:
            return " It said:" + "".join(f"\n  | {line}" for line in lines)
    return ""


def _run(command: Command) -> tuple[int | None, bytes, bytes]:
    """The exit status, standard output and standard error."""
    with tempfile.TemporaryDirectory(prefix="healbot-lint-") as scratch:
        script, output, status = (Path(scratch, name) for name in ("command", "output", "status"))
        exports = "".join(f"export {name}={shlex.quote(value)}; " for name, value in command.environment.items())
        # In a file, since one argument to the shell may be far shorter than a program's whole list of arguments.
        script.write_bytes(os.fsencode(exports + command.script))
        source, sink, code = (shlex.quote(str(path)) for path in (script, output, status))
        # `head` ends a linter that prints for ever before it fills the disk.
        line = f"{{ (. {source}); echo $? >{code}; }} | head -c {MAX_BYTES + 1} >{sink}"
        finished = run_shell(line, command.folder, command.timeout)
        errors = finished.output.replace(os.fsencode(f"{script}: "), b"")
        if finished.status is None or not status.exists():
            return finished.status and 126, b"", errors
        return int(status.read_text()), output.read_bytes(), errors
