"""`healbot heal`."""

import sys
from datetime import UTC, datetime

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import progress, show, warn


@click.command("heal", short_help="Fix the violations in the working tree.")
@format_option("text", "json")
@click.option("--apply-suggestions", is_flag=True, help="Also apply the suggestions that pass the gates.")
@setting_options(
    "dry-run",
    "contracts",
    "report",
    "test-command",
    "verify-command",
    "test-timeout",
    "max-iterations",
    "discovery-timeout",
    "propose-command",
    "propose-timeout",
    "matching",
    "required",
    "fix",
    "disabled-patterns",
    "patterns-file",
    "monitor-dir",
    "persist-resolved",
    "state-branch",
)
def command(project: Project, output_format: str, apply_suggestions: bool) -> None:
    """Fix the violations in the working tree, and update the patterns and monitor files in it. It makes no commit.

    \b
    Examples:
      healbot heal --dry-run
      npm test 2>&1 | healbot heal --report - --test-command 'npx jest -t {rule}'
    """
    from healbot.commands.heal import heal_working_tree, work_remains
    from healbot.render.heal.json import heal_json
    from healbot.render.heal.text import heal_text

    settings, stdin = project.settings, sys.stdin.buffer if sys.stdin else None
    with progress("Healing") as update:
        run = heal_working_tree(project.root, settings, datetime.now(UTC), stdin, apply_suggestions, update)
    for warning in run.warnings:
        warn(warning)
    show(heal_text(run, diffs=settings.dry_run, dry_run=settings.dry_run), err=output_format == "json")
    if output_format == "json":
        show(heal_json(run))
    raise click.exceptions.Exit(int(work_remains(run)))
