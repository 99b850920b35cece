"""`healbot lint`."""

import click

from healbot.cli.options import Project, format_option, setting_options
from healbot.cli.output import show


@click.command("lint", short_help="Find mistakes in the contracts.")
@format_option("text", "json")
@setting_options("contracts", "matching", "discovery-timeout")
def command(project: Project, output_format: str) -> None:
    """Find mistakes in the contracts: invalid YAML or regexes, scopes that match no file, repeated ids, examples
    that contradict their patterns, and hints that are malformed or do not fix their own example.

    \b
    Examples:
      healbot lint
      healbot lint --contracts docs/contracts/security.yml --format json
    """
    from healbot.commands.lint import lint_contracts
    from healbot.render.lint_report import lint_json, lint_text
    from healbot.repo.tree import working_tree

    report = lint_contracts(working_tree(project.root), project.settings)
    show(lint_json(report) if output_format == "json" else lint_text(report))
    raise click.exceptions.Exit(int(bool(report.findings)))
