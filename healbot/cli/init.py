"""`healbot init`."""

import click

from healbot.cli.options import Project, setting_options
from healbot.cli.output import show, warn


@click.command("init", short_help="Add the workflow, the settings and starter contracts.")
@click.option("--pack", "packs", multiple=True, metavar="NAME", help="Starter contracts to add. Repeatable.")
@setting_options("contracts", "linters", "matching")
def command(project: Project, packs: tuple[str, ...]) -> None:
    """Add the workflow, the settings and, with --pack, starter contracts. It finds the project's linters,
    overwrites nothing, and shows the violations that are already there.

    \b
    Examples:
      healbot init
      healbot init --pack security --pack web
    """
    from healbot.commands.init import init_project
    from healbot.render.init_text import init_text

    report = init_project(project.root, project.settings, packs)
    for warning in report.check.warnings:
        warn(warning)
    show(init_text(report))
