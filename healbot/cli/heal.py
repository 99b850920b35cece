"""`healbot heal`."""

import sys
from datetime import UTC, datetime
from pathlib import Path

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import progress, show, warn


@click.command("heal", short_help="Fix the violations in the working tree.")
@click.argument("paths", nargs=-1, metavar="[PATH]...", type=click.Path(path_type=Path, readable=False))
@format_option("text", "json")
@click.option("--rule", "rule_ids", multiple=True, metavar="ID", help="Heal only this rule. Repeatable.")
@click.option("--apply-suggestions", is_flag=True, help="Also apply the suggestions that pass the gates.")
@setting_options(
    "dry-run",
    "contracts",
    "linters",
    "report",
    "test-command",
    "verify-command",
    "format-command",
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
    "shared-patterns",
    "monitor-dir",
    "persist-resolved",
    "state-branch",
)
def command(
    project: Project, paths: tuple[Path, ...], output_format: str, rule_ids: tuple[str, ...], apply_suggestions: bool
) -> None:
    """Fix the violations in the working tree, or only in these files and folders.

    It updates the patterns and monitor files too, and makes no commit.

    \b
    Examples:
      healbot heal --dry-run
      healbot heal src/cart --rule ruff/UP006
      npm test 2>&1 | healbot heal --report - --test-command 'npx jest -t {rule}'
    """
    from healbot.commands.heal import heal_working_tree, work_remains
    from healbot.render.heal.json import heal_json
    from healbot.render.heal.text import DRY_RUN, heal_text

    settings, stdin = project.settings, sys.stdin.buffer if sys.stdin else None
    with progress("Healing") as update:
        run = heal_working_tree(
            project.root,
            settings,
            datetime.now(UTC),
            stdin,
            apply_suggestions,
            update,
            [project.cwd / path for path in paths],
            rule_ids,
        )
    for warning in run.warnings:
        warn(warning)
    show(heal_text(run, DRY_RUN if settings.dry_run else ""), err=output_format == "json")
    if output_format == "json":
        show(heal_json(run))
    raise click.exceptions.Exit(int(work_remains(run)))
