"""Fills in users' shell commands, and quotes what they print."""

import os
import re
import shlex
from collections.abc import Mapping, Sequence

import click

_PLACEHOLDER = r"(?<!\$)\{(rule|files)\}"
_TOKEN = re.compile(rf"""\\.|'[^']*'|"(?:\\.|[^"\\])*"|{_PLACEHOLDER}""", re.DOTALL)
_TELLING = re.compile(r"error|fail|violation|not found|denied", re.IGNORECASE)
_LONGEST_LINE = 300
# Linux takes at most 128 KiB in one argument, and a shell's script is one. npx and the like add to it.
_LONGEST_COMMAND = 100_000


def fill(command: str, values: Mapping[str, Sequence[str]]) -> str:
    """Put in `{rule}` and `{files}` so that they stay text, also where the command has quotes around them."""

    def replace(token: re.Match[str]) -> str:
        if token[1]:
            return shlex.join(values[token[1]])
        quote = token[0][0]
        # Step out of the user's quotes for the value, which then is one word for an inner shell to split.
        return re.sub(_PLACEHOLDER, lambda name: quote + shlex.quote(shlex.join(values[name[1]])) + quote, token[0])

    return _TOKEN.sub(replace, command)


def commands_for(command: str, rule_id: str, paths: Sequence[str]) -> list[str]:
    """The command filled in: once, or for each part of a `{files}` list that is too long for one command line."""
    files = sorted(map(as_argument, paths))
    filled = fill(command, {"rule": [rule_id], "files": files})
    if len(os.fsencode(filled)) <= _LONGEST_COMMAND or len(files) < 2 or "{files}" not in command:
        return [filled]
    half = len(files) // 2
    return commands_for(command, rule_id, files[:half]) + commands_for(command, rule_id, files[half:])


def as_argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def last_words(output: bytes) -> str:
    """The line that best tells why a command failed, ready to follow a sentence."""
    lines = [line.strip() for line in click.unstyle(output.decode(errors="replace")).splitlines()]
    # A long line is left out whole: cutting it could split a secret, which would then not be recognised.
    short = [line for line in lines if 0 < len(line) <= _LONGEST_LINE]
    return f": {next(filter(_TELLING.search, short), short[-1])}" if short else ""


def names_path(output: bytes, path: str) -> bool:
    # The path comes first, so that the search can jump to it. It runs once for each edited file.
    name = re.escape(os.fsencode(path))
    return re.search(rb"%b(?<![\w.-]%b)(?![\w-])" % (name, name), output) is not None
