"""The `healbot` command, and the one place where a failure becomes a message and an exit status."""

import importlib
import io
import os
import signal
import sys

import click

from healbot import __version__
from healbot.cli.environment import environment, tell_children, withhold_tokens
from healbot.errors import HealbotError

COMMANDS = ("init", "check", "heal", "lint", "learn", "patterns", "monitor", "serve", "action", "demo")


class _Commands(click.Group):
    """Imports a command only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        command: click.Command = importlib.import_module(f"healbot.cli.{cmd_name}").command
        return command


@click.group("healbot", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="healbot")
def healbot() -> None:
    """Fix the code that breaks your team's contracts, and explain what needs a person.

    Exit status: 0 when nothing is left to do, 1 when a violation or failure remains, 2 when healbot could not do
    its job.

    \b
    Example:
      healbot init --pack web
      healbot heal --dry-run
    """
    from healbot.masking.environment import register_environment  # here, so that --help and --version stay quick

    register_environment(environment())


def main() -> None:
    withhold_tokens()
    tell_children()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # As exceptions, signals unwind the blocks that restore the checkout and end child processes.
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGQUIT):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        _run()
    except HealbotError as error:
        _fail(str(error))
    except OSError as error:
        place = f"{os.fsdecode(error.filename)}: " if isinstance(error.filename, str | bytes | os.PathLike) else ""
        _fail(f"{place}{error.strerror or error}. Check the path, its permissions and the free space, and run again.")


def _run() -> None:
    try:
        healbot(prog_name="healbot")
    except BaseException as error:
        # What a person must hear even from a run that was stopped, such as where a file's earlier version is.
        for note in getattr(error, "__notes__", ()):
            click.echo(f"warning: {note}", err=True)
        raise


def _fail(message: str) -> None:
    from healbot.masking import mask

    click.echo(f"healbot: error: {mask(message)}", err=True)
    sys.exit(2)
