"""`healbot learn`."""

from datetime import UTC, datetime

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import progress, show, warn


@click.command("learn", short_help="Learn fix patterns from the git history.")
@format_option("text", "json")
@click.option("--since", metavar="REF", help="Read only the commits after this branch, tag or commit.")
@setting_options(
    "dry-run",
    "contracts",
    "linters",
    "discovery-timeout",
    "matching",
    "disabled-patterns",
    "patterns-file",
    "monitor-dir",
    "state-branch",
)
def command(project: Project, output_format: str, since: str | None) -> None:
    """Replay the history, oldest commit first, and learn from each fix that people made to a violation.

    It updates the patterns file in the working tree and makes no commit. A second run changes nothing.

    \b
    Examples:
      healbot learn
      healbot learn --since v2.0.0 --dry-run
    """
    from healbot.commands.learn import learn_from_history
    from healbot.render.patterns.json import learn_json
    from healbot.render.patterns.text import learn_text

    with progress("Reading commits") as update:
        summary = learn_from_history(project.root, project.settings, since, datetime.now(UTC), update)
    for warning in summary.warnings:
        warn(warning)
    show(learn_json(summary) if output_format == "json" else learn_text(summary, project.settings.dry_run))
