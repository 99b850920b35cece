"""`format-command`: the team's formatter finishes a fix. It runs in a copy, so that it changes no file of theirs."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from healbot.diagnostics import Diagnostic
from healbot.heal.gates.formatter_hunks import formatted_fix
from healbot.heal.gates.formatter_steps import format_steps
from healbot.heal.job import Job
from healbot.masking import mask
from healbot.process import run_shell
from healbot.repo.mirror import Mirror
from healbot.shell import commands_for, last_words, names_path
from healbot.syntax.registry import syntax_verdict

FORMAT = "format-command"
TOOL_FOLDERS = ("node_modules/.bin", ".venv/bin")  # a project's own version of a tool comes before the system's
# The copy links to the project's environment, which `uv run` would otherwise point at the copy.
_PRELUDE = f'export UV_NO_SYNC=1 PATH="{"".join(f"$PWD/{folder}:" for folder in TOOL_FOLDERS)}$PATH"; '


class _FailedError(Exception):
    """The message completes a sentence that starts with the command."""

    def __init__(self, command: str, problem: str, output: bytes = b"") -> None:
        super().__init__(mask(f"{FORMAT} `{command}` {problem}{last_words(output)}"))
        self.output = output


class Formatter:
    """Make one for a run. It needs `job.stage`."""

    def __init__(self, job: Job) -> None:
        self._job = job
        self._steps = format_steps(job.settings.format_command)
        self._unusable: dict[str, _FailedError] = {}  # commands that another try would not help

    def format(self, files: Mapping[str, tuple[str, str]]) -> dict[str, str | Diagnostic]:
        """From each file's text before and with a fix, to the text with the fix formatted."""
        fixed = self._formatted({path: after for path, (_, after) in files.items()})
        changed = {path: text for path, text in fixed.items() if isinstance(text, str) and text != files[path][1]}
        # What the formatter would change without the fix is not the fix's to change.
        unfixed = self._formatted({path: files[path][0] for path in changed})
        results: dict[str, str | Diagnostic] = {}
        for path, text in fixed.items():
            if isinstance(text, _FailedError):
                results[path] = Diagnostic("formatter-failed", "rejected", str(text), path)
            elif path in changed:
                tidy = unfixed[path]
                results[path] = formatted_fix(path, *files[path], tidy if isinstance(tidy, str) else "", text)
            else:
                results[path] = text
        return results

    @cached_property
    def _mirror(self) -> Mirror:
        assert self._job.stage is not None
        with self._job.stage({}) as folder:
            return Mirror(folder, self._job.tree.paths)

    def _formatted(self, texts: Mapping[str, str]) -> dict[str, str | _FailedError]:
        results: dict[str, str | _FailedError] = dict(texts)
        for step in self._steps:
            waiting = {path: text for path, text in results.items() if isinstance(text, str) and step.takes(path)}
            while waiting:
                try:
                    results |= self._run(step.command, waiting)
                    break
                except _FailedError as error:
                    # The files that its output does not name get another try without those that it does.
                    named = [path for path in waiting if names_path(error.output, path)]
                    blamed = named if named and step.command not in self._unusable else list(waiting)
                    results |= dict.fromkeys(blamed, error)
                    waiting = {path: text for path, text in waiting.items() if path not in blamed}
        return results

    def _run(self, command: str, texts: Mapping[str, str]) -> dict[str, str | _FailedError]:
        if command in self._unusable:
            raise self._unusable[command]
        seconds, root = self._job.settings.test_timeout, self._mirror.root
        for path, text in texts.items():
            self._mirror.write(path, text.encode())
        for filled in commands_for(command, "", list(texts)):
            status, output = run_shell(_PRELUDE + filled, root, seconds)
            if status is None:
                self._unusable[command] = _FailedError(command, f"was stopped at test-timeout ({seconds:g} s)")
            elif status in (126, 127):
                self._unusable[command] = _FailedError(command, f"could not start (exit {status})", output)
            if status != 0:
                raise self._unusable.get(command) or _FailedError(command, f"failed (exit {status})", output)
        return {path: _read_back(command, root, path, text) for path, text in texts.items()}


def _read_back(command: str, root: Path, path: str, given: str) -> str | _FailedError:
    try:
        text = "\ufeff" * given.startswith("\ufeff") + (root / path).read_bytes().decode("utf-8-sig")
    except (OSError, UnicodeDecodeError):
        return _FailedError(command, "left no readable text in the file")
    if text != given and syntax_verdict(path, given.lstrip("\ufeff"), text.lstrip("\ufeff")) == "broken":
        return _FailedError(command, "left a file that does not parse")
    old, new = (Counter(re.findall(r"[^\W\d]+", each.lower())) for each in (given, text))
    if (old - new).total() * 2 > old.total():
        return _FailedError(command, "deleted most of the file")
    return text
