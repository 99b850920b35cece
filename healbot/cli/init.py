"""`healbot init`."""

import click

from healbot.cli.options import Project, setting_options
from healbot.cli.output import show, warn


@click.command("init", short_help="Add the workflow, the settings and starter contracts.")
@click.option("--pack", "packs", multiple=True, metavar="NAME", help="Starter contracts to add. Repeatable.")
@click.option(
    "--action",
    metavar="OWNER/REPO@REF",
    help="The copy of healbot that the workflow runs. By default, the repository that it was installed from.",
)
@setting_options("contracts", "linters", "matching")
def command(project: Project, packs: tuple[str, ...], action: str | None) -> None:
    """Add the workflow, the settings and, with --pack, starter contracts. It finds the project's linters,
    overwrites nothing, and shows the violations that are already there.

    \b
    Examples:
      healbot init
      healbot init --pack security --pack web --action PUT_OWNER_HERE/healbot@v1
    """
    from healbot.commands.init import init_project
    from healbot.render.init_text import init_text

    report = init_project(project.root, project.settings, packs, action)
    for warning in report.check.warnings:
        warn(warning)
    show(init_text(report))
