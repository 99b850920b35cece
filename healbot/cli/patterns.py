"""`healbot patterns`."""

from datetime import UTC, datetime
from pathlib import Path

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import show, warn


@click.command("patterns", short_help="List the fix patterns, or print them as hints.")
@format_option("text", "json")
@click.option("--hints", is_flag=True, help="Print auto_fix blocks to paste into the contracts, with their records.")
@click.option(
    "--export",
    is_flag=False,
    flag_value="-",
    metavar="[FILE]",
    help="Write a store for other repositories, without samples of your code. With no file, print it.",
)
@setting_options(
    *("contracts", "discovery-timeout", "disabled-patterns", "patterns-file", "shared-patterns"),
    *("monitor-dir", "state-branch"),
)
def command(project: Project, output_format: str, hints: bool, export: str | None) -> None:
    """List the fix patterns with their tiers and counts. It never changes them.

    \b
    Examples:
      healbot patterns
      healbot patterns --hints
      healbot patterns --export ../standards/fix-patterns.json
    """
    from healbot.commands.patterns import export_patterns, list_hints, list_patterns, write_export
    from healbot.render.patterns.json import hints_json, patterns_json, store_json
    from healbot.render.patterns.text import hints_text, patterns_text

    if export and hints:
        raise click.UsageError("Give --export or --hints, not both.")
    if export:
        store, warnings = export_patterns(project.root, project.settings, datetime.now(UTC))
        for warning in warnings:
            warn(warning)
        if export == "-":
            show(store_json(store))
        else:
            write_export(project.root, project.settings, Path(export), store_json(store))
        return
    listing = (list_hints if hints else list_patterns)(project.root, project.settings, datetime.now(UTC))
    for warning in listing.warnings:
        warn(warning)
    if output_format == "json":
        show(hints_json(listing) if hints else patterns_json(listing))
    else:
        show(hints_text(listing.offers) if hints else patterns_text(listing.patterns))
