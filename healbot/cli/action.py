"""`healbot action`."""

import os
import sys
from datetime import UTC, datetime

import click

from healbot.cli.environment import environment
from healbot.cli.output import show


@click.command("action", short_help="Run as a step of a GitHub Actions job.")
def command() -> None:
    """Run as a step of a GitHub Actions job: heal the event's commit, deliver the fix, and save the state.

    It reads the runner's variables, and its settings from INPUT_* variables and .specflow/healbot.yml.

    \b
    Example:
      - run: healbot action
        env:
          GITHUB_TOKEN: ${{ github.token }}
          INPUT_REPORT: contract-report.txt
    """
    from healbot.action.run import run_action
    from healbot.forge.runner import Runner

    runner = Runner(environment(), show, sys.stdin.buffer if sys.stdin else None)
    os.environ.update(runner.command_variables)
    raise click.exceptions.Exit(run_action(runner, datetime.now(UTC)))
