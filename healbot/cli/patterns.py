"""`healbot patterns`."""

from datetime import UTC, datetime

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import show, warn


@click.command("patterns", short_help="List the fix patterns, or print them as hints.")
@format_option("text", "json")
@click.option("--hints", is_flag=True, help="Print auto_fix blocks to paste into the contracts, with their records.")
@setting_options("contracts", "discovery-timeout", "disabled-patterns", "patterns-file", "monitor-dir", "state-branch")
def command(project: Project, output_format: str, hints: bool) -> None:
    """List the fix patterns with their tiers and counts. It writes nothing.

    \b
    Examples:
      healbot patterns
      healbot patterns --hints
    """
    from healbot.commands.patterns import list_hints, list_patterns
    from healbot.render.patterns.json import hints_json, patterns_json
    from healbot.render.patterns.text import hints_text, patterns_text

    listing = (list_hints if hints else list_patterns)(project.root, project.settings, datetime.now(UTC))
    for warning in listing.warnings:
        warn(warning)
    if output_format == "json":
        show(hints_json(listing) if hints else patterns_json(listing))
    else:
        show(hints_text(listing.offers) if hints else patterns_text(listing.patterns))
